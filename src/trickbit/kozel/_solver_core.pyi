import numpy as np
from numpy.typing import NDArray

from trickbit._core.job import Job
from trickbit._game.solutions import Solutions
from trickbit.kozel._rules_core import Setup
from trickbit.kozel._solution import Solution

def solve(
    state: object, objective: object, team: object, all_moves: object, job: Job
) -> Solution: ...
def reaches(state: object, at_least: object, objective: object, team: object, job: Job) -> bool: ...
def states_reach(
    states: object, at_least: object, objective: object, team: object, job: Job
) -> NDArray[np.bool_]: ...
def solve_states(
    states: object, objective: object, team: object, all_moves: object, job: Job
) -> Solutions: ...
def solve_deals(
    setup: Setup,
    hands: object,
    leader: object,
    barred_teams: object,
    objective: object,
    team: object,
    job: Job,
) -> NDArray[np.int8]: ...
def move_values(view: object, hands: object, objective: object, job: Job) -> NDArray[np.int8]: ...
