"""A bot's entry in a tournament."""

import dataclasses
import json
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any, TypeAlias

from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit._base.once import made_once

Factory: TypeAlias = Callable[..., Any]

OFFERED = "game", "rules", "seed", "think_ms", "count"  # what the arena gives to a factory
_FLAGS = {"true": True, "false": False}
_TERMS: dict[str, Callable[[str], object]] = {
    "label": str,
    "think_ms": float,
    "count": int,
    "partner": str,
    "shared": lambda text: _FLAGS[text.lower()],
}
TERMS = tuple(_TERMS)


@made_once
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
        options: More keywords for the factory, such as the path of a checkpoint.
        shared: Build the bot once in each worker, for all its seats and games. That is always so
            for a class with `choose_many(views)`.
        partner: Another bot for the other seat of its team. They change seats from pair to pair.
    """

    __module__ = "trickbit.arena"

    bot: str | Factory
    _: KW_ONLY
    label: str | None = None
    think_ms: float | None = None
    count: int | None = None
    options: Mapping[str, Any] | None = field(default=None, hash=False)
    shared: bool = False
    partner: "str | Factory | Entrant | None" = None

    def __post_init__(self) -> None:
        if not isinstance(self.bot, str) and not callable(self.bot):
            raise TypeError(f"a bot is entered by name or factory, not as {checks.brief(self.bot)}")
        if self.label is not None:
            check_label(self.label)
        if self.think_ms is not None:
            object.__setattr__(self, "think_ms", checks.positive(self.think_ms, "think_ms"))
        if self.think_ms == float("inf"):
            raise TrickbitError("think_ms must be finite")
        if self.count is not None:
            object.__setattr__(self, "count", checks.integer(self.count, "count", 1))
        if self.options is not None:
            object.__setattr__(self, "options", _checked_options(self.options))
        object.__setattr__(self, "shared", checks.flag(self.shared, "shared"))
        if self.partner is not None and _as_entrant(self.partner).partner is not None:
            raise TrickbitError("a partner cannot have a partner of its own")


def check_label(label: object) -> None:
    """Refuses what a table or a terminal could not show as it is."""
    if not isinstance(label, str):
        raise TypeError(f"label must be text, not {checks.brief(label)}")
    if not (0 < len(label) <= 100 and label.isprintable()):
        raise TrickbitError("a label must be 1 to 100 printable characters")


def enter(entry: object, think_ms: Any, count: Any) -> Entrant:
    """An entrant with its label, its budget and its partner settled."""
    entrant = _as_entrant(entry)
    partner = None if entrant.partner is None else enter(entrant.partner, think_ms, count)
    own = {"think_ms": entrant.think_ms, "count": entrant.count}
    budgets = [f"{key}={value:.15g}" for key, value in own.items() if value is not None]
    options = [f"{key}={_shown(value)}" for key, value in (entrant.options or {}).items()]
    label = ",".join([name_of(entrant).rpartition(":")[2], *budgets, *options])
    if partner:
        label += f" with {partner.label}"
    settled = dataclasses.replace(entrant, label=entrant.label or label[:100], partner=partner)
    common = dataclasses.replace(settled, think_ms=think_ms, count=count)
    return settled if budgets else common


def team_of(entrant: Entrant) -> list[Entrant]:
    """A settled entrant, and its partner if it has one."""
    return [entrant, entrant.partner] if isinstance(entrant.partner, Entrant) else [entrant]


def is_built_in(entrant: Entrant) -> bool:
    return isinstance(entrant.bot, str) and ":" not in entrant.bot


def name_of(entrant: Entrant) -> str:
    """The bot's name, the same in every process."""
    bot = entrant.bot
    if isinstance(bot, str):
        return bot
    named: Any = bot.func if isinstance(bot, partial) else bot
    named = named if hasattr(named, "__name__") else type(named)
    return f"{named.__module__}:{named.__name__}"


def to_json(entrant: Entrant) -> dict[str, Any]:
    """A settled entrant, as results describe it."""
    described: dict[str, Any] = {
        "label": entrant.label,
        "bot": name_of(entrant),
        "think_ms": entrant.think_ms,
        "count": entrant.count,
    }
    if entrant.options:
        described["options"] = {key: _shown(value) for key, value in entrant.options.items()}
    if entrant.shared:
        described["shared"] = True
    if isinstance(entrant.partner, Entrant):
        described["partner"] = to_json(entrant.partner)
    return described


def _shown(value: object) -> str:
    """An option as text that is the same in every run, which an object's address is not."""
    is_plain = isinstance(value, str | int | float | None) or hasattr(value, "__fspath__")
    text = str(value) if is_plain else f"<{type(value).__name__}>"
    return text if text.isprintable() else ascii(text)


def _checked_options(options: object) -> dict[str, Any]:
    if not isinstance(options, Mapping) or not all(isinstance(key, str) for key in options):
        raise TypeError(f"options must map names to values, not {checks.brief(options)}")
    for key in options:
        if key in OFFERED:
            raise TrickbitError(f"the arena gives a bot its {key}, so that cannot be an option")
    return dict(options)


def _as_entrant(entry: Any) -> Entrant:
    if isinstance(entry, str):
        return _parse(entry)
    return entry if isinstance(entry, Entrant) else Entrant(entry)


def _parse(text: str) -> Entrant:
    bot, *terms = (part.strip() for part in text.split(","))
    given: dict[str, Any] = {}
    for term in terms:
        key, is_set, value = (part.strip() for part in term.partition("="))
        key = key.replace("-", "_")
        if key in given or not is_set:
            raise TrickbitError(f"{bot}: give {checks.brief(key)} once, as NAME=VALUE")
        try:
            given[key] = _TERMS.get(key, _option)(value)
        except (ValueError, KeyError):
            raise TrickbitError(f"{bot}: {key} cannot be {checks.brief(value)}") from None
    options = {key: given.pop(key) for key in list(given) if key not in _TERMS}
    return Entrant(bot, options=options or None, **given)


def _option(text: str) -> object:
    """A number, true or false, text in double quotes, or else the text as it is."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return _FLAGS.get(text.lower(), text)
