"""Piquet's scoring beside NumPy, and its solver beside alpha-beta, as Markdown tables."""

import argparse
from functools import partial

import numpy as np

import harness
from timing import fastest, print_table
from trickbit import Hand, bots, kozel, piquet
from trickbit._core import job

# The score of one suit's sequences, by the byte of its cards.
RUNS = np.array(
    [piquet.combinations(Hand.from_bits(byte << 7)).sequence.score for byte in range(256)], np.uint8
)


def numpy_scores(hands):
    """The fastest formula that we found: a byte for each suit, bit operations and one table."""
    suits = (hands.view(np.uint16) >> 7).astype(np.uint8).reshape(-1, 4)
    a, b, c, d = suits = np.ascontiguousarray(suits.T)
    result = np.empty((len(hands), 4), np.uint8)
    result[:, 0] = ((a | b | c | d) & 0x70 == 0) * np.uint8(10)
    result[:, 1] = np.bitwise_count(suits).max(0)
    result[:, 2] = RUNS.take(suits).sum(0, dtype=np.uint8)
    threes = ((a & b & (c | d)) | (c & d & (a | b))) & 0xF8
    result[:, 3] = 3 * np.bitwise_count(threes) + 11 * np.bitwise_count(a & b & c & d & 0xF8)
    return result


def after_the_exchange(n):
    """The states at the first lead, when both seats discard by the textbook."""
    player, states = bots.make("piquet", "rules", seed=0), []
    for seed in range(n):
        state = piquet.Match(seed=seed).state
        while state.phase != "play":
            state.play(player.choose(state.view(state.turn)))
        states.append(piquet.State(state.hands))
    return states


def print_scores(hands, rounds):
    hands = np.random.default_rng(0).choice(hands.ravel(), 1_000_000)
    if not np.array_equal(numpy_scores(hands), piquet.batch.scores(hands)):
        raise SystemExit("NumPy and batch.scores disagree")
    plain = fastest(partial(numpy_scores, hands), 5 * rounds)
    rows = [["NumPy", plain * 1e3, 1]]
    for name in job.paths():
        with harness.on_path(name):
            ours = fastest(partial(piquet.batch.scores, hands), 5 * rounds)
        rows.append([f"`batch.scores`, {name}", ours * 1e3, plain / ours])
    print_table(["a million hands", ">ms", ">times NumPy"], rows)


def print_solvers(states, hands, rounds):
    values = np.empty(len(states), np.int16)
    baseline = partial(
        harness.call, "piquet_solver.cpp", "baseline_solve", hands, len(hands), values
    )
    baseline()
    if not np.array_equal(values, piquet.batch.solve(states)):
        raise SystemExit("the baseline and the solver disagree")
    kozel_deals = kozel.batch.deal(len(states), seed=1)
    works = {
        "ordered alpha-beta with a table": baseline,
        "`piquet.solve`, with the best line": lambda: [piquet.solve(state) for state in states],
        "`piquet.batch.solve`": partial(piquet.batch.solve, states),
        "a Kozel deal, by `kozel.batch.solve`": partial(kozel.batch.solve, kozel_deals),
    }
    times = {name: fastest(work, rounds) / len(states) * 1e3 for name, work in works.items()}
    print_table(["twelve tricks", ">ms a deal"], times.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    states = after_the_exchange(options.deals)
    hands = np.array([[hand.bits for hand in state.hands] for state in states], np.uint64)
    print_scores(hands, options.rounds)
    print_solvers(states, hands, options.rounds)


if __name__ == "__main__":
    main()
