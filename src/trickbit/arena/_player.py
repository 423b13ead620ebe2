"""An entrant in the process where it plays: how its bots are made, and what they may not keep."""

import inspect
import os
import pkgutil
import signal
import sys
import threading
from contextlib import suppress
from functools import partial
from typing import Any

from trickbit import _games, bots
from trickbit._base import checks
from trickbit._base.errors import TrickbitError, located
from trickbit._game.rules import RulesBase
from trickbit.arena._entrant import OFFERED, TERMS, Entrant, Factory, is_built_in, name_of

# By a bot's name, the folder that its module changed to, since a module is run only once.
_IMPORTED_IN: dict[str, str | None] = {}


def _working_folder() -> str | None:
    with suppress(OSError):  # it may have been removed
        return os.getcwd()
    return None


class Surroundings:
    """Undoes a bot's changes to the process after each call of its code.

    Attributes:
        own_folder: The folder that the bot changed to, where it is again whenever it is called.
    """

    def __init__(self, own_folder: str | None) -> None:
        self.own_folder = own_folder
        self._folder = _working_folder()
        self._depth = sys.getrecursionlimit()

    def enter(self) -> None:
        self._streams = sys.stdin, sys.stdout, sys.stderr
        if self.own_folder:
            with suppress(OSError):
                os.chdir(self.own_folder)

    def leave(self) -> None:
        if sys.getrecursionlimit() < self._depth:
            sys.setrecursionlimit(self._depth)
        sys.stdin, sys.stdout, sys.stderr = self._streams
        self.own_folder = None
        if self._folder and (folder := _working_folder()) != self._folder:
            self.own_folder = folder
            os.chdir(self._folder)


class Player:
    """Makes one entrant's bots. A failure in the constructor is the run's, not the bot's."""

    def __init__(self, entrant: Entrant, rules: RulesBase) -> None:
        self.entrant = entrant
        self.is_built_in = is_built_in(entrant)
        name = name_of(entrant)
        self.surroundings = Surroundings(_IMPORTED_IN.get(name))
        self.surroundings.enter()
        try:
            self.factory = _factory(entrant.bot, rules.game)
        finally:
            self.surroundings.leave()
        _IMPORTED_IN[name] = self.surroundings.own_folder
        made = self.factory.func if isinstance(self.factory, partial) else self.factory
        self.takes_many = hasattr(made, "choose_many")
        self.is_shared = entrant.shared or self.takes_many
        self._shared_bot: Any = None
        with located(name):
            self._arguments = _arguments(self.factory, entrant, rules)

    def make(self, seed: int) -> Any:
        """A new bot, or the shared one."""
        if self._shared_bot is not None:
            return self._shared_bot
        seeded = {"seed": seed} if "seed" in self._arguments else {}
        bot = self.factory(**self._arguments | seeded)
        if self.is_shared:
            self._shared_bot = bot
            self.takes_many = hasattr(bot, "choose_many")
        return bot


def _arguments(factory: Factory, entrant: Entrant, rules: RulesBase) -> dict[str, Any]:
    """The keywords that the factory takes. The seed is still to be filled in."""
    options = dict(entrant.options or {})
    try:
        declared = inspect.signature(factory).parameters
    except ValueError:  # compiled code may have no signature
        return options
    takes_all = any(parameter.kind is parameter.VAR_KEYWORD for parameter in declared.values())
    if not takes_all:
        own = [] if is_built_in(entrant) else [key for key in declared if key not in OFFERED]
        checks.refuse_unknown(options, own, also=TERMS)

    def wanted(key: str, value: object) -> bool:
        if key not in declared:
            return takes_all and key != "rules"
        return value is not None or declared[key].default is inspect.Parameter.empty

    values = rules.game, rules, 0, entrant.think_ms, entrant.count
    offered = zip(OFFERED, values, strict=True)
    return {key: value for key, value in offered if wanted(key, value)} | options


def _factory(bot: str | Factory, game: str) -> Factory:
    if not isinstance(bot, str):
        return bot
    if ":" not in bot:
        return partial(bots.make, name=_games.named(game).bot_named(bot))
    on_ctrl_c = signal.getsignal(signal.SIGINT)
    try:
        found: Factory = pkgutil.resolve_name(bot)
    except (Exception, SystemExit) as error:
        if isinstance(error, ImportError) and bot.startswith("trickbit."):
            raise  # an extra is missing
        raise TrickbitError(f"cannot load the bot {bot!r}: {error!r}") from None
    finally:
        if on_ctrl_c is not None and threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, on_ctrl_c)
    if not callable(found):
        raise TrickbitError(f"{bot!r} must be a class or a function that makes a bot")
    return found
