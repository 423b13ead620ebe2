"""One Kozel deal in play."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

from trickbit._base import checks
from trickbit._base.arguments import CardLike, CardsLike, HandLike, SuitLike
from trickbit._base.errors import IllegalMove
from trickbit._base.scene import Scene
from trickbit._base.suit import Suit
from trickbit._core.cards import Card
from trickbit._game.value import Value, replay, text_of
from trickbit.kozel import _state_core
from trickbit.kozel._rules import PRESETS, Rules, setup_of
from trickbit.kozel._scene import scene


class State(Value, _state_core.State):
    """One deal in play, with all four hands open. It does not apply the re-deal check.

    Args:
        hands: Any four disjoint hands of one size, so endgames can be set up.
        leader: The seat that leads first.
        trump: The trump suit.
        rules: None is the preset `default`.
        barred_teams: The teams that may not lead a trump while they hold a plain card.
        first_lead: The card that the leader must open with.
        screened: Everyone knows that these hands passed the rules' automatic check.
        points: The card points that each team took before these hands.
        shown: The cards whose holder everyone knows, such as those dealt face up.
        history: Cards to play at once, in order.
    """

    __module__ = "trickbit.kozel"
    __slots__ = ()

    game = "kozel"

    def __init__(
        self,
        hands: Iterable[HandLike],
        leader: SupportsIndex = 0,
        trump: SuitLike = Suit.CLUBS,
        rules: Rules | None = None,
        barred_teams: Iterable[SupportsIndex] = (),
        first_lead: CardLike | None = None,
        screened: bool = False,
        *,
        points: Iterable[SupportsIndex] = (0, 0),
        shown: HandLike = (),
        history: CardsLike = (),
    ) -> None:
        setup, screened = setup_of(rules, trump), checks.flag(screened, "screened")
        self._begin(setup, hands, leader, barred_teams, first_lead, points, screened, shown)
        replay(history, self.play)

    def __copy__(self) -> "State":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "State":
        return self.copy()

    def _scene(self) -> Scene:
        return scene(self)

    def _arguments(self) -> dict[str, Any]:
        hands = [str(hand) for hand in self._start[0]]
        return {"hands": hands} | public_arguments(self, shown=str(self.shown))

    def _refusal(self, card: Card) -> IllegalMove:
        if self.is_over:
            return IllegalMove(f"{card} cannot be played: the deal is over")
        rule = duty_of(self) if card in self.hands[self.turn] else "it does not hold that card"
        return IllegalMove(f"seat {self.turn} cannot play {card}: {rule}. Legal: {self.legal()}")


def duty_of(position: _state_core.Position) -> str:
    """The rule that narrows the choice of the seat on turn."""
    if position.trick:
        led = position.trick[0]
        kind = "trumps" if led in position._setup.trumps else Suit(int(led) >> 4).name.lower()
        return f"{led} was led, and it must follow {kind}"
    if position.first_lead and not position.history:
        return f"the deal must open with {position.first_lead}"
    return "its team is barred from leading a trump while it holds a plain card"


def public_arguments(position: _state_core.Position, **more: Any) -> dict[str, Any]:
    """The constructor arguments that a State and a View share."""
    _, leader, points = position._start
    optional = {
        "rules": position.rules != PRESETS["default"] and position.rules,
        "barred_teams": position.barred_teams,
        "first_lead": position.first_lead and str(position.first_lead),
        "screened": position.screened,
        "points": any(points) and points,
        **more,
        "history": text_of(position.history),
    }
    given = {name: value for name, value in optional.items() if value}
    return {"leader": leader, "trump": str(position.trump)} | given


_state_core.PUBLIC["State"] = State
