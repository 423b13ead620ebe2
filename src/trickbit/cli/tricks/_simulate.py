"""`trickbit simulate` for point-trick games."""

from collections import Counter

import numpy as np

from trickbit import tricks
from trickbit.cli._simulate import Figure, Summary, chunks, mean, tally_of, wins
from trickbit.cli.tricks._rules import Family

_AT_ONCE = 8192  # states, which are much larger than their hands


def deals(
    family: Family,
    n: int,
    seed: int,
    workers: int,
    trump: str | None = None,
    declarer: int | None = None,
) -> Summary:
    """Deals that seat 0 leads, all under one contract."""
    rules = family.contract(trump, declarer)
    points: list[Counter[int]] = [Counter(), Counter()]
    margins: Counter[int] = Counter()
    for size, start, key in chunks(n, seed, _AT_ONCE):
        hands = tricks.batch.deal(size, rules, seed, start=start, workers=workers)
        states = tricks.States.deal(hands, rules)
        # One seed plays the same cards, whichever team's points are asked for.
        taken = [tricks.batch.playouts(states, 1, key, team, workers=workers) for team in (0, 1)]
        for tally, values in zip(points, taken, strict=True):
            tally.update(tally_of(values))
        margins.update(tally_of(np.sign(taken[0] - taken[1])))
    figures = {
        "wins": wins(margins)._replace(label="takes more points"),
        "mean_points": Figure("mean points", tuple(map(mean, points))),
    }
    return Summary(("team 0", "team 1"), figures)
