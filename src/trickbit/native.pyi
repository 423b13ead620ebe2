"""The engine for compiled code. Cython cimports this module, and Numba calls its `function`s."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trickbit.duel import _state_core as duel
from trickbit.kozel import _state_core as kozel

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

def pack(position: kozel.State | kozel.View | duel.State) -> NDArray[np.uint64]:
    """A copy of a `kozel.State`, `kozel.View` or `duel.State` in the form that `function`s take.

    It is a `uint64` array, so copying the array copies the position.
    """
