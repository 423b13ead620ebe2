"""`trickbit simulate` for Duel."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from trickbit import Hand, duel
from trickbit.cli._simulate import Figure, Summary, chunks, mean, tally_of, wins

_RED_JOKER = np.uint64(Hand("RJ").bits)


def deals(rules: duel.Rules, n: int, seed: int, workers: int) -> Summary:
    """Whole deals, with the leader's hand put first."""
    margins: Counter[int] = Counter()
    for size, start, key in chunks(n, seed):
        hands = duel.batch.deal(size, seed, start, workers=workers)
        hands = np.where(hands[:, :1] & _RED_JOKER, hands, hands[:, ::-1])
        played = duel.batch.playouts(duel.State(hands[0]), 1, key, hands=hands, workers=workers)
        margins.update(tally_of(played))
    variance = max(mean(margins, 2) - mean(margins) ** 2, 0)
    figures = {
        "wins": wins(margins),
        "draws": Figure("drawn deals", margins[0] / n, ".2%"),
        "mean_margin": Figure("the leader's mean margin", mean(margins)),
        "margin_deviation": Figure("its standard deviation", variance**0.5),
    }
    return Summary(("leader", "responder"), figures)


def matches(finished: Iterable[duel.Match], n: int) -> dict[str, Figure]:
    """The points, the bonus and the payout."""
    points, bonus, payout = np.zeros(2), np.zeros(2), 0
    for match in finished:
        points += match.points
        bonus += match.bonus
        payout += match.payout or 0
    return {
        "mean_points": Figure("mean points", tuple((points / n).tolist())),
        "mean_bonus": Figure("mean bonus", tuple((bonus / n).tolist())),
        "mean_payout": Figure("mean payout", payout / n),
    }
