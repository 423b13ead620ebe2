"""The cards that a Kozel match is given, and those that it has dealt."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from trickbit._base import checks
from trickbit._base.suit import Suit
from trickbit._core.cards import Card, Hand, as_cards
from trickbit._game import deals
from trickbit.kozel._rules import Rules


class GivenDeal(NamedTuple):
    """A checked item of `deals`. With no hands: a rejected deal that left `trump` in force."""

    hands: tuple[Hand, ...] | None
    order: tuple[Card, ...] = ()
    trump: Suit | None = None


@dataclass(frozen=True, kw_only=True)
class Shuffle(deals.Shuffle):
    """One set of hands, whether or not it stood."""

    face_up: tuple[Card, ...]
    trump: Suit | None
    fate: Literal["stands", "rejected", "no trump"]


def checked_deal(rules: Rules, item: Any) -> GivenDeal:
    """Four whole hands, and the order in which their cards were written. Pickles name this."""
    if isinstance(item, GivenDeal):
        return item
    given = checks.exactly(item, 4, "hands")
    hands = deals.whole_deal(rules, given)
    if not rules._turns_up:
        return GivenDeal(hands)
    order = (card for hand in given if deals.has_order(hand) for card in as_cards(hand))
    return GivenDeal(hands, tuple(order))
