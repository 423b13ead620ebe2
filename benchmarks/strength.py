"""Plays the bots against each other, and prints the strength tables of docs/bots.md.

The tables on time budgets need otherwise idle cores. That on count budgets is the same anywhere.
The tables `earlier` and `others` need commit 2957a93 installed in an environment of its own, whose
Python is named by the variable EARLIER_PYTHON.
"""

import argparse
import os
import re
import sys
import time
from pathlib import Path
from typing import NamedTuple

from trickbit import kozel
from trickbit.arena import Pairing, arena
from trickbit.arena._results import margin_text

PAGE = Path(__file__).parents[1] / "docs" / "bots.md"
EARLIER = "earlier:Search"


class Row(NamedTuple):
    game: str
    bot: str
    other: str
    pairs: int
    preset: str | None = None


class Table(NamedTuple):
    unit: str
    think_ms: float | None
    rows: list[Row]


PRESETS, BOTH = ("clubs32", "shoha32", "tula"), ("search", EARLIER)
TABLES = {
    "matches": Table(
        "match",
        20,
        [
            Row("kozel", "rules", "random", 1000),
            Row("kozel", "search", "random", 60),
            Row("kozel", "search", "rules", 100),
            Row("duel", "search", "rules", 40),
        ],
    ),
    "earlier": Table(
        "deal", 20, [Row("kozel", "search", EARLIER, 1500), Row("duel", "search", EARLIER, 60)]
    ),
    "others": Table(
        "deal",
        4,
        [
            *(Row("kozel", "search", EARLIER, 600, preset) for preset in PRESETS),
            *(Row("kozel", bot, other, 1000) for other in ("rules", "random") for bot in BOTH),
            *(Row("duel", bot, other, 100) for other in ("rules", "random") for bot in BOTH),
        ],
    ),
    "counts": Table(
        "deal",
        None,
        [
            Row("kozel", "search,count=1000", "search,count=1", 1000),
            Row("kozel", "search,count=10000", "search,count=1000", 2000),
            Row("duel", "search,count=80000", "search,count=8000", 100),
        ],
    ),
}


def played(table: Table, row: Row, seed: int, scale: float, workers: int) -> Pairing:
    rules = kozel.Rules.preset(row.preset) if row.preset else row.game
    pairs = max(5, round(row.pairs * scale))
    settings = {"unit": table.unit, "think_ms": table.think_ms, "seed": seed, "workers": workers}
    (pairing,) = arena(rules, [row.bot, row.other], pairs, **settings).pairings
    if any(pairing.forfeits):
        sys.exit(f"{row.game}: a game of {row.bot} against {row.other} was forfeited")
    return pairing


def line(table: Table, row: Row, pairing: Pairing) -> str:
    game = row.game.title() + (f", `{row.preset}`" if row.preset else "")
    names = ["earlier" if name == EARLIER else f"`{name}`" for name in (row.bot, row.other)]
    if table.unit == "match":
        figures = f"{pairing.share:.1%}", f"{pairing.low:.1%} to {pairing.high:.1%}"
    else:
        figures = margin_text(pairing).split(" ", 1)  # the margin, and its error with the ±
    return "| " + " | ".join([game, *names, f"{pairing.games:,}", *figures]) + " |\n"


def measured(table: Table, seed: int, scale: float, workers: int) -> str:
    columns = "matches | won" if table.unit == "match" else "deals | margin a deal"
    text = f"| game | bot | against | {columns} | 95% interval |\n|---|---|---|--:|--:|--:|\n"
    for row in table.rows:
        began = time.monotonic()
        pairing = played(table, row, seed, scale, workers)
        found = line(table, row, pairing)
        text += found
        pace = "{:.2f} and {:.2f} ms a move".format(*pairing.ms_per_move)
        print(f"{found[:-1]}  {time.monotonic() - began:.0f} s; {pace}", file=sys.stderr)
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=TABLES, help="one of the tables")
    parser.add_argument("--seed", type=int, default=16)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of pairs")
    parser.add_argument("--workers", type=int, default=-1)
    parser.add_argument("--write", action="store_true", help="put the tables into docs/bots.md")
    options = parser.parse_args()
    names = [options.only] if options.only else list(TABLES)
    if {"earlier", "others"} & set(names) and "EARLIER_PYTHON" not in os.environ:
        parser.error("EARLIER_PYTHON is not set; without it, use --only matches or --only counts")
    for name in names:
        text = measured(TABLES[name], options.seed, options.scale, options.workers)
        print(text)
        if options.write:
            old = rf"(?<=<!-- {name} -->\n\n)(\|.*\n)+"
            PAGE.write_text(re.sub(old, text, PAGE.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main()
