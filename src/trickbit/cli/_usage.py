"""Mistakes in a command line, worded anew for a player, since Typer has no translations."""

import sys
from typing import Any

import typer

from trickbit._base.language import tr
from trickbit.cli import _output

# Typer does not export this class, which is Click's in some of its versions and its own in others.
UsageError: Any = typer.BadParameter.__base__


def explain(error: Any, group: Any) -> None:
    """Says on stderr what is wrong, with the part of the help that puts it right."""
    context = error.ctx
    _output.warn(_mistake(error, group))
    if context is None:
        return
    formatter = context.make_formatter()
    parameter = getattr(error, "param", None)
    if row := parameter and parameter.get_help_record(context):
        with formatter.indentation():
            formatter.write_dl([row])
    else:
        context.command.format_usage(context, formatter)
    formatter.write_text(tr("For help, run: {command} --help", command=context.command_path))
    print(formatter.getvalue(), end="", file=sys.stderr)


def _mistake(error: Any, group: Any) -> str:
    kind = type(error).__name__
    if kind == "NoSuchOption":
        template = "there is no option {option}"
        if error.possibilities:
            template = "there is no option {option}; the nearest is {nearest}"
        nearest = next(iter(error.possibilities or ()), None)
        return tr(template, option=error.option_name, nearest=nearest)
    if kind == "BadOptionUsage":
        template = "{option} needs a value"
        if _is_flag(error.option_name, group):
            template = "{option} takes no value"
        return tr(template, option=error.option_name)
    if kind == "MissingParameter":
        return tr("an argument is missing")
    if kind == "BadParameter":
        return tr("{option} cannot have this value", option=error.param.opts[0])
    if error.ctx.command is group:
        return tr("name one of the commands: {commands}", commands=", ".join(group.commands))
    return tr("there are too many arguments; put a value with spaces in quotes")


def _is_flag(option: str, group: Any) -> bool:
    """The parser's error does not say which command it read, but an option is the same in all."""
    commands = (group, *group.commands.values())
    parameters = (parameter for command in commands for parameter in command.params)
    return not any(option in each.opts and not each.is_flag for each in parameters)
