"""Many deals stepped in one call."""

import math
import threading
from collections.abc import Mapping
from typing import Any, NamedTuple, SupportsIndex, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trickbit import arrays, duel, kozel
from trickbit._base import batches, checks
from trickbit._base.arguments import CardArray
from trickbit._base.errors import IllegalMove, TrickbitError
from trickbit._core import envs as core
from trickbit._core.job import Job
from trickbit.bots import names
from trickbit.envs._episodes import Episodes, KozelOptions, budget
from trickbit.envs._observation import ACTIONS, SEATS, observation_shape

_BOTS = {"random": 1, "rules": 2, "search": 3, "solver": 4}  # as envs::Seat, where 0 is the caller
_ALIGNMENT = 64  # JAX copies an array that starts anywhere else
_PICKLE_VERSION = 1


class Step(NamedTuple):
    """The buffers of a `VectorEnv`, with a row for each game. Every call writes to the same ones.

    Attributes:
        observations: `uint8[n, planes, 64]`, of the seat on turn.
        masks: `bool[n, 64]`, its legal cards.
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
    """`n` games of "kozel" or "duel", each of which starts a new deal when one ends.

    A game's deals depend on the seed and the game's index alone. Copies and pickles continue alike.

    Args:
        game: "kozel" or "duel".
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

    def __init__(
        self,
        game: str,
        n: SupportsIndex,
        *,
        seed: SupportsIndex | None = None,
        bots: Mapping[int, str] | None = None,
        count: SupportsIndex | None = None,
        workers: SupportsIndex = 1,
        **options: Unpack[KozelOptions],
    ) -> None:
        episodes, first = Episodes.of(game, options), checks.seed(seed)
        size = checks.integer(n, "n", 1, core.MOST_GAMES)
        seats, work = _seats(game, bots), budget(game, count)
        self._build(game, size, seats, work, checks.workers(workers), episodes)
        self._games.restart(first, Job())

    def _build(
        self,
        game: str,
        n: int,
        seats: tuple[int, ...],
        count: int,
        workers: int,
        episodes: Episodes,
    ) -> None:
        self._settings = game, n, seats, count, workers, episodes
        self._lock = threading.RLock()  # a signal handler may save a checkpoint during a step
        self._is_fresh = True
        planes = observation_shape(game)
        self._buffers = Step(
            _aligned((n, *planes), np.uint8),
            _aligned((n, ACTIONS), np.bool_),
            _aligned((n,), np.int64),
            _aligned((n, len(seats)), np.float32),
            _aligned((n,), np.bool_),
            _aligned((n, len(seats), *planes), np.uint8),
        )
        setups, by_penalty, bar = episodes.setups(), episodes.by_penalty, episodes.bar
        self._games = core.Games(
            n, seats, count, setups, by_penalty, bar, self._buffers, Job(workers)
        )

    @property
    def game(self) -> str:
        """The game's name."""
        return self._settings[0]

    @property
    def buffers(self) -> Step:
        """What `reset` and `step` return. Writing to them changes no game."""
        return self._buffers

    def __len__(self) -> int:
        return self._settings[1]

    def __repr__(self) -> str:
        return f"<VectorEnv of {len(self):,} {self.game} games>"

    def reset(self, seed: SupportsIndex | None = None, *, time_limit: float | None = None) -> Step:
        """Start each game's first deal of `seed`, or with no seed its next deal. Options stay.

        A new environment is ready without this, and its first `reset()` keeps the first deals.
        """
        job = Job(1, time_limit)
        with self._lock:
            if seed is not None:
                self._games.restart(checks.seed(seed), job)
            elif not self._is_fresh:
                self._games.skip(job)
            self._is_fresh = False
        return self._buffers

    def step(self, actions: ArrayLike | CardArray, *, time_limit: float | None = None) -> Step:
        """Play one card in each game, and let the bots play until the caller is on turn again.

        An illegal action raises `IllegalMove`, which names its game, and changes nothing. Ctrl-C
        and `TimeLimitError` leave every game as it was too, and clear `rewards` and `done`.

        Args:
            actions: `n` card indices, of any integer type, or a list of cards.
            time_limit: Seconds, which only searching bots can use up.
        """
        given, job = self._actions(actions), Job(1, time_limit)
        # Clipping keeps a number such as 268 from wrapping round to a legal card.
        cards = np.minimum(given.astype(np.uint64, copy=False), ACTIONS).astype(np.uint8)
        with self._lock:
            if (refused := self._games.step(cards, job)) < len(cards):
                raise _refusal(refused, int(given[refused]), self._games.state(refused))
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

    def state(self, index: SupportsIndex) -> kozel.State | duel.State:
        """A copy of one game's deal with all hands open, to print, solve or debug."""
        number = checks.integer(index, "index", 0, len(self) - 1)
        with self._lock:
            return self._games.state(number)

    def __getstate__(self) -> tuple[Any, ...]:
        episodes, cards = np.empty(len(self), np.uint64), np.empty((len(self), ACTIONS), np.uint8)
        with self._lock:
            games = self._games.save(episodes, cards), episodes, cards
            rewards, done, finals = self._buffers[3:]
            ends = rewards.copy(), done.copy(), finals[done]
            return _PICKLE_VERSION, self._settings, self._is_fresh, games, ends

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] != _PICKLE_VERSION:
            raise TrickbitError(f"cannot read a VectorEnv pickled in version {state[0]!r}")
        _, settings, is_fresh, games, (rewards, done, finals) = state
        self._build(*settings)
        if not self._games.restore(*games):
            raise TrickbitError("the pickled cards do not fit the deals of the pickled seed")
        self._is_fresh = is_fresh
        self._buffers.rewards[:], self._buffers.done[:] = rewards, done
        self._buffers.final_observations[done] = finals


def _seats(game: str, bots: object) -> tuple[int, ...]:
    if not isinstance(bots, Mapping | None):
        raise TypeError(f"bots must map a seat to a bot's name, not {checks.brief(bots)}")
    seats = [0] * SEATS[game]
    for seat, name in (bots or {}).items():
        if not isinstance(name, str) or name not in names(game):
            known = ", ".join(names(game))
            raise TrickbitError(f"{game} has no bot {checks.brief(name)}; its bots are {known}")
        seats[checks.integer(seat, "a seat in bots", 0, len(seats) - 1)] = _BOTS[name]
    if all(seats):
        raise TrickbitError("bots fill every seat, which leaves nothing to step")
    return tuple(seats)


def _aligned(shape: tuple[int, ...], dtype: type) -> NDArray[Any]:
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = batches.allocate((size + _ALIGNMENT,), np.uint8)
    raw.fill(0)
    first = -raw.ctypes.data % _ALIGNMENT
    return raw[first : first + size].view(dtype).reshape(shape)


def _refusal(index: int, action: int, state: kozel.State | duel.State) -> IllegalMove:
    try:
        state.play(action)
    except IllegalMove as error:
        return IllegalMove(f"game {index}: {error}")
    except TrickbitError:
        pass
    return IllegalMove(f"game {index}: the action {action} is no card. Legal: {state.legal()}")
