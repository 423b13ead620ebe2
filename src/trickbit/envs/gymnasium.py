"""One seat against bots, as a Gymnasium environment.

Importing this module registers each game for `gymnasium.make` and `gymnasium.make_vec`, as
"trickbit/Kozel-v1" and so on.
"""

import copy
from collections.abc import Mapping
from functools import partial
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trickbit import _games
from trickbit._base import checks
from trickbit._base.arguments import CardLike
from trickbit._base.errors import TrickbitError
from trickbit.bots import Bot, make
from trickbit.envs import _single
from trickbit.envs._observation import OBSERVATION_VERSION
from trickbit.envs._seat_games import SeatGames

# isort: split
import gymnasium
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.vector.utils import batch_space

__all__ = ["SeatEnv", "SeatVectorEnv", "env"]


class SeatEnv(gymnasium.Env[_single.Observation, CardLike]):
    """One deal an episode, played from one seat.

    An observation is a dict of "observation", the planes, and "action_mask". Rendering shows the
    seat's view.

    Args:
        game: Its name, such as "kozel" or "duel".
        seat: The learner's seat.
        bots: Who plays the other seats: a name for `bots.make`, an object with `choose(view)`, or
            a mapping from each of those seats to either.
        count: A named bot's work for a card, as in `VectorEnv`.
        illegal: "forfeit" ends the episode with the worst reward and gives the reason in
            `info["illegal_move"]`, since Gymnasium's tools sample without a mask. "raise" raises
            `IllegalMove` and changes nothing.
        render_mode: "ansi", "human", "rgb_array" or None.
        **options: See `KozelOptions`. Duel has none.
    """

    metadata = {"render_modes": [*_single.RENDER_MODES, "rgb_array"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        *,
        seat: SupportsIndex = 0,
        bots: str | Bot | Mapping[int, str | Bot] = "rules",
        count: SupportsIndex | None = None,
        illegal: Literal["forfeit", "raise"] = "forfeit",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self._dealer = _single.Dealer(game, options)
        task = self._dealer.task
        self._seat = checks.integer(seat, "seat", 0, task.seats - 1)
        self._count = task.budget(count)
        self._given = _single.opponents(task, self._seat, bots)
        self._raises = _single.raises(illegal)
        self._bots = self._seat_bots(0)
        self._deal: Any = None
        self._is_over = True
        self.render_mode = _single.render_mode(render_mode, self.metadata["render_modes"])
        self.observation_space = _single.observation_space(task.encoding)  # type: ignore[assignment]
        self.action_space = gymnasium.spaces.Discrete(task.encoding.actions)

    def __copy__(self) -> "SeatEnv":
        return copy.deepcopy(self)  # a shallow copy would draw from the same deals

    def _seat_bots(self, seed: int) -> dict[int, Bot]:
        seated = {}
        for seat, bot in self._given.items():
            if isinstance(bot, str):
                bot = make(
                    self._dealer.task.game.name, bot, seed=seed + int(seat), count=self._count
                )
            elif not callable(getattr(bot, "choose", None)):
                raise TypeError(f"a bot is a name or has choose(view), unlike {checks.brief(bot)}")
            seated[seat] = bot
        return seated

    def _current(self) -> Any:
        if self._deal is None:
            raise TrickbitError("there is no deal yet: call reset() first")
        return self._deal

    @property
    def deal(self) -> Any:
        """A copy of the deal, with all hands open."""
        return self._current().copy()

    def action_masks(self) -> Any:
        """The legal actions as booleans, under the name that maskable learners look for."""
        return self._observe()["action_mask"].astype(bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_single.Observation, dict[str, Any]]:
        """Start the first deal of `seed`, or with no seed the next deal.

        With `options={"state": state}`, start from a copy of that state.
        """
        given = self._dealer.given(_single.warn_of_unused(options, "state"))
        super().reset(seed=None if seed is None else checks.seed(seed))
        self._bots = self._seat_bots(int(self.np_random.integers(2**63)))
        deal = self._play_bots(self._dealer.deal(seed, given))
        if deal.is_over and given is not None:
            raise TrickbitError(f"that deal ends before seat {self._seat} is on turn")
        while deal.is_over:  # the bots ended it before the learner's first turn
            deal = self._play_bots(self._dealer.deal(None))
        self._show(deal, False)
        return self._observe(), {}

    def step(
        self, action: CardLike
    ) -> tuple[_single.Observation, float, bool, bool, dict[str, Any]]:
        """Act, and let the bots play until the learner is on turn again."""
        deal = self.deal  # a copy, so that an error in a bot changes nothing
        if self._is_over:
            raise TrickbitError("the episode is over: call reset()")
        task = self._dealer.task
        try:
            deal.play(task.encoding.action(action))
        except TrickbitError as error:
            if self._raises:
                raise
            self._is_over = True
            worst = float(task.episodes.reward_range(deal)[0])
            return self._observe(), worst, True, False, {"illegal_move": str(error)}
        self._show(self._play_bots(deal), deal.is_over)
        reward = float(task.episodes.rewards(deal)[self._seat]) if deal.is_over else 0.0
        return self._observe(), reward, deal.is_over, False, {}

    def _play_bots(self, deal: Any) -> Any:
        while not deal.is_over and deal.turn != self._seat:
            deal.play(self._bots[deal.turn].choose(deal.view(deal.turn)))
        return deal

    def _show(self, deal: Any, is_over: bool) -> None:
        self._deal, self._is_over = deal, is_over
        if self.render_mode == "human":
            self.render()

    def _observe(self) -> _single.Observation:
        return _single.observation(self._dealer.task.encoding, self._current(), self._seat)

    def render(self) -> Any:
        """The seat's view as text: returned for "ansi", printed for "human".

        For "rgb_array" it is a picture of the observation, with a square for each byte.
        """
        if self.render_mode == "rgb_array":
            planes = self._observe()["observation"] / self._dealer.task.encoding.upper_bounds()
            return np.kron(255 * planes[..., None], np.ones((8, 8, 3))).astype(np.uint8)
        return _single.render(self._current().view(self._seat), self.render_mode)


class SeatVectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """Many `SeatEnv`s, stepped in one call of C++. `gymnasium.make_vec` builds it.

    As Gymnasium has it, game `i` takes the seed plus `i`, and the step after an episode's last
    starts the next one and ignores that game's action. It takes the arguments of `SeatEnv`, with
    bots by name only and no rendering, and the `workers` of `VectorEnv`.
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(self, game: str, num_envs: SupportsIndex, **arguments: Any) -> None:
        self._games = SeatGames(game, num_envs, **arguments)
        self.num_envs = len(self._games)
        self._has_reset = False
        self._ended = np.zeros(self.num_envs, np.bool_)
        self._last: _single.Observation = {}  # a row for each game that has ended
        self.single_observation_space = self._games.observation_space
        self.single_action_space = self._games.action_space
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def __copy__(self) -> "SeatVectorEnv":
        return copy.deepcopy(self)  # a shallow copy would play on the same deals

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[_single.Observation, dict[str, Any]]:
        """Start each game's first deal of `seed`, or with no seed its next deal.

        With `options={"reset_mask": mask}` and no seed, only those games start anew.
        """
        chosen = _single.warn_of_unused(options, "reset_mask").get("reset_mask")
        if chosen is not None:
            if seed is not None:
                raise TrickbitError('a seed beside reset_mask needs vectorization_mode="sync"')
            if np.shape(chosen) != self._ended.shape or np.asarray(chosen).dtype != np.bool_:
                raise TypeError(f"reset_mask must be an array of {self.num_envs} booleans")
        if seed is not None:
            first = self._games.seed(seed)
            super().reset(seed=first)
        else:
            # A game that has ended is at the start of its next deal already.
            self._games.skip(~self._ended if chosen is None else ~self._ended & chosen)
        kept = np.zeros_like(self._ended) if chosen is None else self._ended & ~np.asarray(chosen)
        self._last = {name: rows[kept[self._ended]] for name, rows in self._last.items()}
        self._ended = kept
        self._has_reset = True
        return self._observe(), {}

    def _observe(self) -> _single.Observation:
        seen = self._games.observations()
        for name, rows in self._last.items():
            seen[name][self._ended] = rows
        return seen

    def step(
        self, actions: ArrayLike
    ) -> tuple[_single.Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Act in each game, and let the bots play until the learner is on turn again."""
        if not self._has_reset:
            raise gymnasium.error.ResetNeeded("there are no deals yet: call reset() first")
        outcome = self._games.step(actions, waiting=self._ended)
        self._ended = outcome.ended.copy()
        self._last = outcome.last_observations
        info: dict[str, Any] = {}
        for index, reason in outcome.forfeits.items():
            self._add_info(info, {"illegal_move": reason}, index)
        return self._observe(), outcome.rewards, outcome.ended, np.zeros_like(outcome.ended), info

    def action_masks(self) -> NDArray[np.bool_]:
        """Each game's legal actions. For a game that has ended, they are its next deal's."""
        return self._games.masks()


def _make_vec(game: str, num_envs: int, **arguments: Any) -> Any:
    """The fast environment wherever it can do what is asked, or else Gymnasium's own."""
    if arguments.get("render_mode") is None:
        arguments.pop("render_mode", None)
    bots = arguments.get("bots", "rules")
    seated = bots.values() if isinstance(bots, Mapping) else [bots]
    needs_python = {"render_mode", "max_episode_steps", "disable_env_checker"} & set(arguments)
    is_fast = not needs_python and all(isinstance(bot, str) for bot in seated)
    if is_fast and _games.named(game).episodes.has_vector():  # type: ignore[union-attr]
        return SeatVectorEnv(game, num_envs, **arguments)
    return SyncVectorEnv([partial(gymnasium.make, _id(game), **arguments)] * num_envs)


def _id(game: str) -> str:
    return f"trickbit/{game.title()}-v{OBSERVATION_VERSION}"


def env(game: str, **arguments: Any) -> gymnasium.Env[_single.Observation, CardLike]:
    """A `SeatEnv` as `gymnasium.make` builds it, but with no wrappers."""
    found = _games.named(game)
    found.needed(found.episodes, "environments")
    return gymnasium.make(_id(found.name), disable_env_checker=True, **arguments).unwrapped


for _game in _games.GAMES.values():
    if _game.episodes:
        gymnasium.register(
            _id(_game.name),
            f"{__name__}:SeatEnv",
            kwargs={"game": _game.name},
            vector_entry_point=f"{__name__}:_make_vec",
        )
