"""The deals of a match that were dealt again, with the evidence."""

from typing import NamedTuple

from trickbit._base.suit import Suit
from trickbit._core.cards import Hand
from trickbit.kozel._match import Match
from trickbit.kozel._redeal import Evidence, explain_deal


class Rejection(NamedTuple):
    """A deal that did not stand.

    Attributes:
        number: The deal's number, which its re-deal keeps.
        hands: By seat.
        trump: The trump under which the hands were checked.
        evidence: By seat, as `explain_deal` gives it.
    """

    number: int
    hands: tuple[Hand, ...]
    trump: Suit
    evidence: tuple[tuple[Evidence, ...], ...]


Rejection.__module__ = "trickbit.kozel"


def rejections(match: Match) -> tuple[Rejection, ...]:
    """Those of the re-deal policy, in order. Not those whose face-up cards gave no trump."""
    shuffles = map(match._shuffle, range(match._shuffle_count))
    return tuple(
        Rejection(s.number, s.hands, s.trump, explain_deal(s.hands, s.trump, match.rules))
        for s in shuffles
        if s.fate == "rejected" and s.trump is not None
    )
