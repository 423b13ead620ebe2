"""The commands that can run for hours, on local processes or on a Dask cluster."""

import logging
import os
import re
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from trickbit import TrickbitError, _games
from trickbit._base import checks
from trickbit._base.checks import MAX_WORD
from trickbit.cli._options import GameArgument, Json, Objective, Trump, Workers, with_rules
from trickbit.cli._output import progress, say, say_json, say_table, warn

if TYPE_CHECKING:
    from trickbit.arena import Results

Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Run on this Dask cluster. Needs the extra 'dask'."),
]
Seed = Annotated[int, typer.Option(min=0, max=MAX_WORD, metavar="N", help="Fixes the deals.")]


class Unit(StrEnum):
    MATCH = "match"
    DEAL = "deal"


@with_rules
def arena(
    game: GameArgument,
    bots: Annotated[list[str], typer.Argument(help="Two or more bots.", show_default=False)],
    rules: Any,
    pairs: Annotated[
        int, typer.Option("--pairs", "-n", metavar="N", help="Pairs of games for each pairing.")
    ] = 100,
    unit: Annotated[Unit, typer.Option(help="What one game is.")] = Unit.MATCH,
    think_ms: Annotated[
        float | None, typer.Option(metavar="MS", help="Time for a move; 20 if no budget is given.")
    ] = None,
    count: Annotated[
        int | None, typer.Option(metavar="N", help="A budget that makes the run repeatable.")
    ] = None,
    move_limit: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS",
            help="A bot of your own forfeits after this long. By default it is a minute more than "
            "ten times its time for a move.",
        ),
    ] = None,
    seed: Seed = 0,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="FILE", help="Write or replace a .csv or .json file."),
    ] = None,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save a .png, .svg or .pdf. Needs the extra 'plot'."),
    ] = None,
    journal: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep each finished pair here, to resume.")
    ] = None,
    workers: Workers = -1,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Play a tournament between bots, on duplicate deals.

    A bot is random, rules, search, solver (Kozel), or module:factory for one of your own. Its own
    options follow commas: think_ms, count, label, partner, shared, and any that its factory takes.
    A bot that raises, hangs or plays illegally forfeits the game. What it prints goes to stderr.

    With --out or --journal, an interrupted run resumes when the command is given again.

    Examples:
        trickbit arena kozel rules random
        trickbit arena duel search,count=2000 rules random -n 5 --unit deal -o results.csv
    """
    from trickbit.arena import arena as run
    from trickbit.arena._results import check_suffix
    from trickbit.arena._workers import Processes

    # Whatever would fail at the end fails now, before the hours of play.
    if out is not None:
        check_suffix(out)
    if plot is not None:
        import_module("trickbit.arena._plot")
        if plot.suffix.lower() not in (".png", ".svg", ".pdf"):
            raise TrickbitError(f"{plot}: a plot is saved as .png, .svg or .pdf")
    for path in filter(None, (out, plot)):
        if path.is_dir() or not path.parent.is_dir():
            raise TrickbitError(f"{path} must be a file in a folder that exists")
    if out and journal and out.resolve() == journal.resolve():
        raise TrickbitError("--out and --journal must be different files")
    kept = journal or (out and out.with_name(f"{out.name}.journal"))
    sys.path.append(str(Path.cwd()))  # where module:factory is expected

    with ExitStack() as stack:
        stack.enter_context(_stdout_on_stderr())
        executor, report = stack.enter_context(_running("pairs", scheduler, kept))
        if executor is None and any(":" in bot for bot in bots):
            # Even with one worker, a user's bot is kept out of this process.
            executor = stack.enter_context(Processes(checks.workers(workers)))
        results = run(
            rules,
            bots,
            pairs,
            seed=seed,
            think_ms=think_ms,
            count=count,
            unit=unit.value,
            move_limit=move_limit,
            executor=executor,
            workers=workers,
            journal=kept,
            progress=report,
        )
    if out is not None:
        results.save(out)
    if plot is not None:
        results.plot(plot)
    if kept and not journal:
        kept.unlink()
    if as_json:
        say_json(results.to_json())
    else:
        _say_results(results)
        for path in filter(None, (out, plot)):
            say(f"Wrote {path}.", "dim")


@with_rules
def dataset(
    game: GameArgument,
    rules: Any,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FOLDER", help="Where to write.")],
    n: Annotated[int, typer.Option("-n", metavar="N", help="How many deals.")] = 10_000,
    shard_size: Annotated[int, typer.Option(metavar="N", help="Deals in a file.")] = 1000,
    all_moves: Annotated[bool, typer.Option("--all-moves", help="Value every card too.")] = False,
    cards: Annotated[
        int | None, typer.Option(metavar="N", help="Duel: cards in a hand; 10 by default.")
    ] = None,
    objective: Annotated[Objective, typer.Option(help="Kozel: what to value.")] = Objective.POINTS,
    barred: Annotated[
        list[int] | None,
        typer.Option(metavar="TEAM", help="Kozel: a team barred from trump leads."),
    ] = None,
    trump: Trump = None,
    played: Annotated[
        str, typer.Option(metavar="N[-M]", help="Solve after so many cards have been played.")
    ] = "0",
    bot: Annotated[str, typer.Option(metavar="NAME", help="Who plays those cards.")] = "random",
    seed: Seed = 0,
    workers: Workers = -1,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Write solved deals in shards that NumPy reads.

    Seat 0 leads each deal. An interrupted run resumes when the command is given again, and a
    larger -n adds to a finished one.

    Examples:
        trickbit dataset kozel -n 200 --shard-size 100 -o kozel-deals
        trickbit dataset duel -n 100 --cards 6 --all-moves -o duel-endings
    """
    from trickbit.dataset import dataset as run

    with _running("deals", scheduler, out) as (executor, report):
        paths = run(
            rules,
            out,
            n,
            seed=seed,
            shard_size=shard_size,
            all_moves=all_moves,
            trump=trump,
            objective=objective.value,
            barred_teams=barred or (),
            cards=cards,
            played=_span(played),
            bot=bot,
            executor=executor,
            workers=workers,
            progress=report,
        )
    if as_json:
        say_json({"deals": n, "shards": paths})
    else:
        say(f"{out} holds {n:,} solved deals in {len(paths):,} shard{'s' * (len(paths) > 1)}.")


def _span(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", text.strip())):
        raise TrickbitError(f"--played takes a number, or two as in 8-24, not {checks.brief(text)}")
    return int(found[1]), int(found[2] or found[1])


@contextmanager
def _stdout_on_stderr() -> Iterator[None]:
    """Keeps stdout for the results, from compiled code and from new processes too."""
    sys.stdout.flush()
    with ExitStack() as stack:
        with suppress(OSError):  # either may be closed
            saved = os.dup(1)
            stack.callback(os.close, saved)
            os.dup2(2, 1)
            stack.callback(os.dup2, saved, 1)
        stack.callback(sys.stdout.flush)
        stack.enter_context(redirect_stdout(sys.stderr))
        yield


@contextmanager
def _running(
    things: str, scheduler: str | None, kept: Path | None
) -> Iterator[tuple[Executor | None, Callable[[int, int], None]]]:
    """The executor, and a callback that draws the progress bar."""
    advance, shown = None, 0

    def report(done: int, total: int) -> None:
        nonlocal advance, shown
        if advance is None:
            if done:
                warn(f"resuming from {kept}: {done:,} of {total:,} {things} are done")
            advance = stack.enter_context(progress(things, total))
        advance(done - shown)
        shown = done

    try:
        with ExitStack() as stack:
            yield None if scheduler is None else stack.enter_context(_cluster(scheduler)), report
    except (KeyboardInterrupt, ChildProcessError) as error:
        if not (kept and shown):
            raise
        remedy = f"{kept} keeps {shown:,} {things}; give the same command to resume"
        if isinstance(error, ChildProcessError):
            raise ChildProcessError(f"{error}. {remedy}") from None
        warn(remedy)
        raise


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    distributed = import_module("distributed")
    try:
        distributed.comm.get_address_host_port(address)
    except (ValueError, NotImplementedError) as error:
        raise TrickbitError(f"--scheduler takes tcp://HOST:PORT: {error}") from None
    with ExitStack() as stack:
        # Dask logs a traceback for every attempt to reach a scheduler that is gone.
        stack.callback(logging.disable, logging.root.manager.disable)
        logging.disable(logging.CRITICAL)
        try:
            client = distributed.Client(address, timeout=10, set_as_default=False)
        except OSError:
            raise ChildProcessError(f"no Dask scheduler answers at {address}") from None
        stack.enter_context(client)
        try:
            if not client.nthreads():
                warn(f"waiting for a worker to join {address}")
            yield client.get_executor(pure=False)
        except distributed.KilledWorker as error:
            raise ChildProcessError(str(error)) from None
        except Exception:  # which one depends on what the client was doing just then
            if client.status == "running" and not client.scheduler_comm.closed():
                raise
            raise ChildProcessError(f"lost the Dask scheduler at {address}") from None


def _say_results(results: "Results") -> None:
    from trickbit.arena._results import forfeit_lines, margin_text

    rows, has_draws = [], any(game.score == 0.5 for game in results.games)
    pairings = results.pairings
    pays = any(p.payout is not None for p in pairings)
    for p in pairings:
        tally = "-".join(map(str, (p.wins, p.losses, p.draws)[: 3 if has_draws else 2]))
        share = f"{p.share:.1%}", f"{100 * p.low:.1f}-{p.high:.1%}"
        payout = ["" if p.payout is None else f"{p.payout:+.1f}"] if pays else []
        rows.append(
            (p.a, p.b, tally, *share, margin_text(p), *payout, "/".join(map(_ms, p.ms_per_move)))
        )
    tally = ">W-L-D" if has_draws else ">W-L"
    figures = [">share", ">95% interval", ">margin", *[">payout"] * pays, ">ms/move"]
    say_table(["bot", "against", tally, *figures], rows)
    margin = _games.named(results.settings["game"]).margin
    say(f"\nThe margin is {margin}, per {results.settings['unit']}.", "dim")
    for line in forfeit_lines(results.games):
        say(line, "yellow")


def _ms(value: float) -> str:
    return f"{value:.0f}" if value >= 10 else f"{value:.1f}" if value >= 1 else f"{value:.3f}"
