"""The sentences with which every game refuses an action."""

from collections.abc import Iterable

from trickbit._base.errors import IllegalMove
from trickbit._base.message import Message, phrase
from trickbit._base.suit import Suit, suit_name
from trickbit._core.cards import Card

OVER = Message("over", "the deal is over")
MATCH_OVER = Message("over", "the match is over")
NOT_HELD = Message("not_held", "it does not hold that card")
_CLASSES: dict[str, str] = {name: name for name in (phrase("trumps"), *map(suit_name, Suit))}


class _Listed(tuple[object, ...]):
    """Actions, which a sentence writes one after another."""

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def show(self) -> str:
        """With the cards as people write them."""
        return " ".join(each.show() if isinstance(each, Card) else str(each) for each in self)


def over(action: object, cause: Message = OVER) -> IllegalMove:
    """The refusal of any action after the last."""
    return IllegalMove(cause.within("{action} cannot be played: {cause}", action=action))


def must_follow(led: Card, suit: str) -> Message:
    """The cause when a seat holds a card of the class that was led: "trumps", or a suit's name."""
    name = _CLASSES.get(suit, suit)
    return Message("must_follow", "{led} was led, and it must follow {suit}", led=led, suit=name)


def cannot_play(
    seat: int, action: object, cause: Message, legal: Iterable[object] | None = None
) -> IllegalMove:
    """The refusal of a seat's action, with its `cause`'s code. A view may not know `legal`."""
    if legal is None:
        template = "seat {seat} cannot play {action}: {cause}"
        return IllegalMove(cause.within(template, seat=seat, action=action))
    template = "seat {seat} cannot play {action}: {cause}. Legal: {legal}"
    return IllegalMove(cause.within(template, seat=seat, action=action, legal=_Listed(legal)))
