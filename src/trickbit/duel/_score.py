"""What a trick scores, and what a match pays."""

from typing import NamedTuple, SupportsIndex

from trickbit._base.arguments import CardLike, HandLike
from trickbit.duel import _rules_core


class Score(NamedTuple):
    """The points and the bonus that each player gains from one trick."""

    leader: int
    responder: int
    leader_bonus: int
    responder_bonus: int


def score(lead: CardLike, reply: CardLike) -> Score:
    """The score of one trick."""
    return Score(*_rules_core.score(lead, reply))


def payout(
    loser_points: SupportsIndex, winner_bonus: SupportsIndex, unplayed: HandLike = ()
) -> int:
    """2 × the loser's points + 3 × the winner's bonus − the values of the cards in both hands."""
    if hasattr(unplayed, "__index__") and not hasattr(unplayed, "__iter__") and unplayed != 0:
        raise TypeError("unplayed must be the cards left, not a number, which could be their total")
    return sum(_rules_core.payout_terms(loser_points, winner_bonus, unplayed))
