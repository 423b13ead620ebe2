"""`trickbit review`: a recorded game's costliest moves."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Annotated

import typer

from trickbit import _games, bots
from trickbit._base.blocks import headers
from trickbit._base.checks import integer
from trickbit._base.language import show, tr
from trickbit._base.message import N_
from trickbit._base.scene import shown
from trickbit._game.advice import with_error
from trickbit.cli._options import Count, Json, RecordFile, Seed, ThinkMs
from trickbit.cli._output import progress, say, say_json, say_table
from trickbit.cli._replay import read_record
from trickbit.records._sheet import names_in

_COSTS = {"penalties": N_("cost in penalties"), "points": N_("cost in points")}


def review(
    file: RecordFile,
    top: Annotated[
        int, typer.Option("--top", "-n", min=1, metavar="N", help="How many to list.")
    ] = 5,
    seats: Annotated[
        list[int] | None,
        typer.Option("--seat", metavar="N", help="Judge this seat only; may be repeated."),
    ] = None,
    think_ms: ThinkMs = None,
    count: Count = None,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """List a finished game's costliest moves.

    Each card is judged by what its player could know at the time, and not by how the deal ended.
    The match's score counts too.

    Examples:
        trickbit review match.json
        trickbit review match.json --seat 0 --top 10 --think-ms 100
    """
    record = read_record(file)
    for seat in seats or ():
        integer(seat, "--seat", 0, record.rules.seats - 1)
    with ExitStack() as stack:
        bars: list[Callable[[int], None]] = []

        def step(_: int, total: int) -> None:
            if not bars:
                bars.append(stack.enter_context(progress(tr("cards"), total)))
            bars[0](1)

        mistakes = bots.review(
            record, top=top, seats=seats, seed=seed, think_ms=think_ms, count=count, progress=step
        )
    unit = _games.named(record.game).unit
    if as_json:
        say_json({"unit": unit, "mistakes": mistakes})
    elif not mistakes:
        say(
            tr("No card was clearly worse than another.")
            if bars
            else tr("There is no card to judge.")
        )
    else:
        names = names_in(record)
        say_table(
            [
                *headers(">deal | >trick | who | table | played | better"),
                ">" + tr(_COSTS.get(unit, N_("cost"))),
                *headers("hand"),
            ],
            [
                [
                    mistake.deal,
                    mistake.trick or "",
                    names[mistake.seat],
                    _table(mistake),
                    show(mistake.played),
                    show(mistake.best),
                    with_error(mistake.loss, mistake.error),
                    show(mistake.view.hand),
                ]
                for mistake in mistakes
            ],
        )


def _table(mistake: bots.Mistake) -> str:
    if not mistake.trick:
        return tr("(exchange)")
    return shown(mistake.view.trick) or tr("(lead)")
