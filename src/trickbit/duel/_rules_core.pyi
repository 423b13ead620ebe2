from typing import NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from trickbit._base.arguments import CardLike, HandLike
from trickbit._core.job import Job

class Score(NamedTuple):
    """The points and the bonus that each player gains from one trick."""

    leader: int
    responder: int
    leader_bonus: int
    responder_bonus: int

def score(lead: CardLike, reply: CardLike) -> Score:
    """The score of one trick."""

def payout(
    loser_points: SupportsIndex, winner_bonus: SupportsIndex, unplayed: HandLike = ()
) -> int:
    """2 × the loser's points + 3 × the winner's bonus − the values of the cards in both hands."""

def scores(leads: NDArray[np.uint8], replies: NDArray[np.uint8], job: Job) -> NDArray[np.uint8]: ...
def deal(seed: int, start: int, n: int, job: Job) -> NDArray[np.uint64]: ...
