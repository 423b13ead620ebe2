import numpy as np
from numpy.typing import NDArray

from trickbit._core.job import Job
from trickbit.duel._state_core import State

def from_states(
    states: object, n: object, seed: object, player: object, job: Job
) -> NDArray[np.int16]: ...
def from_hands(
    state: object, hands: object, n: object, seed: object, player: object, job: Job
) -> NDArray[np.int16]: ...
def perft(state: State, depth: int, job: Job) -> int: ...
