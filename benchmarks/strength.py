"""Plays the bots against each other, and prints the strength tables of docs/bots.md.

The table at 20 ms a move needs otherwise idle cores. That on count budgets is the same anywhere.
"""

import argparse
import re
import sys
import time
from pathlib import Path

from trickbit.arena import Pairing, arena

PAGE = Path(__file__).parents[1] / "docs" / "bots.md"

# The game, the two bots, and the number of pairs.
TIMED = [
    ("kozel", "rules", "random", 1000),
    ("kozel", "search", "random", 200),
    ("kozel", "search", "rules", 120),
    ("duel", "search", "rules", 40),
]
COUNTED = [
    ("kozel", "search,count=2500", "solver,count=35", 500),
    ("kozel", "search,count=2500", "search,count=250", 400),
    ("duel", "search,count=80000", "search,count=8000", 100),
]


def figures(row: Pairing, timed: bool) -> str:
    if timed:
        return f"{row.share:.1%} | {row.low:.1%} to {row.high:.1%}"
    return f"{row.margin:+.2f} | ± {row.margin_error:.2f}"


def table(timed: bool, scale: float, workers: int) -> str:
    settings = {"think_ms": 20} if timed else {"unit": "deal"}
    columns = "matches | won" if timed else "deals | margin a deal"
    lines = [f"| game | bot | against | {columns} | 95% interval |", "|---|---|---|--:|--:|--:|"]
    for game, bot, other, pairs in TIMED if timed else COUNTED:
        began, pairs = time.monotonic(), max(5, round(pairs * scale))
        row = arena(game, [bot, other], pairs, seed=1, workers=workers, **settings).pairings[0]
        if any(row.forfeits):
            sys.exit(f"{game}: a game of {bot} against {other} was forfeited")
        lines += [
            f"| {game.title()} | `{bot}` | `{other}` | {row.games:,} | {figures(row, timed)} |"
        ]
        pace = "{:.2f} and {:.2f} ms a move".format(*row.ms_per_move)
        print(f"{lines[-1]}  {time.monotonic() - began:.0f} s; {pace}", file=sys.stderr)
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["timed", "counted"], help="one of the two tables")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of pairs")
    parser.add_argument("--workers", type=int, default=-1)
    parser.add_argument("--write", action="store_true", help="put the tables into docs/bots.md")
    options = parser.parse_args()
    for name in [options.only] if options.only else ["timed", "counted"]:
        text = table(name == "timed", options.scale, options.workers)
        print(text)
        if options.write:
            old = rf"(?<=<!-- {name} -->\n\n)(\|.*\n)+"
            PAGE.write_text(re.sub(old, text, PAGE.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main()
