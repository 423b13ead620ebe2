import numpy as np
from numpy.typing import NDArray

from trickbit._core.job import Job
from trickbit.kozel._state_core import State

def from_states(
    states: object,
    n: object,
    seed: object,
    objective: object,
    team: object,
    workers: object,
    time_limit: object,
) -> NDArray[np.int8]: ...
def from_hands(
    position: object,
    hands: object,
    n: object,
    seed: object,
    objective: object,
    team: object,
    job: Job,
) -> NDArray[np.int8]: ...
def perft(state: State, depth: int, job: Job) -> int: ...
