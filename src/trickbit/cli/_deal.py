"""`trickbit deal`."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, BinaryIO

import numpy as np
import typer
from numpy.lib import format as npy
from numpy.typing import NDArray

from trickbit import Hand, TrickbitError
from trickbit._base import batches, checks, files
from trickbit._base.language import tr
from trickbit._base.message import CardText, phrase
from trickbit._game.rules import RulesBase
from trickbit.cli import _parts
from trickbit.cli._options import (
    USUAL_GAME,
    DealGameArgument,
    Json,
    Seed,
    Trump,
    Workers,
    with_rules,
)
from trickbit.cli._output import progress, say, warn

_CHUNK = 1 << 16
_SUFFIXES = (".txt", ".csv", ".jsonl", ".npy")


@dataclass(frozen=True)
class Dealer:
    """A game's part: its `batch.deal`, what each row says beside the hands, and a hand's order."""

    deal: Callable[..., NDArray[np.uint64]]
    facts: Mapping[str, str] = field(default_factory=dict)
    show: Callable[[Hand], str] = Hand.show


@dataclass(frozen=True)
class _Deals:
    """A run of deals, and their form in each kind of output."""

    dealer: Dealer
    seats: int
    seed: int
    indices: range
    workers: int

    def chunks(self) -> Iterator[NDArray[np.uint64]]:
        for start in self.indices[::_CHUNK]:
            n = min(_CHUNK, self.indices.stop - start)
            yield self.dealer.deal(n, self.seed, start, workers=self.workers)

    def each(self) -> Iterator[tuple[int, list[Hand]]]:
        rows = (row for chunk in self.chunks() for row in chunk.tolist())
        for index, row in zip(self.indices, rows, strict=True):
            yield index, [Hand.from_bits(word) for word in row]

    def lines(self, suffix: str) -> Iterator[str]:
        facts = self.dealer.facts
        if suffix == ".csv":
            yield ",".join(["index", *facts, *(f"seat{s}" for s in range(self.seats))])
        for index, hands in self.each():
            if suffix == ".csv":
                yield ",".join(map(str, [index, *facts.values(), *hands]))
            elif suffix == ".jsonl":
                place = {"seed": self.seed, "index": index}
                yield json.dumps({"hands": list(map(str, hands)), **facts, **place})
            else:
                yield " | ".join(hand.show() for hand in hands)


@with_rules
def deal(
    rules: RulesBase,
    game: DealGameArgument = USUAL_GAME,
    n: Annotated[int, typer.Option("-n", min=1, metavar="N", help="How many deals.")] = 1,
    seed: Seed = None,
    start: Annotated[int, typer.Option(metavar="N", help="The index of the first deal.")] = 0,
    trump: Trump = None,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out", "-o", metavar="FILE", help="Write a .txt, .csv, .jsonl or .npy file."
        ),
    ] = None,
    workers: Workers = 1,
    as_json: Json = False,
) -> None:
    """Deal cards. Kozel's deals have passed the re-deal check.

    A deal depends on the seed and its index alone. Into a pipe or a file, each deal is one line.

    Examples:
        trickbit deal --seed 7
        trickbit deal duel -n 3 --json
        trickbit deal skat --seed 7
        trickbit deal -n 1000000 --seed 1 --out deals.npy
    """
    count, first = batches.span(n, start)
    dealer = _parts.call(game, "deal", "dealer", rules, trump=trump)
    deals = _Deals(dealer, rules.seats, checks.seed(seed), range(first, first + count), workers)
    if out is not None:
        if as_json:
            raise TrickbitError(phrase("give --out or --json, not both; a .jsonl file holds JSON"))
        _save(deals, out, count)
    elif as_json or not sys.stdout.isatty():
        for line in deals.lines(".jsonl" if as_json else ".txt"):
            print(line)
    else:
        for index, hands in deals.each():
            say(tr("deal {number}", number=index), "bold")
            for seat, hand in enumerate(hands):
                say("  " + tr("seat {seat}: {cards}", seat=seat, cards=CardText(dealer.show(hand))))
    if seed is None and not as_json:
        warn(tr("to deal these again, add --seed {seed}", seed=deals.seed))


def _save(deals: _Deals, path: Path, count: int) -> None:
    suffix = path.suffix.lower()
    if suffix not in _SUFFIXES:
        raise TrickbitError(
            phrase(
                "--out must end in one of {suffixes}, not {given!r}",
                suffixes=", ".join(_SUFFIXES),
                given=path.name,
            )
        )
    with files.replacing(path) as stream, progress(tr("deals"), count) as advance:
        _write(deals, suffix, stream, count, advance)


def _write(
    deals: _Deals, suffix: str, stream: BinaryIO, count: int, advance: Callable[[int], None]
) -> None:
    if suffix != ".npy":
        for line in deals.lines(suffix):
            stream.write(f"{line}\n".encode())
            advance(1)
        return
    header = {"descr": "<u8", "fortran_order": False, "shape": (count, deals.seats)}
    npy.write_array_header_1_0(stream, header)
    for chunk in deals.chunks():
        stream.write(chunk.astype("<u8", copy=False).data)
        advance(len(chunk))
