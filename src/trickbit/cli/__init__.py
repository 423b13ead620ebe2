"""The `trickbit` command."""

import sys
from collections.abc import Sequence

__all__ = ["main"]

# A command's name, and its function as "module:function" in this package. Only the module of the
# command that is run gets imported. The help lists the commands in this order.
_COMMANDS = {
    "demo": "_demo:demo",
    "check": "kozel._check:check",
    "score": "_score:score",
    "deal": "_deal:deal",
    "odds": "kozel._odds:odds",
    "simulate": "_simulate:simulate",
    "info": "_info:info",
    "play": "_play:play",
    "replay": "_replay:replay",
    "solve": "_solve:solve",
    "bench": "_bench:bench",
    "advise": "kozel._advise:advise",
    "review": "_review:review",
    "arena": "_tournaments:arena",
    "dataset": "_tournaments:dataset",
    "serve": "_serve:serve",
}


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command, from `arguments` or else `sys.argv`, and exit with its code."""
    try:
        from trickbit.cli._frame import run

        run(_COMMANDS, sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        sys.exit(130)
