"""Many deals stepped in one call."""

import math
import threading
from collections.abc import Mapping
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trickbit import arrays
from trickbit._base import batches, checks
from trickbit._base.arguments import CardArray
from trickbit._base.errors import IllegalMove, TrickbitError, placed
from trickbit._core import envs as core
from trickbit._core.job import Job
from trickbit._game.learning import VectorPlan
from trickbit.envs._task import Task

_ALIGNMENT = 64  # JAX copies an array that starts anywhere else
_PICKLE_VERSION = 2
_LONGEST_EPISODE = 64  # in actions


class Step(NamedTuple):
    """The buffers of a `VectorEnv`, with a row for each game. Every call writes to the same ones.

    Attributes:
        observations: `uint8[n, planes, 64]`, of the seat on turn.
        masks: `bool[n, actions]`, its legal actions.
        turns: `int64[n]`, the seat on turn.
        rewards: `float32[n, seats]`, of the deal that this step ended, and otherwise 0.
        done: `bool[n]`, whether this step ended a deal. The first three then show the next deal.
        final_observations: `uint8[n, seats, planes, 64]`, each seat's last observation of the
            deal that ended. A row means nothing unless its game is `done`.
    """

    observations: NDArray[np.uint8]
    masks: NDArray[np.bool_]
    turns: NDArray[np.int64]
    rewards: NDArray[np.float32]
    done: NDArray[np.bool_]
    final_observations: NDArray[np.uint8]


Step.__module__ = "trickbit.envs"


class VectorEnv:
    """`n` games, each of which starts a new deal when one ends.

    A game's deals depend on the seed and the game's index alone. Copies and pickles continue alike.

    Args:
        game: Its name, such as "kozel" or "duel".
        n: The number of games, at most 1,048,576.
        seed: None takes one from the operating system.
        bots: By seat, the bot that plays there, one of `bots.names(game)`. The caller plays the
            other seats, of which there must be one.
        count: A searching bot's work for a card, as in `bots.make`. None is 100 for Kozel and
            3,000 for Duel.
        workers: The number of threads; -1 is all cores.
        **options: See `KozelOptions`. Duel has none.
    """

    __module__ = "trickbit.envs"

    _own_seeds = False

    def __init__(
        self,
        game: str,
        n: SupportsIndex,
        *,
        seed: SupportsIndex | None = None,
        bots: Mapping[int, str] | None = None,
        count: SupportsIndex | None = None,
        workers: SupportsIndex = 1,
        **options: Any,
    ) -> None:
        task, first = Task(game, options), checks.seed(seed)
        size = checks.integer(n, "n", 1, core.MOST_GAMES)
        self._build(task, size, _seated(task, bots), task.budget(count), checks.workers(workers))
        self._games.restart(first, Job())

    def _build(
        self, task: Task, n: int, bots: tuple[str | None, ...], count: int, workers: int
    ) -> None:
        self._task = task
        self._lock = threading.RLock()  # a signal handler may save a checkpoint during a step
        self._is_fresh = True
        planes = task.encoding.shape
        self._buffers = Step(
            _aligned((n, *planes), np.uint8),
            _aligned((n, task.encoding.actions), np.bool_),
            _aligned((n,), np.int64),
            _aligned((n, task.seats), np.float32),
            _aligned((n,), np.bool_),
            _aligned((n, task.seats, *planes), np.uint8),
        )
        self._plan = VectorPlan(n, bots, count, workers, self._buffers, self._own_seeds)
        self._games = task.game.needed(task.episodes.vector(self._plan), "vector environment")

    @property
    def game(self) -> str:
        """The game's name."""
        return self._task.game.name

    @property
    def buffers(self) -> Step:
        """What `reset` and `step` return. Writing to them changes no game."""
        return self._buffers

    def __len__(self) -> int:
        return self._plan.n

    def __repr__(self) -> str:
        return f"<VectorEnv of {len(self):,} {self.game} games>"

    def reset(
        self,
        seed: SupportsIndex | None = None,
        *,
        states: Any = None,
        time_limit: float | None = None,
    ) -> Step:
        """Start each game's first deal of `seed`, or with no seed its next deal. Options stay.

        A new environment is ready without this, and its first `reset()` keeps the first deals.

        Args:
            seed: Of the deals, and of the bots' choices.
            states: A `States`, or a list of states, with one for each game. Copies of them take
                the place of the deals that would have begun, and the seed's next deals follow.
            time_limit: Seconds, as in `step`.
        """
        job = Job(1, time_limit)
        with self._lock:
            if states is not None:
                self._start(states, None if seed is None else checks.seed(seed), job)
            elif seed is not None:
                self._games.restart(checks.seed(seed), job)
            elif not self._is_fresh:
                unused = np.zeros(len(self), np.uint8)
                self._games.step(unused, np.full_like(unused, core.SKIP), job)
            self._is_fresh = False
        return self._buffers

    def _start(self, states: Any, seed: int | None, job: Job) -> None:
        given = self._as_states(states)
        if len(given) != len(self):
            raise TrickbitError(f"states must have {len(self)} items, but has {len(given)}")
        refused = batches.first_true(given.is_over)
        if refused is None:
            refused = self._games.start(given, seed, job)
        if refused < len(self):
            raise TrickbitError(f"states[{refused}] is over before one of your seats is on turn")

    def _as_states(self, states: Any) -> Any:
        kind = self._task.game.needed(self._task.encoding.states, "arrays of states")
        return states if type(states) is kind else kind(states)

    def step(self, actions: ArrayLike | CardArray, *, time_limit: float | None = None) -> Step:
        """Play one card in each game, and let the bots play until the caller is on turn again.

        An illegal action raises `IllegalMove`, which names its game, and changes nothing. Ctrl-C
        and `TimeLimitError` leave every game as it was too, and clear `rewards` and `done`.

        Args:
            actions: `n` card indices, of any integer type, or a list of cards.
            time_limit: Seconds. A step that takes under a tenth of a second may overrun it.
        """
        return self._step(self._actions(actions), None, Job(1, time_limit))

    def _step(self, given: NDArray[Any], orders: NDArray[np.uint8] | None, job: Job) -> Step:
        # Clipping keeps a number such as 268 from wrapping round to a legal card.
        numbers = np.minimum(given.astype(np.uint64, copy=False), 255).astype(np.uint8)
        with self._lock:
            if (refused := self._games.step(numbers, orders, job)) < len(numbers):
                error = self._refusal(self._games.state(refused), int(given[refused]))
                raise placed(f"game {refused}", error)
            self._is_fresh = False
        return self._buffers

    def _actions(self, actions: Any) -> NDArray[Any]:
        is_array = hasattr(actions, "__array__")
        if is_array and hasattr(actions, "mask") and isinstance(actions, np.ndarray):
            raise TypeError("actions must not be a masked array")
        given = np.asarray(actions) if is_array else None
        if given is None or given.dtype.kind in "UOT":
            given = arrays._array(actions, np.uint8, "actions", arrays._card_or_row)
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {given.dtype}")
        if given.shape != (len(self),):
            raise TrickbitError(f"actions must have the shape {(len(self),)}, not {given.shape}")
        return given

    def _refusal(self, state: Any, number: int) -> IllegalMove:
        try:
            state.play(self._task.encoding.action(number))
        except IllegalMove as error:
            return error
        except TrickbitError:
            pass
        return IllegalMove(f"the action {number} is no card. Legal: {state.legal()}")

    def state(self, index: SupportsIndex) -> Any:
        """A copy of one game's deal with all hands open, to print, solve or debug."""
        number = checks.integer(index, "index", 0, len(self) - 1)
        with self._lock:
            return self._games.state(number)

    def __getstate__(self) -> tuple[Any, ...]:
        episodes = np.empty(len(self), np.uint64)
        actions = np.empty((len(self), _LONGEST_EPISODE), np.uint8)
        with self._lock:
            started = {game: self._games.state(game) for game in self._games.started()}
            games = self._games.save(episodes, actions), episodes, actions, started
            rewards, done, finals = self._buffers[3:]
            ends = rewards.copy(), done.copy(), finals[done]
            return _PICKLE_VERSION, (self._task, *self._plan[:4]), self._is_fresh, games, ends

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        version = checks.format_version(state[0], _PICKLE_VERSION, "a pickled VectorEnv")
        _, settings, is_fresh, games, (rewards, done, finals) = state
        if version == 1:
            game, n, seats, count, workers, released = settings
            bots = tuple((None, "random", "rules", "search", "solver")[seat] for seat in seats)
            settings = Task(game, released.options()), n, bots, count, workers
            games = *games, {}
        self._build(*settings)
        seed, episodes, actions, started = games
        states = self._as_states(started.values())
        if not self._games.restore(seed, episodes, actions, list(started), states, Job()):
            raise TrickbitError("the pickled cards do not fit the deals of the pickled seed")
        self._is_fresh = is_fresh
        self._buffers.rewards[:] = rewards
        self._buffers.done[:] = done
        self._buffers.final_observations[done] = finals


def _seated(task: Task, bots: object) -> tuple[str | None, ...]:
    if not isinstance(bots, Mapping | None):
        raise TypeError(f"bots must map a seat to a bot's name, not {checks.brief(bots)}")
    seats: list[str | None] = [None] * task.seats
    for seat, name in (bots or {}).items():
        seats[checks.integer(seat, "a seat in bots", 0, len(seats) - 1)] = task.game.bot_named(name)
    if all(seats):
        raise TrickbitError("bots fill every seat, which leaves nothing to step")
    return tuple(seats)


def _aligned(shape: tuple[int, ...], dtype: type) -> NDArray[Any]:
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = batches.allocate((size + _ALIGNMENT,), np.uint8)
    raw.fill(0)
    first = -raw.ctypes.data % _ALIGNMENT
    return raw[first : first + size].view(dtype).reshape(shape)
