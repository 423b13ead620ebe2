"""What a trick scores, and what a match pays."""

from typing import NamedTuple, SupportsIndex

from trickbit._core import duel_rules
from trickbit._types import CardLike, HandLike


class Score(NamedTuple):
    """The points and the bonus that each player gains from one trick."""

    leader: int
    responder: int
    leader_bonus: int
    responder_bonus: int


def score(lead: CardLike, reply: CardLike) -> Score:
    """The score of one trick."""
    return Score(*duel_rules.score(lead, reply))


def payout(
    loser_points: SupportsIndex, winner_bonus: SupportsIndex, unplayed: HandLike = ()
) -> int:
    """2 × the loser's points + 3 × the winner's bonus − the values of the cards in both hands."""
    if hasattr(unplayed, "__index__") and not hasattr(unplayed, "__iter__") and unplayed != 0:
        raise TypeError("unplayed must be the cards left, not a number, which could be their total")
    return sum(duel_rules.payout_terms(loser_points, winner_bonus, unplayed))
