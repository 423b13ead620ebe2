from typing import final

import numpy as np
from numpy.typing import NDArray

from trickbit._core import envs
from trickbit._game.learning import VectorPlan
from trickbit.kozel._rules_core import Setup
from trickbit.kozel._state_core import State, View

def write(view: View, out: NDArray[np.uint8]) -> None: ...

@final
class Deals:
    def __new__(cls, setups: tuple[Setup, ...], by_penalty: bool, bar: bool) -> Deals: ...
    def deal(self, seed: int, index: int) -> State: ...

@final
class Games(envs.Games):
    def __new__(cls, plan: VectorPlan, deals: Deals) -> Games: ...
