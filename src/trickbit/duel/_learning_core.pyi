from typing import final

import numpy as np
from numpy.typing import NDArray

from trickbit._core import envs
from trickbit._game.learning import VectorPlan
from trickbit.duel._state_core import State, View
from trickbit.duel._states import States

def write_states(states: States, out: NDArray[np.uint8]) -> None: ...
def write(view: View, out: NDArray[np.uint8]) -> None: ...
def deal(seed: int, index: int) -> State: ...

@final
class Games(envs.Games):
    def __new__(cls, plan: VectorPlan) -> Games: ...
