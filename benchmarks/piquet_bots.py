"""Plays Piquet's bots against each other, and sets their scores beside Cavendish's record."""

import argparse
import time
from itertools import pairwise
from pathlib import Path

import numpy as np

from timing import print_table
from trickbit import bots, piquet
from trickbit.arena import arena

# From 10,000 deals of club play, in Cavendish's "The Laws of Piquet". His bands of ten are merged.
BANDS = 0, 10, 20, 30, 50, 90
CAVENDISH = {
    "elder scores": [977, 1743, 2867, 3007, 1012, 394],
    "younger scores": [3556, 2560, 2317, 1367, 74, 126],
}
ODDS_AGAINST = {
    "elder wins the cards": (3, 5),
    "younger wins the cards": (3, 1),
    "elder makes a repique": (55, 2),
    "younger makes a repique": (75, 1),
    "a pique or a repique": (36, 5),
    "a partie ends in a rubicon": (7, 2),
}


def wilson(successes, n):
    """The 95% interval of a share."""
    z = 1.96
    centre = (successes + z * z / 2) / (n + z * z)
    half = z * np.sqrt(successes * (n - successes) / n + z * z / 4) / (n + z * z)
    return f"{successes / n:.1%}", f"{centre - half:.1%} to {centre + half:.1%}"


def print_strength(pairs, budget, workers, journals):
    rows = []
    for bot, other, size in [
        ("search", "rules", pairs),
        ("search", "random", max(1, pairs // 2)),
        ("rules", "random", pairs),
    ]:
        journal = journals and journals / f"piquet-{bot}-{other}.journal"
        results = arena(
            "piquet", [bot, other], size, seed=1, workers=workers, journal=journal, **budget
        )
        (row,) = results.pairings
        margins = np.array([game.margin for game in results.games]).reshape(-1, 2).sum(1)
        outscored = wilson((margins > 0).sum(), size)
        won = f"{row.share:.1%}", f"{row.low:.1%} to {row.high:.1%}"
        lead = f"{row.margin:+.0f} ± {row.margin_error or np.nan:.0f}"
        rows.append([f"`{bot}`", f"`{other}`", size, *outscored, *won, lead])
    heads = [">pairs", ">pairs outscored", ">95% interval", ">parties won", ">95% interval"]
    print_table(["bot", "against", *heads, ">lead a partie"], rows)


def self_play(name, parties, budget):
    """The share of deals in each band of scores, and then of each event in ODDS_AGAINST."""
    players = [bots.make("piquet", name, seed=seat, **budget) for seat in (0, 1)]
    deals, rubicons, ms = [], 0, []
    for seed in range(parties):
        match = piquet.Match(seed=seed)
        while not match.is_over:
            view, began = match.view(match.turn), time.process_time()
            action = players[match.turn].choose(view)
            if len(view.legal()) > 1:
                ms.append((time.process_time() - began) * 1e3)
            match.play(action)
        rubicons += match.view(0).rubicon
        for deal in match.results:
            roles = [deal.elder, 1 - deal.elder]
            deals.append(np.array([deal.points, deal.cards, deal.bonus])[:, roles])
    slow = np.percentile(ms, 99)
    print(f"`{name}`: {np.mean(ms):.2f} ms of CPU a choice, and 99% within {slow:.1f} ms\n")
    points, cards, bonus = np.transpose(deals, (1, 2, 0))
    bands = [np.histogram(scores, [*BANDS, 999])[0] / len(deals) for scores in points]
    events = [*(cards > 0), *(bonus == 60), bonus.any(0)]
    return [*np.concatenate(bands), *np.mean(events, 1), rubicons / parties]


def print_beside_cavendish(parties, budget):
    spans = [f"{low} to {high - 1}" for low, high in pairwise(BANDS)]
    spans.append(f"{BANDS[-1]} or more")
    labels = [f"{who} {span}" for who in CAVENDISH for span in spans] + list(ODDS_AGAINST)
    human = [deals / 10_000 for counts in CAVENDISH.values() for deals in counts]
    human += [b / (a + b) for a, b in ODDS_AGAINST.values()]
    columns = [human, *(self_play(name, parties, budget) for name in ("search", "rules"))]
    rows = [
        [label, *(f"{x:.1%}" for x in row)] for label, *row in zip(labels, *columns, strict=True)
    ]
    print_table(["how often", ">Cavendish", ">`search`", ">`rules`"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=500, help="0 leaves out the first table")
    parser.add_argument("--parties", type=int, default=400, help="0 leaves out the second")
    parser.add_argument("--count", type=int, default=75, help="the longest moves take about 20 ms")
    parser.add_argument("--think-ms", type=float, help="a clock, in place of the count")
    parser.add_argument("--journals", type=Path, help="a folder, so that the first table resumes")
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    budget = {"think_ms": options.think_ms} if options.think_ms else {"count": options.count}
    if options.pairs:
        print_strength(options.pairs, budget, options.workers, options.journals)
    if options.parties:
        print_beside_cavendish(options.parties, budget)


if __name__ == "__main__":
    main()
