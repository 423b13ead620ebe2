"""Finds a game's own part of a general command: `cli/<game>/_<command>.py`."""

import inspect
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from trickbit._base.errors import TrickbitError
from trickbit._base.message import phrase

# These have single deals and no match, and share one part. The last is described by --rules.
TRICK_GAMES = ("belote", "bridge", "euchre", "schafkopf", "skat", "sueca", "tricks")


def find(game: str, command: str, function: str) -> Callable[..., Any] | None:
    """A function of the game's part, if it has one."""
    package = f"trickbit.cli.{'tricks' if game in TRICK_GAMES else game}"
    if find_spec(package) is None or find_spec(f"{package}._{command}") is None:
        return None
    return getattr(import_module(f"{package}._{command}"), function, None)


def call(game: str, command: str, function: str, *arguments: object, **options: object) -> Any:
    """Calls it with the options that were given, and refuses any that it does not name."""
    given = {name: value for name, value in options.items() if value is not None}
    part = find(game, command, function)
    for name in given:
        if part is None or name not in inspect.signature(part).parameters:
            raise TrickbitError(
                phrase(
                    "--{option} does not apply to {game}",
                    option=name.replace("_", "-"),
                    game=game.title(),
                )
            )
    if part is None:
        raise TrickbitError(
            phrase("{command} is not available for {game}", command=command, game=game.title())
        )
    return part(*arguments, **given)
