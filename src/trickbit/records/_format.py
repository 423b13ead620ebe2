"""A record's text, within stated limits."""

import datetime
import json
import re
from contextlib import suppress
from typing import Any

from trickbit._base import checks, files
from trickbit._base.errors import TrickbitError
from trickbit._base.json_values import too_deep, typed
from trickbit._base.message import phrase

FORMAT = "trickbit-record"
VERSION = 2
LARGEST = 4 * 2**20
DEEPEST = 8
LONGEST_NAME = 200
LONGEST_COMMENT = 10_000


def parse(data: str | bytes) -> Any:
    """The JSON value of a record's text."""
    text = files.decode(data, limit=LARGEST, what=phrase("a record"))
    if (offset := too_deep(text, DEEPEST)) is not None:
        line = text.count("\n", 0, offset) + 1
        raise TrickbitError._of(
            "too_deep", "line {line}: a record nests at most {limit} deep", line=line, limit=DEEPEST
        )
    if not text.strip():
        raise TrickbitError._of("empty", "the record is empty")
    try:
        return json.loads(
            text,
            object_pairs_hook=_without_repeats,
            parse_int=_short_integer,
            parse_float=_whole_if_it_is,
        )
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = (
            phrase("the record is cut short")
            if cut
            else phrase("not valid JSON: {cause}", cause=error.msg)
        )
        if text[: error.pos].rstrip().endswith(",") and text.startswith(("]", "}"), error.pos):
            cause = phrase("JSON allows no comma before a closing bracket")
        raise TrickbitError._of(
            "bad_json",
            "line {line}, column {column}: {cause}",
            line=error.lineno,
            column=error.colno,
            cause=cause,
        ) from None


def render(document: dict[str, Any]) -> str:
    """Indented JSON, with each pair of numbers on one line."""
    text = json.dumps(document, indent=2, ensure_ascii=False)
    return re.sub(r"\[\n *(\d+),\n *(\d+)\n *\]", r"[\1, \2]", text) + "\n"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise TrickbitError._of(
                "key_repeated", "the key {key} is given twice in one object", key=checks.brief(key)
            )
        found[key] = value
    return found


def _short_integer(digits: str) -> int:
    if len(digits) > 20:
        raise TrickbitError._of(
            "too_long", "the number {digits}... is too long", digits=digits[:20]
        )
    return int(digits)


def _whole_if_it_is(digits: str) -> int | float:
    """JSON has one kind of number, and some programs write 4 as 4.0."""
    number = float(digits)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def checked_players(players: object, seats: int) -> list[str]:
    """A name for each seat."""
    names = enumerate(checks.exactly(players, seats, "players"))
    return [checked_text(name, f"players: name {seat}", LONGEST_NAME) for seat, name in names]


def checked_text(value: object, name: str, longest: int = LONGEST_COMMENT) -> str:
    """Text that a file can hold."""
    text = typed(value, str, name)
    if len(text) > longest:
        raise TrickbitError._of(
            "too_long", "{name} is longer than {longest:,} characters", name=name, longest=longest
        )
    if re.search("[\ud800-\udfff]", text):
        raise TrickbitError._of("not_unicode", "{name} is not valid Unicode", name=name)
    return text


def checked_date(value: object) -> datetime.date:
    """A day, or a day and a time, from itself or its ISO 8601 text."""
    if isinstance(value, datetime.date):
        value = value.isoformat()
    text = typed(value, str, "date").strip()
    for kind in (datetime.date, datetime.datetime):
        with suppress(ValueError):
            return kind.fromisoformat(text)
    raise TrickbitError._of(
        "bad_date",
        "date must be a real day, written as 2026-03-01 or 2026-03-01T19:30, not {given}",
        given=checks.brief(value),
    )
