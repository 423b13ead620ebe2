"""One Duel deal in play, and a seat's view of it."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

from trickbit._core import duel_state
from trickbit._core.cards import Card
from trickbit._errors import IllegalMove
from trickbit._types import CardsLike, HandLike
from trickbit._value import Value, replay, text_of


class State(Value, duel_state.State):
    """One deal in play.

    Args:
        hands: Any two disjoint hands of one size.
        leader: The player who leads first. None is the holder of the red joker.
        history: Cards to play at once, in order.
    """

    __module__ = "trickbit.duel"
    __slots__ = ()

    def __init__(
        self,
        hands: Iterable[HandLike],
        leader: SupportsIndex | None = None,
        *,
        history: CardsLike = (),
    ) -> None:
        self._begin(hands, leader)
        replay(history, self.play)

    def __copy__(self) -> "State":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "State":
        return self.copy()

    def _arguments(self) -> dict[str, Any]:
        return _arguments(self)

    def _refusal(self, card: Card) -> IllegalMove:
        if self.is_over:
            return IllegalMove(f"{card} cannot be played: the deal is over")
        return IllegalMove(
            f"seat {self.turn} cannot play {card}: it does not hold that card. "
            f"Legal: {self.legal()}"
        )


class View(Value, duel_state.View):
    """A deal as one seat sees it, which in Duel is all of it. It never changes.

    It takes the arguments of `State`, with the hands as dealt, and the player's `seat`.
    """

    __module__ = "trickbit.duel"
    __slots__ = ()

    def __init__(
        self,
        hands: Iterable[HandLike],
        *,
        seat: SupportsIndex = 0,
        leader: SupportsIndex | None = None,
        history: CardsLike = (),
    ) -> None:
        self._begin(State(hands, leader, history=history), seat)

    def __hash__(self) -> int:
        return hash((self.seat, self.hands, self.history))

    def _arguments(self) -> dict[str, Any]:
        return _arguments(self) | {"seat": self.seat}


def _arguments(position: duel_state.Position) -> dict[str, Any]:
    hands, leader = position._start
    played = {"history": text_of(position.history)} if position.history else {}
    return {"hands": [str(hand) for hand in hands], "leader": leader} | played


duel_state.PUBLIC.update(State=State, View=View)
