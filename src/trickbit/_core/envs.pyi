import numpy as np
from numpy.typing import NDArray

from trickbit._core import duel_state, kozel_state

VERSION: int
COLUMNS: int
PLANES: dict[str, int]

def write_kozel(view: kozel_state.View, out: NDArray[np.uint8]) -> None: ...
def write_duel(view: duel_state.View, out: NDArray[np.uint8]) -> None: ...
