"""Reads files of hands or deals, one entry at a time, so that memory stays flat."""

import csv
import functools
import io
import json
import math
import re
import tokenize
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from trickbit import Hand, Suit, TrickbitError
from trickbit._base import files
from trickbit._base.arguments import HandLike
from trickbit._base.checks import brief
from trickbit._base.suit import as_suit
from trickbit.cli._output import warn
from trickbit.cli.kozel._rows import SEATS, hands_of_row, is_title

MAX_LINE = 4096
MAX_TITLES = 20
_CHUNK = 1 << 16
_FOREIGN = {
    b"PK\x03\x04": "a workbook or a zip archive",
    b"\xd0\xcf\x11\xe0": "a workbook",
    b"\x1f\x8b": "compressed",
}
_COMMENT = re.compile(r'^\s*#(?![\d,;\t]).*|\s#\s[^"]*$')
_OPEN_QUOTE = re.compile(r'(?:^|[\t;,])"')
_BLANK = re.compile(r'[\s;,|"]*|```\w*\s*')
_PADDING = str.maketrans("\0\x1a\ufeff", "   ")
_NOT_UTF8 = re.compile("[\udc80-\udcff]")
_TRUMP_HEADERS = {"trump", "trumps", "trump suit", "trump_suit", "козырь", "козыри"}
_SEAT_HEADER = re.compile(r"(?:seat|hand|место|рука)[ _]?([0-4])")
_HAND_HEADERS = {"hand", "cards", "рука", "карты"}


class Content(NamedTuple):
    """One hand or the four of a deal, and their trump if the file gives it."""

    hands: tuple[HandLike, ...]
    trump: Suit | None = None


class Entry(NamedTuple):
    """A "line" or an "index" and its number. A fault in `read` does not spoil later entries."""

    unit: str
    number: int
    read: Callable[[], Content]


class _Header(NamedTuple):
    """What a header tells: the trump's column, and the seat of each hand in a row."""

    delimiter: str
    trump: int | None
    seats: list[int]


def entries(stream: io.BufferedReader, hand_size: int) -> Iterator[Entry]:
    """The hands or deals of a text, CSV, JSON Lines or `.npy` file, told apart by content."""
    head = stream.peek(files.HEAD)[: files.HEAD]
    if head.startswith(npy.MAGIC_PREFIX):
        return _array_entries(stream)
    for magic, kind in _FOREIGN.items():
        if head.startswith(magic):
            raise TrickbitError(f"this file is {kind}; give its hands as text, CSV or .npy")
    return _text_entries(_rows(stream, files.encoding_of(head)), hand_size)


def _rows(stream: io.BufferedReader, encoding: str) -> Iterator[tuple[int, str]]:
    """Each row with the number of its first line. A quoted cell may run over several lines."""
    text = io.TextIOWrapper(
        stream, encoding, "surrogateescape" if encoding == "utf-8" else "replace"
    )
    row, first = "", 1
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
        if _NOT_UTF8.search(line):
            line = line.encode("utf-8", "surrogateescape").decode(files.LEGACY_ENCODING, "replace")
        if len(row + line.removesuffix("\n")) > MAX_LINE:
            raise TrickbitError(f"line {first} is longer than the limit of {MAX_LINE} characters")
        row += line if row else _COMMENT.sub("", line.translate(_PADDING))
        if row.count('"') % 2 == 0 or not _OPEN_QUOTE.search(row):
            yield first, row.removesuffix("\n")
            row, first = "", number + 1
    if row:
        raise TrickbitError(f"line {first}: a quotation mark is never closed")


def _text_entries(rows: Iterator[tuple[int, str]], hand_size: int) -> Iterator[Entry]:
    titles: list[str] = []
    header, began = None, False
    for number, row in rows:
        if _BLANK.fullmatch(row) or (began and row in titles):
            continue
        if row.lstrip().startswith("{"):
            read = functools.partial(_read_json, row)
        elif began or header or len(titles) == MAX_TITLES or not is_title(row):
            read = functools.partial(_read_row, row, hand_size, header)
        else:
            titles.append(row)
            if not (header := _header(row)):
                warn(f"line {number} is skipped as a title or header: {brief(row)}")
            continue
        began = True
        yield Entry("line", number, read)


def _split(row: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([row.replace("\n", " ")], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _header(row: str) -> _Header | None:
    for delimiter in "\t;,|":
        names = _split(row.lower(), delimiter)
        trump = next((at for at, name in enumerate(names) if name in _TRUMP_HEADERS), None)
        seats = [int(seat[1]) for name in names if (seat := _SEAT_HEADER.fullmatch(name))]
        if len(names) > 1 and (trump is not None or seats or _HAND_HEADERS.intersection(names)):
            return _Header(delimiter, trump, seats)
    return None


def _read_row(row: str, hand_size: int, header: _Header | None) -> Content:
    hands = hands_of_row(row, hand_size)
    if header is None:
        return Content(hands)
    if len(set(header.seats)) == len(header.seats) == SEATS:
        if len(hands) != SEATS:
            raise TrickbitError("the header names four seats, but the row has one hand")
        by_seat = dict(zip(header.seats, hands, strict=True))
        hands = tuple(by_seat[seat] for seat in sorted(by_seat))
    if header.trump is None:
        return Content(hands)
    cells = _split(row, header.delimiter)
    if header.trump >= len(cells):
        raise TrickbitError(f"the trump is column {header.trump + 1}, but the row has {len(cells)}")
    return Content(hands, as_suit(cells[header.trump]) if cells[header.trump] else None)


def _read_json(row: str) -> Content:
    try:
        fields = json.loads(row)
    except (ValueError, RecursionError) as error:
        raise TrickbitError(f"not a whole JSON object: {error}") from None
    hands, trump = fields.get("hands", [fields.get("hand")]), fields.get("trump")
    if not isinstance(hands, list) or len(hands) not in (1, SEATS) or None in hands:
        raise TrickbitError('an object needs a "hand", or a list of four "hands"')
    try:
        return Content(tuple(map(Hand, hands)), None if trump is None else as_suit(trump))
    except TypeError as error:
        raise TrickbitError(str(error)) from None


def _array_entries(stream: io.BufferedReader) -> Iterator[Entry]:
    shape, by_column, dtype = _array_header(stream)
    width = SEATS if len(shape) > 1 and shape[-1] == SEATS else 1
    chunks = _mapped if by_column else _streamed
    rows = (
        row for chunk in chunks(stream, shape, dtype) for row in chunk.reshape(-1, width).tolist()
    )
    for index, row in enumerate(rows):
        yield Entry("index", index, functools.partial(Content, tuple(row)))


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
