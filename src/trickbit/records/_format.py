"""A record's text, within stated limits."""

import json
import re
from typing import Any

from trickbit._base import checks, files
from trickbit._base.errors import TrickbitError
from trickbit._base.json_values import typed

FORMAT = "trickbit-record"
VERSION = 1
LARGEST = 4 * 2**20
DEEPEST = 8
LONGEST_NAME = 200

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|([\[{])|([\]}])', re.DOTALL)


def parse(data: str | bytes) -> Any:
    """The JSON value of a record's text."""
    text = files.decode(data, limit=LARGEST, what="a record")
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += bool(token[1]) - bool(token[2])
        if depth < 0:
            break
        if depth > DEEPEST:
            line = text.count("\n", 0, token.start()) + 1
            raise TrickbitError(f"line {line}: a record nests at most {DEEPEST} deep")
    if not text.strip():
        raise TrickbitError("the record is empty")
    try:
        return json.loads(
            text,
            object_pairs_hook=_without_repeats,
            parse_int=_short_integer,
            parse_float=_whole_if_it_is,
        )
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the record is cut short" if cut else f"not valid JSON: {error.msg}"
        if text[: error.pos].rstrip().endswith(",") and text.startswith(("]", "}"), error.pos):
            cause = "JSON allows no comma before a closing bracket"
        raise TrickbitError(f"line {error.lineno}, column {error.colno}: {cause}") from None


def render(document: dict[str, Any]) -> str:
    """Indented JSON, with each pair of numbers on one line."""
    text = json.dumps(document, indent=2, ensure_ascii=False)
    return re.sub(r"\[\n *(\d+),\n *(\d+)\n *\]", r"[\1, \2]", text) + "\n"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise TrickbitError(f"the key {checks.brief(key)} is given twice in one object")
        found[key] = value
    return found


def _short_integer(digits: str) -> int:
    if len(digits) > 20:
        raise TrickbitError(f"the number {digits[:20]}... is too long")
    return int(digits)


def _whole_if_it_is(digits: str) -> int | float:
    """JSON has one kind of number, and some programs write 4 as 4.0."""
    number = float(digits)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def checked_players(players: object, seats: int) -> list[str]:
    """A name for each seat."""
    names = [typed(name, str, "a name") for name in checks.exactly(players, seats, "players")]
    for seat, name in enumerate(names):
        if len(name) > LONGEST_NAME:
            raise TrickbitError(f"players: name {seat} is longer than {LONGEST_NAME} characters")
        if re.search("[\ud800-\udfff]", name):
            raise TrickbitError(f"players: name {seat} is not valid Unicode")
    return names
