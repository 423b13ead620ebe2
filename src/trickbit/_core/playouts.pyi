import numpy as np
from numpy.typing import NDArray

from trickbit._core.job import Job
from trickbit.duel import _state_core as duel_state
from trickbit.kozel import _state_core as kozel_state

def kozel_from_states(
    states: list[object],
    each: int,
    by_penalty: bool,
    team: int,
    seed: int,
    values: NDArray[np.int8],
    job: Job,
) -> int: ...
def kozel_from_hands(
    position: kozel_state.Position,
    hands: NDArray[np.uint64],
    each: int,
    by_penalty: bool,
    team: int,
    seed: int,
    values: NDArray[np.int8],
    job: Job,
) -> int: ...
def kozel_perft(state: kozel_state.State, depth: int, job: Job) -> int: ...
def duel_from_states(
    states: list[object], each: int, player: int, seed: int, values: NDArray[np.int16], job: Job
) -> int: ...
def duel_from_hands(
    state: duel_state.State,
    hands: NDArray[np.uint64],
    each: int,
    player: int,
    seed: int,
    values: NDArray[np.int16],
    job: Job,
) -> int: ...
def duel_perft(state: duel_state.State, depth: int, job: Job) -> int: ...
