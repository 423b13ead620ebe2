"""Measures Duel's search bot in two ways that `trickbit arena` cannot, with 95% intervals.

python benchmarks/duel_bots.py loss       # against exact play, with the table off
python benchmarks/duel_bots.py race       # short matches against a bot that plays for the margin
"""

import argparse
import random
from collections.abc import Callable, Sequence
from math import inf, sqrt
from statistics import fmean, stdev

from trickbit import Card, Hand, bots, duel
from trickbit.duel import _solver_core

COUNTS = (4_000, 40_000, 400_000)


def mean(samples: Sequence[float], digits: int) -> str:
    error = 1.96 * stdev(samples) / sqrt(len(samples))
    return f"{fmean(samples):.{digits}f} ± {error:.{digits}f}"


def deals(n: int, seed: int) -> list[duel.State]:
    return [duel.State(map(Hand.from_bits, hands)) for hands in duel.batch.deal(n, seed=seed)]


def loss(n: int = 100) -> None:
    """A deal gives four lines from 16 cards each to 14, with one card in three at random."""
    rng, searcher = random.Random(1), _solver_core.Searcher(tables=False)

    def searching(count: int) -> Callable[[duel.State], Card]:
        return lambda state: searcher.choose(state, 1000, 1000, inf, count)

    players = {"rules": _solver_core.greedy_card} | {f"search, {c:,}": searching(c) for c in COUNTS}
    losses: dict[str, list[float]] = {name: [] for name in players}
    for root in deals(n, 1):
        while len(root.legal()) > 16:
            root.play(searching(COUNTS[0])(root))
        table, cases = duel.Tablebase(root), {}
        for _ in range(4):
            state = root.copy()
            while len(state.legal()) >= 14:
                found = table.solve(state, all_moves=True)
                cases[state.key] = state.copy(), found
                state.play(rng.choice(list(state.legal())) if rng.random() < 1 / 3 else found.best)
        for name, player in players.items():
            losses[name].append(fmean(f.value - f.moves[player(s)] for s, f in cases.values()))
    for name, found in losses.items():
        print(f"{name}: loses {mean(found, 3)} points of margin a move, over {n} deals")


def winner(match: duel.Match, choose: Sequence[Callable[[duel.MatchView], Card]]) -> int:
    while not match.is_over:
        match.play(choose[match.turn](match.view(match.turn)))
    return match.winner


def race(n: int = 100) -> None:
    bot = bots.make("duel", "search", count=COUNTS[1])
    pair = bot.choose, lambda view: bot.choose(view.deal)
    for target in (30, 70):
        matches = [
            [(duel.Match(duel.Rules(target=target), seed=seed), me) for me in (0, 1)]
            for seed in range(n)
        ]
        shares = [
            100 * fmean(winner(match, pair[:: -1 if me else 1]) == me for match, me in both)
            for both in matches
        ]
        print(f"to {target} points: playing the race wins {mean(shares, 1)} % of {2 * n}")


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (loss, race)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=measures)
    parser.add_argument("-n", type=int, help="deals, or pairs of matches")
    options = parser.parse_args()
    measures[options.measure](*[options.n] if options.n else [])
