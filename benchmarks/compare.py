"""trickbit beside other card engines, and how its costs grow: Markdown tables and a plot.

    pip install ".[peers]"
    python benchmarks/compare.py --plot docs/performance.svg

The peers play other games of the same shape, so a ratio compares engines, not one problem. All work
runs on one thread, and each figure is the best CPU time of several runs. A peer that is not
installed is left out.
"""

import argparse
import os
from importlib import metadata

# Before NumPy and the peers start their thread pools.
os.environ |= dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"], "1")

import trickbit
from comparison import engines, growth, plot
from timing import fastest, print_table

# By kind of work: the title, the unit, and the figure for so many seconds an item.
KINDS = {
    engines.NATIVE: ("Random playouts, native", "million cards a second", lambda s: 1e-6 / s),
    engines.LOOP: ("Random play in a Python loop", "million cards a second", lambda s: 1e-6 / s),
    engines.VALUE: ("Solving eight-card hands: the value", "ms a deal", lambda s: s * 1e3),
    engines.BEST: ("Solving eight-card hands: a best card", "ms a deal", lambda s: s * 1e3),
    engines.EVERY: ("Solving eight-card hands: every card", "ms a deal", lambda s: s * 1e3),
}


def measure(deals, rounds):
    """By kind of work: each engine's name, its game and its seconds an item, trickbit first."""
    found = {kind: [] for kind in KINDS}
    for package, works in engines.BY_PACKAGE.items():
        try:
            version = trickbit.__version__ if package == "trickbit" else metadata.version(package)
        except metadata.PackageNotFoundError:
            print(f"{package} is not installed, and is left out.\n")
            continue
        for work in works(deals):
            seconds = min(fastest(work.prepare(), 1) for _ in range(rounds)) / work.items
            found[work.kind].append((f"{package} {version}", work.game, seconds))
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=200, help="for each solver")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--plot", metavar="FILE", help="an .svg or .png to write")
    options = parser.parse_args()
    print(f"Vector path: {trickbit.simd()}; {options.deals} deals for each solver\n")

    found, bars = measure(options.deals, options.rounds), {}
    for kind, (title, unit, shown) in KINDS.items():
        ours = found[kind][0][2]
        rows = [(name, game, shown(seconds), seconds / ours) for name, game, seconds in found[kind]]
        print_table([title, "game", f">{unit}", ">time, with the first row as 1"], rows)
        bars[kind] = title, unit, [row[:3] for row in rows]

    by_cards = growth.by_cards(options.deals, options.rounds)
    by_batch = growth.by_batch(options.rounds)
    for heading, unit, series in (("cards each", "µs", by_cards), ("batch size", "ns", by_batch)):
        sizes = sorted(set().union(*series.values()))
        rows = [[size, *(costs.get(size, "") for costs in series.values())] for size in sizes]
        print_table([f">{heading}", *(f">{name}, {unit}" for name in series)], rows)
    if options.plot:
        plot.draw(options.plot, [bars[engines.NATIVE], bars[engines.EVERY]], by_cards, by_batch)


if __name__ == "__main__":
    main()
