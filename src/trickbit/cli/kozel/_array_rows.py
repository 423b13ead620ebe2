"""Hands in a `.npy` file, read a block at a time."""

import io
import math
import tokenize
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from trickbit import Suit, TrickbitError
from trickbit.cli.kozel._entries import SEATS, Block

MAGIC = npy.MAGIC_PREFIX
_CHUNK = 1 << 16


def blocks(stream: io.BufferedReader, trump: Suit) -> Iterator[Block]:
    """The array's hands. With two or more axes, a last axis of four holds deals."""
    shape, by_column, dtype = _array_header(stream)
    width = SEATS if len(shape) > 1 and shape[-1] == SEATS else 1
    index = 0
    for chunk in (_mapped if by_column else _streamed)(stream, shape, dtype):
        hands = np.ascontiguousarray(chunk, np.uint64).reshape(-1, width)
        yield Block("index", index, hands, np.full(len(hands), trump, np.uint8))
        index += len(hands)


def _array_header(stream: io.BufferedReader) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
    try:
        if (version := npy.read_magic(stream)) != (1, 0):
            raise ValueError(f"its version is {version[0]}.{version[1]}, and only 1.0 is read")
        shape, by_column, dtype = npy.read_array_header_1_0(stream)
        if min(shape, default=0) < 0:
            raise ValueError(f"its shape is {shape}")
    except (ValueError, TypeError, SyntaxError, tokenize.TokenError) as error:
        raise TrickbitError(f"cannot read this .npy file: {error}") from None
    if (dtype.kind, dtype.itemsize) != ("u", 8):
        raise TrickbitError(f"the array must have the dtype uint64, not {dtype}")
    return shape, by_column, dtype


def _streamed(
    stream: io.BufferedReader, shape: tuple[int, ...], dtype: np.dtype[Any]
) -> Iterator[NDArray[np.uint64]]:
    size = math.prod(shape)
    for start in range(0, size, _CHUNK):
        wanted = min(_CHUNK, size - start) * dtype.itemsize
        data = stream.read(wanted)
        if len(data) < wanted:
            found = start + len(data) // dtype.itemsize
            raise TrickbitError(f"the array ends after {found} of its {size} hands")
        yield np.frombuffer(data, dtype)
    if stream.read(1):
        raise TrickbitError("more data follows the array; save one array to a file")


def _mapped(
    stream: io.BufferedReader, shape: tuple[int, ...], dtype: np.dtype[Any]
) -> Iterator[NDArray[np.uint64]]:
    """An array stored column by column, whose deals are scattered over the file."""
    try:
        words = np.memmap(stream, dtype, "r", stream.tell(), shape, "F")
    except (OSError, ValueError, OverflowError):
        raise TrickbitError(
            "an array in Fortran order must be a whole file, given by --file"
        ) from None
    for start in range(0, words.size, _CHUNK):
        yield words.flat[start : start + _CHUNK]
