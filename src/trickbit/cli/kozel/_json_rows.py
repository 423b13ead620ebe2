"""Hands in JSON: an object for each row, on a line of its own or within one array."""

import codecs
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from trickbit import Hand
from trickbit._base import files
from trickbit._base.errors import as_data
from trickbit._base.message import N_
from trickbit._base.suit import as_suit
from trickbit.cli.kozel._columns import Column, Columns, Role
from trickbit.cli.kozel._entries import SEATS, Reading, Row, refusal
from trickbit.cli.kozel._labels import RULE
from trickbit.cli.kozel._lines import Lines, decoded
from trickbit.cli.kozel._rows import Cell

_FENCE = rb"```\w*"  # of Markdown
_DOCUMENT = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:%b\s*)?(?:\[\s*\{|\{(?:[^\n]*[,\[{])?[ \t]*\n)" % _FENCE
)
_NO_HAND = N_('an object needs a "hand", or a list of four "hands"')
_LONGEST_OBJECT = 1 << 16
_STRUCTURE = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[{}]', re.DOTALL)
_BETWEEN = re.compile(rb"(?:[\s,\[\]\xef\xbb\xbf]+|%b)*+" % _FENCE)


class _Pairs(list[tuple[str, Any]]):
    """An object, with every key that it repeats."""


def is_document(lines: Lines) -> bool:
    """Whether a file begins as JSON whose objects do not keep to a line each."""
    while len(lines.data) < files.HEAD and not lines.data.strip(codecs.BOM_UTF8 + b"[{ \t\n"):
        if not lines.extend():
            break
    return _DOCUMENT.match(lines.data) is not None


def objects(lines: Lines) -> Iterator[tuple[int, str]]:
    """The text of each object of a document, and the number of its first line."""
    open_arrays = 0
    while True:
        while len(lines.data) - lines.at < _LONGEST_OBJECT and lines.extend():
            continue
        if lines.at == len(lines.data):
            break
        gap = _BETWEEN.match(lines.data, lines.at)
        text = gap[0] if gap and gap[0] else lines.data[lines.at : _object_end(lines)]
        if text.startswith(b"{"):
            yield lines.number, decoded(text)
        else:
            open_arrays += text.count(b"[") - text.count(b"]")
        lines.skip(lines.at + len(text), text.count(b"\n"))
    if open_arrays:
        raise refusal("bad_json", "line {line}: the JSON array is not whole", line=lines.number)


def _object_end(lines: Lines) -> int:
    depth = 0
    if lines.data.startswith(b"{", lines.at):
        for token in _STRUCTURE.finditer(lines.data, lines.at, lines.at + _LONGEST_OBJECT):
            depth += (token[0] == b"{") - (token[0] == b"}")
            if depth == 0:
                return token.end()
    template = "line {line}: not a whole JSON object of at most {limit:,} bytes"
    raise refusal("bad_json", template, line=lines.number, limit=_LONGEST_OBJECT)


def read_object(text: str, reading: Reading) -> Row:
    """The row of one object, whose keys are read as the names of columns."""
    try:
        pairs = list(_flattened(json.loads(text, object_pairs_hook=_Pairs)))
        columns = _columns(tuple(key for key, _ in pairs))
        with as_data():
            values = zip(columns.columns, pairs, strict=True)
            cells = [Cell(_text(column, value), 0, "") for column, (_, value) in values]
    except (json.JSONDecodeError, RecursionError) as error:
        raise refusal("bad_json", "not a whole JSON object: {cause}", cause=str(error)) from None
    if columns.card_role is None:
        raise refusal("no_hand", _NO_HAND)
    columns.check(reading)
    return columns.read(cells, reading)


_columns = lru_cache(maxsize=16)(Columns)


def _flattened(pairs: _Pairs) -> Iterator[tuple[str, Any]]:
    """The keys and values of an object. Each of its `hands` and each inner key is a column."""
    for key, value in pairs:
        if value is None:
            continue
        if isinstance(value, _Pairs) and not re.fullmatch(RULE, key.lower()):
            yield from _flattened(value)
        elif key.lower() != "hands" or not isinstance(value, list):
            yield key, value
        elif len(value) == SEATS:
            yield from ((f"seat{seat}", hand) for seat, hand in enumerate(value))
        elif len(value) == 1:
            yield "hand", value[0]
        else:
            raise refusal("no_hand", _NO_HAND)


def _text(column: Column, value: Any) -> str:
    if column.role is Role.LABEL:
        return ""
    if isinstance(value, str):
        return value
    if column.role is Role.TRUMP:
        return str(as_suit(value))
    if column.role in (Role.SEAT, Role.UNKNOWN):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ", ".join(value)
    return str(Hand(value))
