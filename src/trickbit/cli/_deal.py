"""`trickbit deal`."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, BinaryIO

import numpy as np
import typer
from numpy.lib import format as npy
from numpy.typing import NDArray

from trickbit import Hand, Suit, TrickbitError, duel, kozel
from trickbit._base import batches, checks
from trickbit.cli._options import (
    Game,
    GameArgument,
    Json,
    Seed,
    Trump,
    Workers,
    trump_of,
    with_rules,
)
from trickbit.cli._output import progress, say, warn
from trickbit.kozel._scene import in_order

_CHUNK = 1 << 16
_SUFFIXES = (".txt", ".csv", ".jsonl", ".npy")


@dataclass(frozen=True)
class _Deals:
    """A run of deals, and their form in each kind of output. Duel has no trump."""

    rules: kozel.Rules | duel.Rules
    trump: Suit
    seed: int
    indices: range
    workers: int

    def chunks(self) -> Iterator[NDArray[np.uint64]]:
        for start in self.indices[::_CHUNK]:
            n = min(_CHUNK, self.indices.stop - start)
            if isinstance(self.rules, kozel.Rules):
                yield kozel.batch.deal(
                    n, self.seed, start, self.trump, self.rules, workers=self.workers
                )
            else:
                yield duel.batch.deal(n, self.seed, start, workers=self.workers)

    def each(self) -> Iterator[tuple[int, list[Hand]]]:
        rows = (row for chunk in self.chunks() for row in chunk.tolist())
        for index, row in zip(self.indices, rows, strict=True):
            yield index, [Hand.from_bits(word) for word in row]

    def show(self, hand: Hand) -> str:
        if isinstance(self.rules, kozel.Rules):
            return " ".join(card.show() for card in in_order(hand, self.trump, self.rules))
        return hand.show()

    def lines(self, suffix: str) -> Iterator[str]:
        trump = {"trump": str(self.trump)} if isinstance(self.rules, kozel.Rules) else {}
        if suffix == ".csv":
            yield ",".join(["index", *trump, *(f"seat{s}" for s in range(self.rules.seats))])
        for index, hands in self.each():
            if suffix == ".csv":
                yield ",".join(map(str, [index, *trump.values(), *hands]))
            elif suffix == ".jsonl":
                place = {"seed": self.seed, "index": index}
                yield json.dumps({"hands": list(map(str, hands)), **trump, **place})
            else:
                yield " | ".join(hand.show() for hand in hands)


@with_rules
def deal(
    rules: kozel.Rules | duel.Rules,
    game: GameArgument = Game.KOZEL,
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
        trickbit deal -n 1000000 --seed 1 --out deals.npy
    """
    count, first = batches.span(n, start)
    suit = trump_of(rules, trump)
    deals = _Deals(rules, suit, checks.seed(seed), range(first, first + count), workers)
    if out is not None:
        if as_json:
            raise TrickbitError("give --out or --json, not both; a .jsonl file holds JSON")
        _save(deals, out, count)
    elif as_json or not sys.stdout.isatty():
        for line in deals.lines(".jsonl" if as_json else ".txt"):
            print(line)
    else:
        for index, hands in deals.each():
            say(f"deal {index}", "bold")
            for seat, hand in enumerate(hands):
                say(f"  seat {seat}: {deals.show(hand)}")
    if seed is None and not as_json:
        warn(f"to deal these again, add --seed {deals.seed}")


def _save(deals: _Deals, path: Path, count: int) -> None:
    """Writes beside `path` and renames, so that a run cut short leaves no part of a file."""
    suffix = path.suffix.lower()
    if suffix not in _SUFFIXES:
        raise TrickbitError(f"--out must end in one of {', '.join(_SUFFIXES)}, not {path.name!r}")
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as stream, progress("deals", count) as advance:
            _write(deals, suffix, stream, count, advance)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if draft.is_file():
            draft.unlink()


def _write(
    deals: _Deals, suffix: str, stream: BinaryIO, count: int, advance: Callable[[int], None]
) -> None:
    if suffix != ".npy":
        for line in deals.lines(suffix):
            stream.write(f"{line}\n".encode())
            advance(1)
        return
    header = {"descr": "<u8", "fortran_order": False, "shape": (count, deals.rules.seats)}
    npy.write_array_header_1_0(stream, header)
    for chunk in deals.chunks():
        stream.write(chunk.astype("<u8", copy=False).data)
        advance(len(chunk))
