"""Builds the application, and turns each way in which a command can fail into an exit code."""

import errno
import functools
import inspect
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from enum import IntEnum
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer

import trickbit
from trickbit._base.language import ENGLISH, said, speaking, speaks_english, tr
from trickbit._base.message import N_
from trickbit.cli import _language, _output, _usage
from trickbit.cli._options import add_options

_HELP = """A fast, exact engine for trick-taking card games.

Each command has its own --help.

Examples:
    trickbit demo
    trickbit check "AS 7S 8S 7H 8H 7D 8D 9D"
    trickbit score --game duel 9H KH
"""
_EXIT_CODES = N_(
    "Exit codes: 0 done, whatever the verdict; 1 could not finish; 2 bad input; "
    "3 an extra is not installed; 130 interrupted; 141 the output was closed."
)
# The extra that brings each optional package.
_EXTRAS = {
    "dask": "dask",
    "distributed": "dask",
    "fastapi": "serve",
    "gymnasium": "pettingzoo",
    "httptools": "serve",
    "matplotlib": "plot",
    "open_spiel": "openspiel",
    "pettingzoo": "pettingzoo",
    "platformdirs": "serve",
    "pydantic": "serve",
    "pyspiel": "openspiel",
    "starlette": "serve",
    "uvicorn": "serve",
}
_SYSTEM_ERRORS = {
    errno.EACCES: N_("Permission denied"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOENT: N_("No such file or directory"),
    errno.ENOSPC: N_("No space left on device"),
    errno.ENOTDIR: N_("Not a directory"),
}
_BAD_PATH = (FileNotFoundError, FileExistsError, IsADirectoryError, NotADirectoryError)


class Exit(IntEnum):
    """The exit codes. The last two are what a shell reports for SIGINT and SIGPIPE."""

    FAILED = 1
    BAD_INPUT = 2
    MISSING_EXTRA = 3
    INTERRUPTED = 130
    CLOSED_PIPE = 141


def run(commands: Mapping[str, str], arguments: Sequence[str]) -> None:
    """Runs the command that `arguments` name."""
    _output.prepare_streams()
    name = next((argument for argument in arguments[:3] if argument in commands), None)
    if name is not None and name == arguments[0]:
        commands = {name: commands[name]}
    language = _language.chosen(arguments) if name in (None, *_language.FOR_PLAYERS) else ENGLISH
    with _exit_codes(), speaking(language), _exit_codes():  # the first is for an unknown language
        group = typer.main.get_command(application(commands))
        words = list(arguments) or ["--help"]
        if speaks_english():
            group(words, prog_name="trickbit")
        else:
            _run_translated(group, words)


def _run_translated(group: Any, words: list[str]) -> NoReturn:
    _language.reword_help(group)
    try:
        sys.exit(group(words, prog_name="trickbit", standalone_mode=False))
    except _usage.UsageError as error:
        _usage.explain(error, group)
        sys.exit(Exit.BAD_INPUT)


def application(commands: Mapping[str, str]) -> typer.Typer:
    """The Typer application with these commands."""
    app = typer.Typer(
        add_completion=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    text, examples = _split_help(_HELP)
    app.callback(help=text, epilog=f"{examples}\n\n{tr(_EXIT_CODES)}")(_root)
    for name, target in commands.items():
        module, _, attribute = target.partition(":")
        function = getattr(import_module(f"trickbit.cli.{module}"), attribute)
        text, examples = _split_help(inspect.getdoc(function) or "")
        app.command(name, help=text, epilog=examples)(
            _guarded(function, name in _language.FOR_PLAYERS)
        )
    return app


def _split_help(docstring: str) -> tuple[str, str]:
    text, heading, examples = docstring.partition("Examples:\n")
    # Click leaves the lines of a paragraph alone if it starts with \b.
    return text, "\b\n" + tr("Examples:") + f"\n{examples.rstrip()}" if heading else ""


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"trickbit {trickbit.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
    lang: _language.Lang = None,
) -> None:
    pass


def _guarded(command: Callable[..., None], takes_lang: bool) -> Callable[..., None]:
    """Gives our exit codes precedence over Typer's, which differ between its versions.

    It also adds the option --lang, which `run` has already heeded.
    """

    @functools.wraps(command)
    def guarded(lang: str | None = None, **options: Any) -> None:
        with _exit_codes():
            command(**options)
            sys.stdout.flush()

    if takes_lang:
        add_options(guarded, {"lang": _language.Lang})
    return guarded


@contextmanager
def _exit_codes() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        _fail(Exit.INTERRUPTED, tr("interrupted"))
    except (trickbit.TimeLimitError, trickbit.MemoryLimitError, MemoryError) as error:
        _fail(Exit.FAILED, said(error) or tr("out of memory"))
    except trickbit.TrickbitError as error:
        _fail(Exit.FAILED if error.code == "storage" else Exit.BAD_INPUT, said(error))
    except ImportError as error:
        extra = _extra_for(error)
        if extra is None:
            raise
        _fail(
            Exit.MISSING_EXTRA,
            f"this needs the extra '{extra}'. In trickbit's source folder, run: "
            f'pip install ".[{extra}]"',
        )
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        invalid = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        if isinstance(error, BrokenPipeError) or invalid:
            _discard_output()
            sys.exit(Exit.CLOSED_PIPE)
        cause = error.strerror or str(error)
        if error.errno in _SYSTEM_ERRORS and not speaks_english():
            cause = tr(_SYSTEM_ERRORS[error.errno])
        if isinstance(error, FileExistsError) and os.path.isfile(error.filename or ""):
            cause = tr("a file of this name is in the way")
        _fail(
            Exit.BAD_INPUT if isinstance(error, _BAD_PATH) else Exit.FAILED,
            cause if error.filename is None else f"{error.filename}: {cause}",
        )


def _extra_for(error: BaseException | None) -> str | None:
    while isinstance(error, ImportError):
        if extra := _EXTRAS.get((error.name or "").partition(".")[0]):
            return extra
        error = error.__cause__ or error.__context__
    return None


def _discard_output() -> None:
    """Keeps the interpreter from failing again when it flushes stdout on its way out."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(code: Exit, message: str) -> NoReturn:
    try:
        sys.stdout.flush()
    except OSError:
        _discard_output()
    with suppress(OSError):
        _output.warn(message)
    sys.exit(code)
