"""A fast, exact engine for trick-taking card games."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from trickbit import _compat
from trickbit._base.errors import IllegalMove, MemoryLimitError, TimeLimitError, TrickbitError
from trickbit._base.include import get_include
from trickbit._base.suit import Suit
from trickbit._base.version import __version__ as __version__
from trickbit._core.cards import Card, Hand
from trickbit._core.job import simd

_compat.install()

__all__ = [
    "Card",
    "Hand",
    "IllegalMove",
    "MemoryLimitError",
    "Suit",
    "Table",
    "TimeLimitError",
    "TrickbitError",
    "arena",
    "arrays",
    "bots",
    "dataset",
    "duel",
    "envs",
    "events",
    "get_include",
    "host",
    "kozel",
    "piquet",
    "records",
    "simd",
    "translate",
    "tricks",
]

# These load on first use, so that importing the package costs almost nothing.
_LAZY = {
    "Table": "trickbit.host:Table",
    "arena": "trickbit.arena",
    "arrays": "trickbit.arrays",
    "bots": "trickbit.bots",
    "dataset": "trickbit.dataset",
    "duel": "trickbit.duel",
    "envs": "trickbit.envs",
    "events": "trickbit.events",
    "host": "trickbit.host",
    "kozel": "trickbit.kozel",
    "piquet": "trickbit.piquet",
    "records": "trickbit.records",
    "translate": "trickbit._translate:translate",
    "tricks": "trickbit.tricks",
}

if _TYPE_CHECKING:
    from trickbit import (
        arena,
        arrays,
        bots,
        dataset,
        duel,
        envs,
        events,
        host,
        kozel,
        piquet,
        records,
        tricks,
    )
    from trickbit._translate import translate
    from trickbit.host import Table
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'trickbit' has no attribute {name!r}")
        module, _, attribute = _LAZY[name].partition(":")
        found = _import_module(module)
        return getattr(found, attribute) if attribute else found

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LAZY})
