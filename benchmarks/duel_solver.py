"""Prints the Duel solver's time and memory by the size of the hands, beside the plain table.

python benchmarks/duel_solver.py [--most 17]
"""

import argparse
import random
import time
from collections.abc import Callable
from functools import partial

import timing
from harness import call, on_path
from trickbit import Hand, MemoryLimitError, arrays, duel
from trickbit._core import job


def position(cards: int) -> duel.State:
    """The cost does not depend on which cards are held, but for the jokers in a race."""
    deck = list(Hand.from_bits(duel.batch.deal(1).sum()) - Hand("BJ RJ"))
    drawn = random.Random(cards).sample(deck, 2 * cards)
    return duel.State([drawn[:cards], drawn[cards:]], leader=0)


fastest = partial(timing.fastest, rounds=200, clock=time.perf_counter, budget=2)


def megabytes(work: Callable[..., object], state: duel.State) -> str:
    try:
        work(state, memory_limit=1)
    except MemoryLimitError as error:
        return f"{error.needed / 1e6:,.1f} MB"
    raise AssertionError("one byte was enough")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--most", type=int, default=17, help="cards each")
    most = parser.parse_args().most

    print("| cards each | `solve` | `solve_race` | memory for `solve` | for a `Tablebase` |")
    print("|--:|--:|--:|--:|--:|")
    for cards in (8, 10, *range(12, most + 1)):
        state = position(cards)
        race = partial(duel.solve_race, needs=(5 * cards, 5 * cards))
        times = (f"{1e3 * fastest(partial(work, state)):,.2f} ms" for work in (duel.solve, race))
        sizes = (megabytes(work, state) for work in (duel.solve, duel.Tablebase))
        print("|", " | ".join([str(cards), *times, *sizes]), "|", flush=True)

    state = position(13)
    hands = [arrays.from_cards(list(hand)) for hand in state.hands]
    baseline = partial(call, "duel_solver.cpp", "duel_margin", *hands, 13)
    assert baseline() == duel.solve(state).value
    plain = fastest(baseline)
    rows = []
    for path in job.paths():
        with on_path(path):
            rows.append([f"`solve`, {path}", plain / fastest(partial(duel.solve, state))])
    look_up = fastest(partial(duel.Tablebase(state).solve, state, all_moves=True))
    print()
    timing.print_table(["13 cards each", ">times the same table in plain C++"], rows)
    row = ["every card's value and the best line", 1e6 * look_up]
    timing.print_table(["from a `Tablebase` already built", ">µs"], [row])


if __name__ == "__main__":
    main()
