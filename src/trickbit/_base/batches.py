"""What the functions over arrays share: their results, and naming an item that is refused."""

from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from trickbit._base import checks
from trickbit._base.errors import TrickbitError, located


def allocate(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """An array for results, or an error that says how much memory it would take."""
    try:
        return np.empty(shape, dtype)
    except (MemoryError, ValueError):
        raise too_large(shape, dtype) from None


def too_large(shape: tuple[int, ...], dtype: DTypeLike) -> TrickbitError:
    """The error for results that could not be allocated."""
    size = np.prod(shape, dtype=float) * np.dtype(dtype).itemsize
    return TrickbitError(f"the result would take {size / 2**30:,.0f} GiB of memory")


def check_out(out: object, shape: tuple[int, ...], dtype: DTypeLike) -> None:
    """Refuses a caller's array for results unless each result will have a place of its own."""
    if not isinstance(out, np.ndarray) or out.dtype != dtype:
        found = getattr(out, "dtype", type(out))
        raise TypeError(f"out must be a {np.dtype(dtype)} array, not {found}")
    plain(out, "out")
    if out.shape != shape:
        raise TrickbitError(f"out must have the shape {shape}, not {out.shape}")
    if not out.flags.writeable:
        raise TrickbitError("out is read-only")
    # From the shortest stride up, each must step over all that the ones before it reach.
    reach = out.itemsize
    for stride, length in sorted(zip(map(abs, out.strides), out.shape, strict=True)):
        if length > 1 and stride < reach and out.size:
            raise TrickbitError("out overlaps itself")
        reach += stride * max(length - 1, 0)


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
    count = checks.integer(n, "n", 0, 2**56)
    return count, checks.integer(start, "start", 0, checks.MAX_WORD - max(count - 1, 0))


def refuse(name: str, index: int, shape: tuple[int, ...], check: Callable[[Any], Any]) -> NoReturn:
    """Names the item that a kernel refused. `check(position)`, the scalar call, says why."""
    with located(place(name, index, shape)):
        check(np.unravel_index(index, shape) if shape else ())
        raise TrickbitError("it changed during the call")


def place(name: str, flat_index: int, shape: tuple[int, ...]) -> str:
    """An element's name, such as `hands[3, 1]`."""
    if not shape:
        return name
    return f"{name}[{', '.join(map(str, np.unravel_index(flat_index, shape)))}]"


def first_true(flags: NDArray[np.bool_]) -> int | None:
    """The flat index of the first element that is set."""
    return int(flags.argmax()) if flags.any() else None
