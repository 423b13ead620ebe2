"""Playouts and perft on one thread, beside scalar bitboard C++, as Markdown tables.

All rows take turns in one run, and each keeps its best CPU time.
"""

import argparse
import time

import numpy as np

import harness
import trickbit
from trickbit import duel, kozel

ITEMS = 500_000


def baseline(hands, n):
    values = np.empty(n, np.int8)
    harness.call("playouts.cpp", "baseline_playouts", hands, n, values)
    return values


def rows():
    """By name: the work, its playouts, and the cards in each."""
    deals, pairs = kozel.batch.deal(ITEMS, seed=1), duel.batch.deal(ITEMS, seed=1)
    states, play = [kozel.State(hands) for hands in deals[:20]], kozel.batch.playouts
    state, pair, each = states[0], duel.State(pairs[0]), ITEMS // len(states)
    slow, fast = baseline(deals[0], ITEMS), play(state, ITEMS, 1)
    if abs(slow.mean() - fast.mean()) > 8 * fast.std() / ITEMS**0.5:
        raise SystemExit("the baseline plays another game")

    found = {"Kozel, scalar C++": (lambda: [baseline(h, each) for h in deals[:20]], ITEMS, 32)}
    found["Kozel, one start"] = lambda: [play(s, each, 1) for s in states], ITEMS, 32
    for n in (1024, 64):
        found[f"Kozel, one start, {n:,} a call"] = (
            lambda n=n: [play(state, n, seed) for seed in range(2000)],
            2000 * n,
            32,
        )
    for n in (100, 10, 1):
        found[f"Kozel, many starts, {n} each"] = (
            lambda n=n: play(state, n, 1, hands=deals[: ITEMS // n]),
            ITEMS,
            32,
        )
    found["Duel, one start"] = lambda: duel.batch.playouts(pair, ITEMS, 1), ITEMS, 54
    found["Duel, many starts, 1 each"] = (
        lambda: duel.batch.playouts(pair, 1, 1, hands=pairs),
        ITEMS,
        54,
    )
    return found


def best_seconds(works, rounds):
    def timed(work):
        began = time.process_time()
        work()
        return time.process_time() - began

    return np.min([[timed(work) for work in works] for _ in range(rounds)], axis=0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    rounds = parser.parse_args().rounds
    found = rows()
    works, playouts, cards = zip(*found.values(), strict=True)
    costs = best_seconds(works, rounds) / playouts
    rates = cards / costs
    print(f"Vector path: {trickbit.simd()}\n")
    print("| playouts | ns a deal | million cards a second | times scalar C++ |\n|---|--:|--:|--:|")
    for name, cost, rate in zip(found, costs, rates, strict=True):
        print(f"| {name} | {cost * 1e9:,.1f} | {rate / 1e6:,.0f} | {rate / rates[0]:.2f} |")

    print("\n| perft | depth | lines | million lines a second |\n|---|--:|--:|--:|")
    for name, game, depth in (("Kozel", kozel, 14), ("Duel", duel, 6)):
        state = game.State(game.batch.deal(1, seed=1)[0])
        lines = game.perft(state, depth)
        (seconds,) = best_seconds([lambda g=game, s=state, d=depth: g.perft(s, d)], 3)
        print(f"| {name} | {depth} | {lines:,} | {lines / seconds / 1e6:,.0f} |")


if __name__ == "__main__":
    main()
