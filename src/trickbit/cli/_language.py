"""The language of the commands that players use, and of their help."""

import locale
import os
import sys
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Annotated, Any

import typer

from trickbit._base.language import ENGLISH, LANGUAGES, best_of, speaking, translated
from trickbit._base.message import N_

FOR_PLAYERS = (
    "demo",
    "check",
    "score",
    "deal",
    "odds",
    "play",
    "replay",
    "advise",
    "review",
    "serve",
)

Lang = Annotated[
    str | None,
    typer.Option(
        "--lang", metavar="|".join(LANGUAGES), help="The language; by default the system's."
    ),
]

# What Typer itself writes on a page of help.
_USAGE = N_("Usage:")
_HEADINGS = N_("Arguments"), N_("Options"), N_("Commands")
_IN_ROWS = N_("Show this message and exit."), N_("[default:"), N_("[required]")


def chosen(arguments: Sequence[str]) -> str:
    """The language of --lang, or else the system's. Help needs it before Typer parses anything."""
    given = None
    options = takewhile(lambda argument: argument != "--", arguments)
    for option in options:
        if option == "--lang":
            given = next(options, None)
        elif option.startswith("--lang="):
            given = option.removeprefix("--lang=")
    return _of_the_system() if given is None else given


def _of_the_system() -> str:
    """The locale's language, as GNU programs find it, if the output's encoding has its letters."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not name and sys.platform == "win32":  # such as "Russian_Russia"
        name = locale.normalize((locale.getlocale()[0] or "").partition("_")[0].lower())
    if name in ("C", "POSIX"):
        return ENGLISH
    language = best_of([*os.environ.get("LANGUAGE", "").split(":"), name]) or ENGLISH
    try:
        with speaking(language):
            translated(_USAGE).encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return ENGLISH
    return language


def reword_help(group: Any, reword: Callable[[str], str] = translated) -> None:
    """Passes each paragraph of the players' help through `reword`, and each command's summary."""

    def paragraphs(text: str | None) -> list[str]:
        return [" ".join(part.split()) for part in (text or "").strip().split("\n\n")]

    for name, command in {"": group, **group.commands}.items():
        if command is not group and name not in FOR_PLAYERS:
            command.short_help = reword(paragraphs(command.help)[0])
            continue
        command.help = "\n\n".join(map(reword, paragraphs(command.help)))
        command.short_help = command.help.partition("\n")[0]
        command.context_class = _with_own_words(command.context_class)
        for parameter in command.params:
            parameter.help = parameter.help and reword(parameter.help)


def _with_own_words(context: Any) -> type:
    """A class of contexts whose help has Typer's own words translated."""

    class Formatter(context.formatter_class):  # type: ignore[misc]
        def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
            super().write_usage(prog, args, f"{translated(_USAGE)} ")

        def write_heading(self, heading: str) -> None:
            super().write_heading(translated(heading))

        def write_dl(self, rows: Sequence[tuple[str, str]], *more: int) -> None:
            for words in _IN_ROWS:
                rows = [(term, text.replace(words, translated(words))) for term, text in rows]
            super().write_dl(rows, *more)

    return type("Context", (context,), {"formatter_class": Formatter})
