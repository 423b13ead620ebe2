"""Options that several commands share."""

import dataclasses
import functools
import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from trickbit import _games
from trickbit._base.checks import brief, integer, one_of, refuse_unknown
from trickbit._base.errors import TrickbitError, as_data
from trickbit._base.message import phrase
from trickbit._game.rules import RulesBase
from trickbit.cli import _parts

USUAL_GAME = next(iter(_games.GAMES))
_GAME_HELP = f"The game: {', '.join(_games.GAMES)}."


class Objective(StrEnum):
    """What a solver plays for."""

    POINTS = "points"
    PENALTY = "penalty"


def checked_game(name: str | None) -> str | None:
    """The callback of an option that names a game."""
    return None if name is None else _games.named(name).name


def _games_of_deals() -> tuple[str, ...]:
    return (*_games.GAMES, *_parts.TRICK_GAMES)


def checked_game_of_deals(name: str | None) -> str | None:
    """As `checked_game`, for a command that needs single deals only."""
    return None if name is None else one_of(name, "game", _games_of_deals())


def _checked_seed(seed: int | None) -> int | None:
    return None if seed is None else integer(seed, "--seed")


GameArgument = Annotated[str, typer.Argument(callback=checked_game, help=_GAME_HELP)]
DealGameArgument = Annotated[
    str,
    typer.Argument(
        callback=checked_game_of_deals, help=f"The game: {', '.join(_games_of_deals())}."
    ),
]
Declarer = Annotated[
    int | None, typer.Option(metavar="SEAT", help="Skat and Schafkopf: the seat that plays alone.")
]
GameOption = Annotated[
    str, typer.Option("--game", "-g", callback=checked_game, metavar="GAME", help=_GAME_HELP)
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Seed = Annotated[
    int | None,
    typer.Option("--seed", callback=_checked_seed, metavar="N", help="Makes the run repeatable."),
]
Workers = Annotated[
    int, typer.Option("--workers", "-j", metavar="N", help="How many cores to use; -1 is all.")
]
TimeLimit = Annotated[
    float | None, typer.Option("--time-limit", metavar="SECONDS", help="Give up after this long.")
]
ThinkMs = Annotated[
    float | None,
    typer.Option("--think-ms", min=0.001, metavar="MS", help="The time to spend on a position."),
]
Count = Annotated[
    int | None,
    typer.Option(
        "--count", min=1, metavar="N", help="The work for a position, for repeatable runs."
    ),
]
RecordFile = Annotated[
    Path, typer.Argument(metavar="RECORD", help="A JSON record, or - for stdin.")
]
Trump = Annotated[
    str | None,
    typer.Option(
        "--trump",
        "-t",
        metavar="SUIT",
        help="The trump suit: C, S, H or D, or NT where a game may have none. "
        "In Kozel it is by default the rules' fixed trump, or else clubs.",
    ),
]

_RULES_OPTIONS = {
    "preset": Annotated[
        str | None,
        typer.Option(
            "--preset", "-p", metavar="NAME", help="Kozel: default, clubs32, shoha32 or tula."
        ),
    ],
    "rules_file": Annotated[
        Path | None, typer.Option("--rules", metavar="FILE", help="Rules from a TOML file.")
    ],
    "redeal": Annotated[
        str | None,
        typer.Option(
            "--redeal",
            metavar="POLICY",
            help="Kozel's re-deal policy: none, a preset's name, or changes such as "
            "min_points=12,count_trump_suit=false.",
        ),
    ],
    "changes": Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Change one rule; may be repeated."),
    ],
}
_WORDS = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


def _given_game(options: dict[str, Any]) -> str:
    return str(options.get("game", USUAL_GAME))


def with_rules(
    command: Callable[..., None], game_of: Callable[[dict[str, Any]], str] = _given_game
) -> Callable[..., None]:
    """Replaces a command's parameter `rules` by --preset, --rules, --redeal and --set.

    `game_of` finds the game in the command's options.
    """

    @functools.wraps(command)
    def wrapped(**options: Any) -> None:
        given = {name: options.pop(name) for name in _RULES_OPTIONS}
        game = game_of(options)
        if game in _parts.TRICK_GAMES:
            command(rules=_parts.call(game, "rules", "family", game, **given), **options)
        else:
            command(rules=rules_of(game, **given), **options)

    add_options(wrapped, _RULES_OPTIONS, without="rules")
    return wrapped


def add_options(
    command: Callable[..., None], options: Mapping[str, Any], without: str = ""
) -> None:
    """Shows Typer more options in the signature of a wrapper, which takes them as keywords."""
    keyword = inspect.Parameter.KEYWORD_ONLY
    parameters = [
        parameter.replace(kind=keyword)
        for parameter in inspect.signature(command, eval_str=True).parameters.values()
        if parameter.name != without
    ]
    parameters += [
        inspect.Parameter(name, keyword, default=None, annotation=annotation)
        for name, annotation in options.items()
    ]
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}


def rules_of(
    game: str,
    preset: str | None = None,
    rules_file: Path | None = None,
    redeal: str | None = None,
    changes: Iterable[str] | None = None,
) -> RulesBase:
    """The rules of `game` that the options describe."""
    if preset is not None and rules_file is not None:
        raise TrickbitError(
            phrase("give --preset or --rules, not both; the file may name a preset")
        )
    kind = _games.named(game).Rules
    rules = kind() if rules_file is None else kind.load(rules_file)
    if preset is not None:
        rules = _parts.call(game, "rules", "of_preset", preset=preset)
    settings = settings_of("--set", rules, changes or ())
    if redeal is not None:
        settings |= _parts.call(game, "rules", "of_redeal", rules, redeal=redeal)
    with as_data(phrase("rules")):
        return rules.replace(**settings)


def settings_of(option: str, target: Any, pairs: Iterable[str]) -> dict[str, object]:
    """The fields of the dataclass `target` that KEY=VALUE pairs set."""
    defaults = {field.name: getattr(target, field.name) for field in dataclasses.fields(target)}
    return settings_among(option, defaults, pairs)


def settings_among(
    option: str, defaults: Mapping[str, object], pairs: Iterable[str]
) -> dict[str, object]:
    """The keys of `defaults` that KEY=VALUE pairs set."""
    settings: dict[str, object] = {}
    for pair in pairs:
        key, equals, text = (part.strip() for part in pair.partition("="))
        key = key.replace("-", "_")
        if not equals:
            raise TrickbitError(
                phrase("{option} takes KEY=VALUE, not {given}", option=option, given=brief(pair))
            )
        with as_data(option):
            refuse_unknown([key], defaults)
        if text.lower() == "none":
            settings[key] = None
        elif re.fullmatch(r"-?[0-9]{1,20}", text) and not isinstance(defaults[key], str):
            settings[key] = int(text)
        else:
            settings[key] = _WORDS.get(text.lower(), text)
    return settings
