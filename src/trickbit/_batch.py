"""What the batch functions of both games share."""

from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trickbit import _checks
from trickbit._errors import TrickbitError
from trickbit._places import located, place


def allocate(shape: tuple[int, ...], dtype: type) -> NDArray[Any]:
    """An array for results, or an error that says how much memory it would take."""
    try:
        return np.empty(shape, dtype)
    except (MemoryError, ValueError):
        size = np.prod(shape, dtype=float) * np.dtype(dtype).itemsize
        raise TrickbitError(f"the result would take {size / 2**30:,.0f} GiB of memory") from None


def plain(values: ArrayLike, name: str) -> NDArray[Any]:
    """As `np.asarray`, but it refuses a mask, which that would drop, and names ragged rows."""
    if hasattr(values, "mask") and isinstance(values, np.ndarray):
        raise TypeError(f"{name} must not be a masked array")
    try:
        return np.asarray(values)
    except ValueError:
        raise TrickbitError(f"the rows of {name} differ in length") from None


def span(n: object, start: object) -> tuple[int, int]:
    """A number of items and the index of the first, which must all have 64-bit indices."""
    count = _checks.integer(n, "n", 0, 2**56)
    return count, _checks.integer(start, "start", 0, _checks.MAX_WORD - max(count - 1, 0))


def refuse(name: str, index: int, shape: tuple[int, ...], check: Callable[[Any], Any]) -> NoReturn:
    """Names the item that a kernel refused. `check(position)`, the scalar call, says why."""
    with located(place(name, index, shape)):
        check(np.unravel_index(index, shape) if shape else ())
        raise TrickbitError("it changed during the call")
