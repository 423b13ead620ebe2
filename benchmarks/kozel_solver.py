"""The Kozel solver beside ordered alpha-beta, and the spread of its times, as Markdown tables."""

import argparse
import time
from functools import partial

import numpy as np

import harness
import trickbit
from timing import fastest, figure
from trickbit import kozel
from trickbit._core import job


def baseline(deals):
    values = np.empty(len(deals), np.int8)
    harness.call("kozel_solver.cpp", "baseline_solve", deals, len(deals), values)
    return values


def print_paths(deals, rounds):
    if not np.array_equal(baseline(deals), kozel.batch.solve(deals)):
        raise SystemExit("the baseline and the solver disagree")
    plain = fastest(partial(baseline, deals), min(rounds, 2))
    print("| points, whole deals | times the baseline |\n|---|--:|")
    for name in job.paths():
        with harness.on_path(name):
            ours = fastest(partial(kozel.batch.solve, deals), rounds)
        print(f"| `batch.solve`, {name} | {plain / ours:.1f} |")
    two = fastest(partial(kozel.batch.solve, deals, workers=2), 3 * rounds, time.perf_counter)
    print(f"| `batch.solve` with two workers, by wall time | {plain / two:.1f} |")


def print_calls(deals, rounds):
    states = [kozel.State(hands) for hands in deals]
    print("| `kozel.solve` | mean, ms | median | 99th percentile | longest | nodes |")
    print("|---|--:|--:|--:|--:|--:|")
    for objective in ("points", "penalty"):
        for all_moves in (False, True):
            calls = [partial(kozel.solve, state, objective, None, all_moves) for state in states]
            times = np.array([fastest(call, rounds) for call in calls]) * 1e3
            spread = " | ".join(map(figure, [times.mean(), *np.percentile(times, [50, 99, 100])]))
            nodes = np.mean([call().nodes for call in calls])
            print(f"| {objective}{', every card' * all_moves} | {spread} | {figure(nodes)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    deals = kozel.batch.deal(options.deals, seed=1)
    print(f"Vector path: {trickbit.simd()}; {len(deals)} deals of the default rules")
    for section in (print_paths, print_calls):
        print()
        section(deals, options.rounds)


if __name__ == "__main__":
    main()
