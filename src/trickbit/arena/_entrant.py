"""A bot's entry in a tournament: how to make it, in whichever process it is to play."""

import dataclasses
import inspect
import pkgutil
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any

from trickbit import _games, bots
from trickbit._base import checks
from trickbit._base.checks import refuse_unknown
from trickbit._base.errors import TrickbitError
from trickbit._game.rules import RulesBase

Factory = Callable[..., bots.Bot]

_OPTIONS: dict[str, Callable[[str], object]] = {"label": str, "think_ms": float, "count": int}


@dataclass(frozen=True)
class Entrant:
    """A bot in a tournament.

    Attributes:
        bot: A built-in bot's name, `"module:factory"`, or the factory itself. A factory, often a
            class, is called for each seat of each game. It gets those of `game`, `rules`, `seed`,
            `think_ms` and `count` that it names as parameters.
        label: Its name in the results.
        think_ms: Its own budget of time for a move. Either budget replaces both of the arena's.
        count: Its own repeatable budget.
    """

    __module__ = "trickbit.arena"

    bot: str | Factory
    _: KW_ONLY
    label: str | None = None
    think_ms: float | None = None
    count: int | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.bot, str) and not callable(self.bot):
            raise TypeError(f"a bot is entered by name or factory, not as {checks.brief(self.bot)}")
        if not isinstance(self.label, str | None):
            raise TypeError(f"label must be text, not {checks.brief(self.label)}")
        if self.label is not None and not (0 < len(self.label) <= 100 and self.label.isprintable()):
            raise TrickbitError("a label must be 1 to 100 printable characters")
        if self.think_ms is not None:
            object.__setattr__(self, "think_ms", checks.positive(self.think_ms, "think_ms"))
        if self.think_ms == float("inf"):
            raise TrickbitError("think_ms must be finite")
        if self.count is not None:
            object.__setattr__(self, "count", checks.integer(self.count, "count", 1))


def enter(entry: object, think_ms: Any, count: Any) -> Entrant:
    """An entrant with its label and its budget settled."""
    if isinstance(entry, str):
        entrant = _parse(entry)
    else:
        entrant = entry if isinstance(entry, Entrant) else Entrant(entry)  # type: ignore[arg-type]
    own = {"think_ms": entrant.think_ms, "count": entrant.count}
    terms = [f"{key}={value:.15g}" for key, value in own.items() if value is not None]
    label = entrant.label or ",".join([name_of(entrant).rpartition(":")[2], *terms])[:100]
    shared = dataclasses.replace(entrant, label=label, think_ms=think_ms, count=count)
    return dataclasses.replace(entrant, label=label) if terms else shared


def name_of(entrant: Entrant) -> str:
    """The bot's name, the same in every process."""
    bot = entrant.bot
    if isinstance(bot, str):
        return bot
    named: Any = bot.func if isinstance(bot, partial) else bot
    named = named if hasattr(named, "__name__") else type(named)
    return f"{named.__module__}:{named.__name__}"


def maker(entrant: Entrant, rules: RulesBase) -> Callable[[int], bots.Bot]:
    """What makes this entrant's bot from a seed. A failure here is the run's, not the bot's."""
    factory = _factory(entrant.bot, rules.game)
    try:
        declared = inspect.signature(factory).parameters
    except ValueError:  # compiled code may have no signature
        return lambda seed: factory()
    takes_all = any(parameter.kind is parameter.VAR_KEYWORD for parameter in declared.values())

    def wanted(key: str, value: object) -> bool:
        if key not in declared:
            return takes_all and key != "rules"
        return value is not None or declared[key].default is inspect.Parameter.empty

    def make(seed: int) -> bots.Bot:
        offered: dict[str, object] = {"game": rules.game, "rules": rules, "seed": seed}
        offered |= {"think_ms": entrant.think_ms, "count": entrant.count}
        return factory(**{key: value for key, value in offered.items() if wanted(key, value)})

    return make


def _parse(text: str) -> Entrant:
    bot, *terms = (part.strip() for part in text.split(","))
    options: dict[str, Any] = {}
    for term in terms:
        key, _, value = (part.strip() for part in term.partition("="))
        key = key.replace("-", "_")
        refuse_unknown([key], _OPTIONS)
        try:
            options[key] = _OPTIONS[key](value)
        except ValueError:
            raise TrickbitError(f"{bot}: {key} cannot be {checks.brief(value)}") from None
    return Entrant(bot, **options)


def _factory(bot: str | Factory, game: str) -> Factory:
    if not isinstance(bot, str):
        return bot
    if ":" not in bot:
        return partial(bots.make, name=_games.named(game).bot_named(bot))
    try:
        found: Factory = pkgutil.resolve_name(bot)
    except (ImportError, AttributeError, ValueError, SyntaxError) as error:
        if isinstance(error, ImportError) and bot.startswith("trickbit."):
            raise  # an extra is missing
        raise TrickbitError(f"cannot load the bot {bot!r}: {error}") from None
    if not callable(found):
        raise TrickbitError(f"{bot!r} must be a class or a function that makes a bot")
    return found
