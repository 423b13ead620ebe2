"""trickbit beside other card engines, and how its costs grow: Markdown tables and a plot.

    pip install ".[peers]"
    python benchmarks/compare.py --plot docs/performance.svg

Both sides of a row work on the same deals, on one thread, and must give the same answers. They take
turns, and each keeps its best CPU time. A peer that is not installed is left out.
"""

import argparse
import os
import time
from importlib import metadata

# Before NumPy and the peers start their thread pools.
os.environ |= dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"], "1")

import trickbit
from comparison import engines, growth, plot
from timing import print_table

PER_SECOND = {"ms": 1e3, "ns": 1e9}


def measure(contest, rounds):
    """Our time and theirs, in the contest's unit."""
    best = [float("inf")] * 2
    for _ in range(rounds):
        answers = []
        for index, side in enumerate((contest.ours, contest.theirs)):
            work = side.prepare()
            began = time.process_time()
            result = work()
            best[index] = min(best[index], time.process_time() - began)
            answers.append(side.answers(result))
        if answers[0] != answers[1]:
            raise SystemExit(f"{contest.work}: the two engines disagree")
    return [seconds / contest.items * PER_SECOND[contest.unit[:2]] for seconds in best]


def beside_peers(deals, rounds):
    for package, (name, contests) in engines.PEERS.items():
        try:
            print(f"{name}: {package} {metadata.version(package)}")
        except metadata.PackageNotFoundError:
            print(f"{package} is not installed, and is left out.")
            continue
        for contest in contests(deals):
            ours, theirs = measure(contest, rounds)
            yield contest.work, name, contest.unit, ours, theirs, theirs / ours


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=100, help="for each Belote and Skat row")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--plot", metavar="FILE", help="an .svg or .png to write")
    options = parser.parse_args()
    print(f"Vector path: {trickbit.simd()}")

    rows = list(beside_peers(options.deals, options.rounds))
    print()
    print_table(["work", "peer", "unit", ">trickbit", ">peer", ">trickbit is faster by"], rows)

    by_game = growth.by_game(options.deals, options.rounds)
    print_table(["a whole deal", ">time, with Kozel's as 1"], by_game.items())
    by_cards = growth.by_cards(options.deals, options.rounds)
    by_batch = growth.by_batch(options.rounds)
    for heading, series in (("cards each", by_cards), ("items a call", by_batch)):
        sizes = sorted(set().union(*series.values()))
        table = [[size, *(costs.get(size, "") for costs in series.values())] for size in sizes]
        print_table([f">{heading}", *(f">{name}" for name in series)], table)
    if options.plot:
        plot.draw(options.plot, [(f"{row[0]} ({row[1]})", row[-1]) for row in rows])


if __name__ == "__main__":
    main()
