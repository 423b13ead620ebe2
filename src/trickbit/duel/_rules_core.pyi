from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from trickbit._base.arguments import CardLike, HandLike
from trickbit._core.job import Job

def score(lead: CardLike, reply: CardLike) -> tuple[int, int, int, int]: ...
def payout_terms(
    loser_points: SupportsIndex, winner_bonus: SupportsIndex, unplayed: HandLike
) -> tuple[int, int, int]: ...
def scores(
    leads: NDArray[np.uint8], replies: NDArray[np.uint8], out: NDArray[np.uint8], job: Job
) -> int: ...
def deal(seed: int, start: int, hands: NDArray[np.uint64], job: Job) -> None: ...
