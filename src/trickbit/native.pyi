"""The engine for compiled code. Cython cimports this module, and Numba calls its `function`s."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trickbit import duel, kozel, tricks

__all__ = ["ON_TURN", "PENALTY", "POINTS", "function", "pack"]

ON_TURN: int
"""In place of a team or a player: the one on turn."""
PENALTY: int
"""Kozel's objective "penalty"."""
POINTS: int
"""Kozel's objective "points"."""

def function(name: str) -> Callable[..., Any]:
    """An exported function as a `ctypes` function, which Numba's `njit` code can call.

    A pointer is an address, or an array given as `packed.ctypes`. Nothing checks it.
    """

def pack(
    position: kozel.State
    | kozel.States
    | kozel.View
    | duel.State
    | duel.States
    | tricks.State
    | tricks.States
    | tricks.View,
    *,
    history: bool = False,
) -> NDArray[np.uint64]:
    """A copy of a state, or of a view with hidden cards, in the form that `function`s take.

    It is a `uint64` array, so copying the array copies the position. A `States` gives a row for
    each state. With `history`, a state is packed as a deal with the cards played, as a view always
    is. A deal is laid out otherwise, and must not go to a function that takes a state.
    """
