"""Checks of plain arguments. Each returns the value in its canonical type, or names the fault."""

import operator
import os
import reprlib
from collections.abc import Collection, Iterable, Mapping, Set
from itertools import islice
from numbers import Real
from typing import Any

from trickbit._base.errors import TrickbitError
from trickbit._base.message import Message, counted, phrase

MAX_WORD = 2**64 - 1
FIRST_RELEASE = "0.1.0"  # the maker of any stored file that does not name its own


class _Brief(reprlib.Repr):
    def repr1(self, x: Any, level: int) -> str:
        # Python refuses to print a very long number, and one may lie at any depth.
        if isinstance(x, int) and x.bit_length() > 128:
            return f"a number of {x.bit_length()} bits"
        return super().repr1(x, level)


def brief(value: object) -> str:
    """A short repr for a message, whatever the size of the value."""
    return _Brief().repr(value)


def _is_bool(value: object) -> bool:
    return isinstance(value, bool) or getattr(getattr(value, "dtype", None), "kind", "") == "b"


def _is_array(value: object) -> bool:
    return bool(getattr(value, "ndim", 0))


def integer(value: Any, name: str, low: int = 0, high: int = MAX_WORD) -> int:
    """An int or a NumPy integer from `low` to `high`."""
    if type(value) is int:
        number = value
    elif _is_bool(value) or not hasattr(value, "__index__") or _is_array(value):
        raise TypeError(
            phrase("{name} must be an integer, not {given}", name=name, given=brief(value))
        )
    else:
        number = operator.index(value)
    if not low <= number <= high:
        template = "{name} must be from {low} to {high}, not {given}"
        raise TrickbitError(
            Message("out_of_range", template, name=name, low=low, high=high, given=brief(number))
        )
    return number


def flag(value: object, name: str) -> bool:
    """True or False, and nothing that is merely truthy."""
    if not _is_bool(value) or _is_array(value):
        raise TypeError(
            phrase("{name} must be True or False, not {given}", name=name, given=brief(value))
        )
    return bool(value)


def positive(value: object, name: str) -> float:
    """A real number above zero."""
    if _is_bool(value) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {brief(value)}")
    if value <= 0 or value != value:
        raise TrickbitError(
            phrase("{name} must be above zero, not {given}", name=name, given=brief(value))
        )
    return float(value) if value < 1e300 else float("inf")


def seed(value: object) -> int:
    """A 64-bit seed. None takes one from the operating system."""
    return int.from_bytes(os.urandom(8)) if value is None else integer(value, "seed")


def workers(value: object) -> int:
    """A number of threads. -1 is one for each core that this process may use."""
    number = integer(value, "workers", -1, 1024)
    if number == 0:
        raise TrickbitError(phrase("workers must be at least 1, or -1 for all cores"))
    if number > 0:
        return number
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def exactly(values: object, n: int, name: str) -> list[Any]:
    """The `n` items of an ordered iterable, of which no more than `n + 1` are read."""
    if isinstance(values, str | bytes | Set | Mapping) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a sequence of {n}, not {brief(values)}")
    items = list(islice(values, n + 1))
    if len(items) != n:
        found = phrase("more") if len(items) > n else len(items)
        raise TrickbitError(
            phrase(
                counted("n", "{name} must have {n} items, but has {found}"),
                name=name,
                n=n,
                found=found,
            )
        )
    return items


def pair(value: object, name: str, most: int) -> tuple[int, int]:
    """Two integers from 0 to `most`."""
    first, second = (integer(n, name, 0, most) for n in exactly(value, 2, name))
    return first, second


def one_of(value: object, name: str, allowed: Collection[str]) -> str:
    """One of the allowed words, in whatever case it was typed."""
    if isinstance(value, str) and value.strip().lower() in allowed:
        return value.strip().lower()
    kind = TrickbitError if isinstance(value, str) else TypeError
    template = "{name} must be one of {allowed}; not {given}"
    raise kind(
        Message("not_one_of", template, name=name, allowed=", ".join(allowed), given=brief(value))
    )


def refuse_unknown(
    keys: Iterable[object], known: Collection[str], *, also: Iterable[str] = ()
) -> None:
    """Refuse the first key that is not known, and name the nearest among those and `also`."""
    for key in keys:
        if key not in known:
            import difflib

            # A key in the wrong table is nearest to its own name in the right one.
            by_name = {valid.rpartition(".")[2]: valid for valid in (*also, *known)}
            name = str(key)[:60].lower().rpartition(".")[2]
            (nearest,) = difflib.get_close_matches(name, by_name, n=1, cutoff=0)
            template = "unknown key {key}; the nearest valid key is '{nearest}'"
            raise TrickbitError(
                Message("unknown_key", template, key=brief(key), nearest=by_name[nearest])
            )


def format_version(
    found: object, newest: int, what: object, error: type[TrickbitError] = TrickbitError
) -> int:
    """The version of something stored, which this release must be able to read."""
    if type(found) is not int:
        template = "{what}: its version must be an integer, not {found}"
    elif not 1 <= found <= newest:
        template = "{what} has format version {found}, and this trickbit reads up to {newest}"
    else:
        return found
    named = what if isinstance(what, str) else str(what)
    raise error(Message("version", template, what=named, found=brief(found), newest=newest))
