from collections.abc import Iterable
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from trickbit._core.cards import Card
from trickbit._core.job import Job
from trickbit.kozel._rules_core import Setup
from trickbit.kozel._state_core import State, View

def solve(
    state: State, by_penalty: bool, team: int, all_moves: bool, job: Job
) -> tuple[int, tuple[Card, ...], list[int], int]: ...
def solve_deals(
    setup: Setup,
    hands: NDArray[np.uint64],
    leader: int,
    barred_teams: Iterable[SupportsIndex],
    by_penalty: bool,
    team: int,
    values: NDArray[np.int8],
    job: Job,
) -> int: ...
def move_values(
    view: View, hands: NDArray[np.uint64], by_penalty: bool, values: NDArray[np.int8], job: Job
) -> int: ...
