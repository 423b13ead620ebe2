import numpy as np
from numpy.typing import NDArray

from trickbit.kozel._rules_core import Setup

def take_rows(
    data: bytes,
    start: int,
    columns: bytes,
    delimiter: int,
    hand_size: int,
    longest: int,
    trump: int,
    hands: NDArray[np.uint64],
    trumps: NDArray[np.uint8],
) -> tuple[int, int]: ...
def add_team_reasons(
    setup: Setup, deals: NDArray[np.uint64], reasons: NDArray[np.uint8]
) -> None: ...
