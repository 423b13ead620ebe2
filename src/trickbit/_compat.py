"""Keeps open the pickles that name a private module which has since moved.

A pickle imports the package before it looks for a module of it, so a stand-in that is entered in
`sys.modules` here is always found.
"""

import sys
from importlib import import_module
from types import ModuleType, SimpleNamespace

# By a module that pickles name: the modules that hold its names now.
_MOVED = {
    "_match": ["_game.match", "_game.deals"],
    "_value": ["_game.value"],
    "_include": ["_base.include"],
    "_core.duel_match": ["_compat"],
    "kozel._trick": ["kozel"],
    "bots._advice": ["bots"],
    "duel._score": ["duel._rules_core"],
    "bots._duel": ["duel._bots"],
    "bots._kozel": ["kozel._bots"],
    "envs._episodes": ["_compat", "envs"],
}


class Episodes(SimpleNamespace):
    """An environment's checked options, as its first pickles held them."""

    def options(self) -> dict[str, object]:
        """The keywords that ask for the same."""
        if self.rules is None:
            return {}
        trump = "random" if len(self.trumps) > 1 else self.trumps[0]
        objective = "penalty" if self.by_penalty else "points"
        return {"rules": self.rules, "trump": trump, "bar": self.bar, "objective": objective}


def whole_deal(hands: object) -> object:
    """The check that a pickled Duel match names for its `deals`."""
    match = import_module("trickbit.duel").Match
    return match._checked_deal(match._Rules(), hands)


class _StandIn(ModuleType):
    def __getattr__(self, name: str) -> object:
        if not name.startswith("_"):  # tools ask every module for its __file__ and the like
            for place in _MOVED[self.__name__.removeprefix("trickbit.")]:
                if hasattr(module := import_module(f"trickbit.{place}"), name):
                    return getattr(module, name)
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")


def install() -> None:
    """Enters a stand-in for each module that has moved."""
    for module in _MOVED:
        sys.modules[f"trickbit.{module}"] = _StandIn(f"trickbit.{module}")
