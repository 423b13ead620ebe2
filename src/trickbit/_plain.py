"""Events, results and views as the lists, numbers and text that JSON holds."""

import dataclasses
import enum
from functools import cache
from typing import Any

from trickbit._core.cards import Card, Hand
from trickbit._options import RulesBase
from trickbit._suit import Suit

# A server converts several views for every move, so nothing is rebuilt on the way.
_AS_THEY_ARE = frozenset({type(None), bool, int, str})
_AS_TEXT = (Card, Suit, enum.StrEnum)
_AS_LISTS = (tuple, Hand)


def plain(value: Any) -> Any:
    """The JSON form of a value: cards and suits as text, flags by name."""
    if type(value) in _AS_THEY_ARE:
        return value
    if isinstance(value, _AS_LISTS):
        return list(map(plain, value))
    if isinstance(value, _AS_TEXT):
        return str(value)
    if isinstance(value, enum.Flag):
        return [flag.name for flag in value]
    if isinstance(value, RulesBase):
        return value.to_dict()
    return value.to_json() if hasattr(value, "to_json") else value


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
