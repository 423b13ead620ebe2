"""Keeps open the pickles that name a private module which has since moved.

A pickle imports the package before it looks for a module of it, so a stand-in that is entered in
`sys.modules` here is always found.
"""

import sys
from importlib import import_module
from types import ModuleType

# By the module that a pickle names: where each of its names lives now.
_MOVED = {
    "_match": {"restore": "_game.match:restore", "Deals": "_game.match:Deals"},
    "_value": {"rebuild": "_game.value:rebuild"},
    "_core.duel_match": {"whole_deal": "duel._match_core:whole_deal"},
}


class _StandIn(ModuleType):
    def __getattr__(self, name: str) -> object:
        moved = _MOVED[self.__name__.removeprefix("trickbit.")]
        if name not in moved:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        module, _, attribute = moved[name].partition(":")
        return getattr(import_module(f"trickbit.{module}"), attribute)


def install() -> None:
    """Enters a stand-in for each module that has moved."""
    for module in _MOVED:
        sys.modules[f"trickbit.{module}"] = _StandIn(f"trickbit.{module}")
