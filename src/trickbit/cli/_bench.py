"""`trickbit bench`: this machine's figures."""

import platform
import time
from collections.abc import Callable, Iterator
from typing import Annotated, NamedTuple

import typer

import trickbit
from trickbit import _games
from trickbit._base import checks
from trickbit.cli import _parts
from trickbit.cli._options import Json, Workers
from trickbit.cli._output import progress, say, say_json, say_table

_ITEMS = 200_000


class Work(NamedTuple):
    """A row: `run` does `items` of the unit."""

    name: str
    unit: str
    items: int
    run: Callable[[], object]


def bench(
    seconds: Annotated[
        float, typer.Option("--seconds", metavar="S", help="The least time to spend on each row.")
    ] = 0.3,
    workers: Workers = 1,
    as_json: Json = False,
) -> None:
    """Measure this machine: dealing, playouts and the solvers.

    Each row repeats the same seeded work and keeps its best wall time. The rows that time one
    card or one call use one core, whatever --workers says.

    Examples:
        trickbit bench
        trickbit bench --workers -1 --json
    """
    seconds, threads = checks.positive(seconds, "--seconds"), checks.workers(workers)
    if seconds > 3600:
        raise trickbit.TrickbitError(f"--seconds must be at most 3600, not {seconds:g}")
    works, costs = list(_works(threads)), []
    with progress("rows", len(works)) as advance:
        for work in works:
            costs.append(_fastest(work.run, seconds) / work.items)
            advance(1)

    system = f"{platform.system()} {platform.machine()}"
    if as_json:
        rows = [
            {"work": work.name, "unit": work.unit, "seconds_each": cost}
            for work, cost in zip(works, costs, strict=True)
        ]
        facts = {"version": trickbit.__version__, "platform": system, "simd": trickbit.simd()}
        say_json(facts | {"workers": threads, "rows": rows})
        return
    cores = f"{threads} worker{'s' * (threads > 1)}"
    say(
        f"trickbit {trickbit.__version__}, {system}, vector path {trickbit.simd()}, {cores}", "bold"
    )
    say_table(
        ["work", "for one", ">time", ">per second"],
        [
            (work.name, work.unit, _duration(cost), f"{float(f'{1 / cost:.3g}'):,.0f}")
            for work, cost in zip(works, costs, strict=True)
        ],
    )


def _works(workers: int) -> Iterator[Work]:
    for game in _games.GAMES:
        if works := _parts.find(game, "bench", "works"):
            yield from works(_ITEMS * min(workers, 16), workers)


def _fastest(run: Callable[[], object], seconds: float) -> float:
    times: list[float] = []
    end = time.perf_counter() + seconds
    while not times or time.perf_counter() < end:
        began = time.perf_counter()
        run()
        times.append(time.perf_counter() - began)
    return min(times)


def _duration(seconds: float) -> str:
    for unit, size in (("ns", 1e-9), ("us", 1e-6), ("ms", 1e-3)):
        if seconds < 999.5 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds:.3g} s"
