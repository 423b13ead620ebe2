"""One Duel deal in play, and a seat's view of it."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

from trickbit._base.arguments import CardsLike, HandLike
from trickbit._base.errors import IllegalMove
from trickbit._base.scene import Scene
from trickbit._core.cards import Card
from trickbit._game.value import Value, replay, text_of
from trickbit.duel import _state_core
from trickbit.duel._scene import scene


class State(Value, _state_core.State):
    """One deal in play.

    Args:
        hands: Any two disjoint hands of one size.
        leader: The player who leads first. None is the holder of the red joker.
        history: Cards to play at once, in order.
    """

    __module__ = "trickbit.duel"
    __slots__ = ()

    game = "duel"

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

    def _scene(self) -> Scene:
        return scene(self)

    def _arguments(self) -> dict[str, Any]:
        return _arguments(self)

    def _refusal(self, card: Card) -> IllegalMove:
        if self.is_over:
            return IllegalMove(f"{card} cannot be played: the deal is over")
        return IllegalMove(
            f"seat {self.turn} cannot play {card}: it does not hold that card. "
            f"Legal: {self.legal()}"
        )


class View(Value, _state_core.View):
    """A deal as one seat sees it, which in Duel is all of it. It never changes.

    It takes the arguments of `State`, with the hands as dealt, and the player's `seat`.
    """

    __module__ = "trickbit.duel"
    __slots__ = ()

    game = "duel"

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

    def _scene(self) -> Scene:
        return scene(self)

    def _arguments(self) -> dict[str, Any]:
        return _arguments(self) | {"seat": self.seat}


def _arguments(position: _state_core.Position) -> dict[str, Any]:
    hands, leader = position._start
    played = {"history": text_of(position.history)} if position.history else {}
    return {"hands": [str(hand) for hand in hands], "leader": leader} | played


_state_core.PUBLIC.update(State=State, View=View)
