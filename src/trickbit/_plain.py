"""Events, results and views as the lists, numbers and text that JSON holds."""

import dataclasses
import enum
from typing import Any

from trickbit._core.cards import Card, Hand
from trickbit._options import RulesBase
from trickbit._suit import Suit


def plain(value: object) -> Any:
    """The JSON form of a value: cards and suits as text, flags by name."""
    if isinstance(value, Card | Suit | enum.StrEnum):
        return str(value)
    if isinstance(value, enum.Flag):
        return [flag.name for flag in value]
    if isinstance(value, Hand | tuple):
        return [plain(item) for item in value]
    if isinstance(value, RulesBase):
        return value.to_dict()
    return value.to_json() if hasattr(value, "to_json") else value


def plain_fields(
    instance: Any, *, also: tuple[str, ...] = (), without: tuple[str, ...] = ()
) -> dict[str, Any]:
    """The JSON form of a dataclass's public fields, and of some of its properties."""
    names = [field.name for field in dataclasses.fields(instance) if field.name[0] != "_"]
    return {name: plain(getattr(instance, name)) for name in (*names, *also) if name not in without}
