"""Keeps `__init__` from running twice, which would change a frozen value or undo a live object."""

import dataclasses
from functools import wraps
from typing import Any, TypeVar

T = TypeVar("T")


def made_twice(instance: object) -> TypeError:
    """The error for a second call of `__init__`."""
    name = type(instance).__name__
    return TypeError(f"this {name} is already made: make a new one in place of calling __init__")


def made_once(kind: type[T]) -> type[T]:
    """Refuses a second `__init__` of a frozen dataclass. Put it above `@dataclass`."""
    fields = dataclasses.fields(kind)  # type: ignore[arg-type]
    if not fields:
        return kind
    first, initialise = fields[0].name, kind.__init__
    has_slots = "__slots__" in vars(kind)

    @wraps(initialise)
    def once(self: T, /, *arguments: Any, **options: Any) -> None:
        # Without slots, `hasattr` would find the class's default.
        if hasattr(self, first) if has_slots else first in self.__dict__:
            raise made_twice(self)
        initialise(self, *arguments, **options)

    kind.__init__ = once  # type: ignore[method-assign,assignment]
    return kind
