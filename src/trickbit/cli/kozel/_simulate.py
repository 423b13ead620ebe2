"""`trickbit simulate` for Kozel."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

import numpy as np

from trickbit import kozel
from trickbit.cli._simulate import Figure, Summary, chunks, mean, tally_of, wins
from trickbit.kozel._match_rules import DealTerms

# No loss on points costs an odd penalty, so at this price a catch can be told from them all.
_CATCH = 1


def deals(rules: kozel.Rules, n: int, seed: int, workers: int, trump: str | None = None) -> Summary:
    """Ordinary deals that seat 0 leads."""
    suit, barred = rules._trump(trump), DealTerms(rules, is_first=False).barred_teams
    marked = rules._with_catch(_CATCH if rules.catch_penalty else 0)
    values: Counter[int] = Counter()
    points: Counter[int] = Counter()
    for size, start, key in chunks(n, seed):
        hands = kozel.batch.deal(size, seed, start, suit, rules, workers=workers)
        state = kozel.State(hands[0], 0, suit, marked, barred)
        play = partial(kozel.batch.playouts, state, 1, key, hands=hands, workers=workers)
        values.update(tally_of(play(objective="penalty")))
        points.update(tally_of(play(objective="points")))

    def taking(cost: int, label: str) -> Figure:
        return Figure(label, (values[-cost] / n, values[cost] / n), ".2%")

    taken = mean(points)
    figures = {
        "wins": wins(values),
        **{f"penalty_{cost}": taking(cost, f"takes {cost} penalties") for cost in (2, 4, 6)},
        "caught": taking(_CATCH, "has its queen caught"),
        "mean_points": Figure("mean points", (taken, kozel.points(rules.deck) - taken)),
        "eggs": Figure("deals that end 60-60", values[0] / n, ".2%"),
    }
    return Summary(("leader's team", "dealer's team"), figures)


def matches(finished: Iterable[kozel.Match], n: int) -> dict[str, Figure]:
    """The penalties, and how the deals ended."""
    penalties = np.zeros(2)
    played = eggs = catches = redeals = 0
    for match in finished:
        penalties += match.penalties
        for result in match.results:
            played += 1
            eggs += result.is_eggs
            catches += result.caught_team is not None
            redeals += result.redeals
    played = max(played, 1)  # penalties for re-deals can end a match before any deal is played
    return {
        "mean_penalties": Figure("mean penalties", tuple((penalties / n).tolist())),
        "redeals_per_deal": Figure("re-deals before a deal, on average", redeals / played),
        "eggs": Figure("deals that end 60-60", eggs / played, ".2%"),
        "catches": Figure("deals that end in a catch", catches / played, ".2%"),
    }
