"""One seat against bots, as a Gymnasium environment.

Importing this module registers each game for `gymnasium.make`, as "trickbit/Kozel-v1" and so on.
"""

import copy
from collections.abc import Mapping
from typing import Any, Literal, SupportsIndex

from trickbit import _games
from trickbit._base import checks
from trickbit._base.arguments import CardLike
from trickbit._base.errors import TrickbitError
from trickbit.bots import Bot, make
from trickbit.envs import _single
from trickbit.envs._task import Task
from trickbit.envs._observation import OBSERVATION_VERSION

# isort: split
import gymnasium

__all__ = ["SeatEnv", "env"]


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
        render_mode: "ansi", "human" or None.
        **options: See `KozelOptions`. Duel has none.
    """

    metadata = {"render_modes": _single.RENDER_MODES, "render_fps": 1}  # noqa: RUF012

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
        others = [other for other in range(task.seats) if other != self._seat]
        self._given = dict(bots) if isinstance(bots, Mapping) else dict.fromkeys(others, bots)
        if set(self._given) != set(others):
            raise TrickbitError(f"bots must fill the seats {others}, not {list(self._given)}")
        if not isinstance(illegal, str) or illegal not in ("forfeit", "raise"):
            raise TrickbitError(
                f'illegal must be "forfeit" or "raise", not {checks.brief(illegal)}'
            )
        self._raises = illegal == "raise"
        self._bots = self._seat_bots(0)
        self._deal: Any = None
        self._is_over = True
        self.render_mode = _single.render_mode(render_mode)
        self.observation_space = _single.observation_space(task.encoding)  # type: ignore[assignment]
        self.action_space = gymnasium.spaces.Discrete(task.encoding.actions)

    def __copy__(self) -> "SeatEnv":
        return copy.deepcopy(self)  # a shallow copy would draw from the same deals

    def _seat_bots(self, seed: int) -> dict[int, Bot]:
        seated = {}
        for seat, bot in self._given.items():
            if isinstance(bot, str):
                bot = make(self._dealer.task.game.name, bot, seed=seed + int(seat), count=self._count)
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
        given = self._dealer.given(options)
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
        """The seat's view as text: returned for "ansi", printed for "human"."""
        return _single.render(self._current().view(self._seat), self.render_mode)


def _id(game: str) -> str:
    return f"trickbit/{game.title()}-v{OBSERVATION_VERSION}"


def env(game: str, **arguments: Any) -> gymnasium.Env[_single.Observation, CardLike]:
    """A `SeatEnv` as `gymnasium.make` builds it, but with no wrappers."""
    name = Task(game, {}).game.name
    return gymnasium.make(_id(name), disable_env_checker=True, **arguments).unwrapped


for _game in _games.GAMES.values():
    if _game.episodes:
        gymnasium.register(_id(_game.name), f"{__name__}:SeatEnv", kwargs={"game": _game.name})
