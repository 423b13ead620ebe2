"""Events, results and views as the lists, numbers and text that JSON holds."""

import dataclasses
import enum
import math
from functools import cache
from typing import Any

# A server converts several views for every move, so the commonest types are told apart first.
_AS_THEY_ARE = frozenset({type(None), bool, int, str})


def plain(value: Any) -> Any:
    """The JSON form of a value. A hand is a list, flags are names, and a card or a suit is text."""
    if type(value) in _AS_THEY_ARE:
        return value
    if isinstance(value, tuple | list):
        return list(map(plain, value))
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, float):
        return value if math.isfinite(value) else None  # JSON has no NaN or infinity
    if isinstance(value, enum.Flag):
        return [flag.name for flag in value]
    for method in ("to_json", "to_dict"):
        if hasattr(value, method):
            return getattr(value, method)()
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    return list(map(str, value)) if hasattr(value, "bits") else str(value)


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
