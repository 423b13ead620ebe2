import numpy as np
from numpy.typing import NDArray

from trickbit.tricks._state_core import View
from trickbit.tricks._states import States

def write(view: View, out: NDArray[np.uint8]) -> None: ...
def write_states(states: States, out: NDArray[np.uint8]) -> None: ...
