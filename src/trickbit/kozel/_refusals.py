"""Kozel's own causes for refusing a card."""

from trickbit._base.message import Message, phrase
from trickbit._core.cards import Card

BARRED = Message("barred", "its team is barred from leading a trump while it holds a plain card")
PLAYED_BEFORE = Message("played_before", "it was played before")
NOT_IN_DEAL = Message("not_in_deal", "it is not in this deal")
SHOWN_VOID = Message("shown_void", "its earlier play showed that it has no such card")
NO_DEAL_LEFT = Message(
    "no_deal_left", "the unseen cards could then not be shared out as the play has shown"
)


def first_lead(card: Card) -> Message:
    """The cause when the leader tries another card than the one that must open the deal."""
    return Message("first_lead", "the deal must open with {card}", card=card)


def gone(number: int, card: Card, was_dealt: bool) -> Message:
    """A card of a history that no seat can hold."""
    place = phrase("card {number} of the history", number=number)
    if was_dealt:
        return PLAYED_BEFORE.within("{place}: {action} was played before", place=place, action=card)
    return NOT_IN_DEAL.within("{place}: {action} is not in this deal", place=place, action=card)
