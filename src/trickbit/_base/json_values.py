"""The lists, numbers and text that JSON holds: made from our values, and checked when read."""

import dataclasses
import enum
import math
import re
from collections.abc import Callable, Collection
from functools import cache
from typing import Any, TypeVar

from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit._base.message import phrase

T = TypeVar("T")

_STRING_OR_BRACKET = r'(?s)"(?:[^"\\]++|\\.)*+"?|([\[{])|([\]}])'
_KINDS: dict[type, str] = {dict: phrase("an object"), list: phrase("a list"), str: phrase("text")}
# A server converts several views for every move, so the commonest types are told apart first.
_AS_THEY_ARE = frozenset({type(None), bool, int, str})


def plain(value: Any) -> Any:
    """The JSON form of a value. A hand is a list, flags are names, and a card or a suit is text."""
    if type(value) in _AS_THEY_ARE:
        return value
    kind: type = type(value)
    return _converter(kind)(value)


@cache
def _converter(kind: Any) -> Callable[[Any], Any]:
    if hasattr(kind, "from_bits"):
        return lambda hand: list(map(str, hand))
    if issubclass(kind, tuple | list):
        return lambda items: list(map(plain, items))
    if issubclass(kind, dict):
        return lambda items: {str(key): plain(item) for key, item in items.items()}
    if issubclass(kind, float):  # JSON has no NaN or infinity
        return lambda number: float(number) if math.isfinite(number) else None
    if issubclass(kind, enum.Flag):
        return lambda flags: [flag.name for flag in flags]
    if hasattr(kind, "tolist"):
        return lambda array: plain(array.tolist())
    return getattr(kind, "to_json", None) or getattr(kind, "to_dict", None) or str


def plain_fields(
    instance: Any, *, also: tuple[str, ...] = (), without: tuple[str, ...] = ()
) -> dict[str, Any]:
    """The JSON form of a dataclass's public fields, and of some of its properties."""
    kind: type = type(instance)
    return {name: plain(getattr(instance, name)) for name in _names(kind, also, without)}


@cache
def _names(kind: Any, also: tuple[str, ...], without: tuple[str, ...]) -> tuple[str, ...]:
    public = (field.name for field in dataclasses.fields(kind) if field.name[0] != "_")
    return tuple(name for name in (*public, *also) if name not in without)


def too_deep(text: str, deepest: int) -> int | None:
    """The offset at which a JSON text first nests past `deepest`, if it does."""
    depth = 0
    for token in re.finditer(_STRING_OR_BRACKET, text):
        depth += bool(token[1]) - bool(token[2])
        if depth < 0:
            break
        if depth > deepest:
            return token.start()
    return None


def typed(value: object, kind: type[T], name: str) -> T:
    """A JSON object, list or string."""
    if not isinstance(value, kind):
        raise TrickbitError(
            phrase(
                "{name} must be {kind}, not {given}",
                name=name,
                kind=_KINDS[kind],
                given=checks.brief(value),
            )
        )
    return value


def members(value: object, known: Collection[str], name: str) -> dict[str, Any]:
    """An object with no unknown key. A null counts as left out."""
    checks.refuse_unknown(found := typed(value, dict, name), known)
    return {key: item for key, item in found.items() if item is not None}
