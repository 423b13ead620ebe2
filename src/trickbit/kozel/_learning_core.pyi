from typing import final

import numpy as np
from numpy.typing import NDArray

from trickbit._base.suit import Suit
from trickbit._core import envs
from trickbit._game.learning import VectorPlan
from trickbit.kozel._rules import Rules
from trickbit.kozel._state_core import State, View
from trickbit.kozel._states import States

def write_states(states: States, out: NDArray[np.uint8]) -> None: ...
def write(view: View, out: NDArray[np.uint8]) -> None: ...

@final
class Deals:
    def __new__(
        cls, rules: Rules, trump: Suit | None, by_penalty: bool, bar: bool, first_deals: float
    ) -> Deals: ...
    def deal(self, seed: int, index: int) -> State: ...

@final
class Games(envs.Games):
    def __new__(cls, plan: VectorPlan, deals: Deals) -> Games: ...
