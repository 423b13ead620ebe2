"""Kozel's own causes for refusing a card."""

from trickbit._base.message import Message, phrase
from trickbit._core.cards import Card
from trickbit._game.refusals import NOT_IN_DEAL, PLAYED_BEFORE

BARRED = Message("barred", "its team is barred from leading a trump while it holds a plain card")


def first_lead(card: Card) -> Message:
    """The cause when the leader tries another card than the one that must open the deal."""
    return Message("first_lead", "the deal must open with {card}", card=card)


def gone(number: int, card: Card, was_dealt: bool) -> Message:
    """A card of a history that no seat can hold."""
    place = phrase("card {number} of the history", number=number)
    if was_dealt:
        return PLAYED_BEFORE.within("{place}: {action} was played before", place=place, action=card)
    return NOT_IN_DEAL.within("{place}: {action} is not in this deal", place=place, action=card)
