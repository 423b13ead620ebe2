"""Plays the bots against each other, and prints the strength tables of docs/bots.md.

python benchmarks/strength.py             the table at 20 ms a move; needs otherwise idle cores
python benchmarks/strength.py --counts    the comparisons on count budgets; the same on any machine
"""

import argparse
import sys
import time

from trickbit.arena import arena

# The game, the two bots, and the number of pairs.
TIMED = [
    ("kozel", "rules", "random", 2000),
    ("kozel", "search", "random", 200),
    ("kozel", "search", "rules", 120),
    ("duel", "search", "rules", 30),
]
COUNTED = [
    ("kozel", "search,count=2500", "solver,count=25", 400),
    ("kozel", "search,count=2500", "search,count=250", 400),
    ("duel", "search,count=80000", "search,count=8000", 100),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--counts", action="store_true", help="compare on count budgets")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of pairs")
    parser.add_argument("--workers", type=int, default=-1)
    options = parser.parse_args()
    settings = {"unit": "deal"} if options.counts else {"think_ms": 20}
    result = "margin a deal" if options.counts else "won"
    print(f"| game | bot | against | {'deals' if options.counts else 'matches'} | {result} | 95% |")
    print("|---|---|---|--:|--:|--:|")
    for game, bot, other, pairs in COUNTED if options.counts else TIMED:
        began, pairs = time.monotonic(), max(2, round(pairs * options.scale))
        row = arena(
            game, [bot, other], pairs, seed=1, workers=options.workers, **settings
        ).pairings[0]
        figures = f"{row.share:.1%} | {row.low:.1%} to {row.high:.1%}"
        if options.counts:
            figures = f"{row.margin:+.2f} | ± {row.margin_error:.2f}"
        print(f"| {game.title()} | `{bot}` | `{other}` | {row.games:,} | {figures} |", flush=True)
        took = "{:.0f} s; {:.2f} and {:.2f} ms a move".format(
            time.monotonic() - began, *row.ms_per_move
        )
        print(f"  ({took}; forfeits: {row.forfeits})", file=sys.stderr)


if __name__ == "__main__":
    main()
