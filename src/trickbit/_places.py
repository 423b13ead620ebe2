"""Says where in its input a call found a fault."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from trickbit._errors import TrickbitError


def place(name: str, flat_index: int, shape: tuple[int, ...]) -> str:
    """An element's name, such as `hands[3, 1]`."""
    if not shape:
        return name
    return f"{name}[{', '.join(map(str, np.unravel_index(flat_index, shape)))}]"


def first_true(flags: NDArray[np.bool_]) -> int | None:
    """The flat index of the first element that is set."""
    return int(flags.argmax()) if flags.any() else None


@contextmanager
def located(where: str) -> Iterator[None]:
    """Puts `where` in front of the message of bad input."""
    try:
        yield
    except (TrickbitError, TypeError) as error:
        kind = type(error) if isinstance(error, TrickbitError) else TypeError
        raise kind(f"{where}: {error}") from None
