"""The sentences with which every game refuses an action."""

from collections.abc import Iterable, Sequence
from typing import Any

from trickbit._base.errors import IllegalMove, TrickbitError
from trickbit._base.message import Message, phrase
from trickbit._base.suit import Suit, suit_name
from trickbit._core.cards import Card, Hand

OVER = Message("over", "the deal is over")
MATCH_OVER = Message("over", "the match is over")
MATCH_IN_PLAY = Message("match_in_play", "the match is not over yet")
NOT_HELD = Message("not_held", "it does not hold that card")
PLAYED_BEFORE = Message("played_before", "it was played before")
NOT_IN_DEAL = Message("not_in_deal", "it is not in this deal")
SHOWN_VOID = Message("shown_void", "its earlier play showed that it has no such card")
NO_DEAL_LEFT = Message(
    "no_deal_left", "the unseen cards could then not be shared out as the play has shown"
)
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


def disagreement(view: Any, hands: Sequence[Hand]) -> TrickbitError:
    """Says why the seats cannot hold these hands now."""
    for seat, hand in enumerate(hands):
        known = view.known[seat]
        extra = hand - known - view.candidates[seat]
        if len(hand) != view.hand_sizes[seat]:
            fault = f"holds {view.hand_sizes[seat]} cards, not {len(hand)}"
        elif known - hand:
            fault = f"is known to hold {known - hand}"
        elif extra:
            fault = f"cannot hold {extra}"
        else:
            continue
        return TrickbitError(f"the hands do not agree with the view: seat {seat} {fault}")
    return TrickbitError("the hands do not agree with the view")
