"""How costs grow with the cards in a hand and with the size of a batch."""

from functools import partial

import numpy as np

from timing import fastest
from trickbit import duel, kozel


def draw(deck, seats, cards, n):
    """`n` deals of so many cards each, drawn evenly from the deck's bits."""
    bits = np.array([1 << card for card in range(64) if int(deck) >> card & 1], np.uint64)
    shuffled = np.random.default_rng(cards).permuted(np.tile(bits, (n, 1)), axis=1)
    return shuffled[:, : seats * cards].reshape(n, seats, cards).sum(axis=2)


def kozel_solve(objective, cards, n):
    rules = kozel.Rules(ranks="6789TJQKA" if cards > 8 else "789TJQKA")
    deals = draw(kozel.batch.deal(1, seed=1, rules=rules).sum(), 4, cards, n)
    return partial(kozel.batch.solve, deals, rules=rules, objective=objective)


def duel_solve(cards):
    (hands,) = draw(duel.batch.deal(1, seed=1).sum(), 2, cards, 1)
    return partial(duel.solve, duel.State(hands, leader=0))


def by_cards(deals, rounds):
    """Microseconds a solve. Small Kozel deals come in longer batches, which hides the call."""
    series = {}
    for objective in ("points", "penalty"):
        counts = {cards: deals * 2 ** max(8 - cards, 0) for cards in range(2, 10)}
        series[f"Kozel, {objective}"] = {
            cards: fastest(kozel_solve(objective, cards, n), rounds) / n * 1e6
            for cards, n in counts.items()
        }
    series["Duel"] = {cards: fastest(duel_solve(cards), rounds) * 1e6 for cards in range(2, 16)}
    return series


def by_batch(rounds):
    """Nanoseconds an item, the call from Python included."""
    deals = kozel.batch.deal(10**6, seed=1)
    state, hands, endgames = (
        kozel.State(deals[0]),
        deals.reshape(-1),
        draw(deals[0].sum(), 4, 4, 10**4),
    )
    works = {
        "solving four cards each": (lambda n, at: kozel.batch.solve(endgames[at : at + n]), 4),
        "dealing": (lambda n, _: kozel.batch.deal(n, seed=1), 6),
        "playouts": (lambda n, _: kozel.batch.playouts(state, n, seed=1), 6),
        "re-deal check": (lambda n, _: kozel.batch.check_redeal(hands[:n]), 6),
    }

    def cost(work, n):
        starts = range(0, 10**4, n)[:1000]
        return fastest(lambda: [work(n, at) for at in starts], 3 * rounds) / len(starts) / n * 1e9

    return {
        name: {10**power: cost(work, 10**power) for power in range(most + 1)}
        for name, (work, most) in works.items()
    }
