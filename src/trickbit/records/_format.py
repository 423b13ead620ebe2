"""A record's text, within stated limits, and the small checks that its values need."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar

from trickbit import _games, kozel
from trickbit._base import checks, files
from trickbit._base.checks import refuse_unknown
from trickbit._base.errors import TrickbitError
from trickbit._core.cards import Card

FORMAT = "trickbit-record"
VERSION = 1
LARGEST = 4 * 2**20
DEEPEST = 8
LONGEST_NAME = 200

GAMES: dict[str, Any] = _games.GAMES

Match: TypeAlias = _games.Match
Rules: TypeAlias = _games.Rules
Action: TypeAlias = Card | kozel.Choice
T = TypeVar("T")

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|([\[{])|([\]}])', re.DOTALL)
_KINDS: dict[type, str] = {dict: "an object", list: "a list", str: "text"}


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


@contextmanager
def at(place: str) -> Iterator[None]:
    """Puts the place in front of a fault. In a file, a wrong type is a wrong value too."""
    try:
        yield
    except (TrickbitError, TypeError) as error:
        raise TrickbitError(f"{place}: {error}" if place else str(error)) from None


def typed(value: object, kind: type[T], name: str) -> T:
    """A JSON object, list or string."""
    if not isinstance(value, kind):
        raise TrickbitError(f"{name} must be {_KINDS[kind]}, not {checks.brief(value)}")
    return value


def members(value: object, known: Collection[str], name: str) -> dict[str, Any]:
    """An object with no unknown key. A null counts as left out."""
    refuse_unknown(found := typed(value, dict, name), known)
    return {key: item for key, item in found.items() if item is not None}


def checked_players(players: object, seats: int) -> list[str]:
    """A name for each seat."""
    names = [typed(name, str, "a name") for name in checks.exactly(players, seats, "players")]
    for seat, name in enumerate(names):
        if len(name) > LONGEST_NAME:
            raise TrickbitError(f"players: name {seat} is longer than {LONGEST_NAME} characters")
        if re.search("[\ud800-\udfff]", name):
            raise TrickbitError(f"players: name {seat} is not valid Unicode")
    return names
