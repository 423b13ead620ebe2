"""Options that several commands share."""

import dataclasses
import functools
import inspect
import re
from collections.abc import Callable, Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from trickbit import Suit, TrickbitError, duel, kozel
from trickbit._base.checks import brief, integer, one_of, refuse_unknown
from trickbit._base.errors import located
from trickbit._base.suit import as_suit
from trickbit.kozel._rules import PRESETS


class Game(StrEnum):
    """The games."""

    KOZEL = "kozel"
    DUEL = "duel"


def _checked_seed(seed: int | None) -> int | None:
    return None if seed is None else integer(seed, "--seed")


GameArgument = Annotated[Game, typer.Argument(case_sensitive=False, help="The game.")]
GameOption = Annotated[Game, typer.Option("--game", "-g", case_sensitive=False, help="The game.")]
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
Trump = Annotated[
    str | None,
    typer.Option(
        "--trump",
        "-t",
        metavar="SUIT",
        help="The trump suit: C, S, H or D. By default the rules' fixed trump, or else clubs.",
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


def with_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Replaces a command's parameter `rules` by --preset, --rules, --redeal and --set.

    The rules are Kozel's, unless the command has a parameter `game`.
    """

    @functools.wraps(command)
    def wrapped(**options: Any) -> None:
        given = {name: options.pop(name) for name in _RULES_OPTIONS}
        command(rules=rules_of(options.get("game", Game.KOZEL), **given), **options)

    keyword = inspect.Parameter.KEYWORD_ONLY
    parameters = [
        parameter.replace(kind=keyword)
        for parameter in inspect.signature(command, eval_str=True).parameters.values()
        if parameter.name != "rules"
    ]
    parameters += [
        inspect.Parameter(name, keyword, default=None, annotation=annotation)
        for name, annotation in _RULES_OPTIONS.items()
    ]
    wrapped.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapped.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapped


def rules_of(
    game: str,
    preset: str | None = None,
    rules_file: Path | None = None,
    redeal: str | None = None,
    changes: Iterable[str] | None = None,
) -> Any:
    """The rules of `game` that the options describe."""
    if preset is not None and rules_file is not None:
        raise TrickbitError("give --preset or --rules, not both; the file may name a preset")
    if game == Game.DUEL and (preset is not None or redeal is not None):
        raise TrickbitError("--preset and --redeal are for Kozel, and the game is Duel")
    kind: Any = duel.Rules if game == Game.DUEL else kozel.Rules
    if rules_file is not None:
        rules = kind.load(rules_file)
    else:
        rules = kind() if preset is None else kind.preset(preset)
    settings = _settings("--set", rules, changes or ())
    if redeal is not None:
        settings["redeal"] = _policy(rules.redeal, redeal)
    return _replace("rules", rules, settings)


def trump_of(rules: kozel.Rules | duel.Rules, trump: str | None) -> Suit:
    """The suit of --trump; without it the rules' fixed trump, or else clubs."""
    if trump is None:
        return Suit.__members__.get(getattr(rules, "trump", "").upper(), Suit.CLUBS)
    if not isinstance(rules, kozel.Rules):
        raise TrickbitError("--trump is for Kozel; Duel has no trumps")
    return as_suit(trump)


def _policy(base: kozel.Redeal | None, text: str) -> kozel.Redeal | None:
    if "=" not in text:
        name = one_of(text, "--redeal, without KEY=VALUE,", ["none", *PRESETS])
        return None if name == "none" else PRESETS[name].redeal
    base = base or kozel.Redeal()
    policy: kozel.Redeal = _replace("--redeal", base, _settings("--redeal", base, text.split(",")))
    return policy


def _settings(option: str, target: Any, pairs: Iterable[str]) -> dict[str, object]:
    defaults = {field.name: getattr(target, field.name) for field in dataclasses.fields(target)}
    settings: dict[str, object] = {}
    for pair in pairs:
        key, equals, text = (part.strip() for part in pair.partition("="))
        key = key.replace("-", "_")
        if not equals:
            raise TrickbitError(f"{option} takes KEY=VALUE, not {brief(pair)}")
        with located(option):
            refuse_unknown([key], defaults)
        if text.lower() == "none":
            settings[key] = None
        elif re.fullmatch(r"-?[0-9]{1,20}", text) and not isinstance(defaults[key], str):
            settings[key] = int(text)
        else:
            settings[key] = _WORDS.get(text.lower(), text)
    return settings


def _replace(option: str, target: Any, settings: dict[str, object]) -> Any:
    try:
        return dataclasses.replace(target, **settings)
    except (TrickbitError, TypeError) as error:
        raise TrickbitError(f"{option}: {error}") from None
