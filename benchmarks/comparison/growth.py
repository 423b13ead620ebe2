"""How costs vary with the game, the cards in a hand and the size of a batch, as ratios."""

from functools import partial

import numpy as np

from timing import fastest
from trickbit import Hand, kozel, tricks


def draw(deck, seats, cards, n):
    """`n` deals of so many cards each, drawn evenly from the deck's bits."""
    bits = np.array([1 << card for card in range(64) if int(deck) >> card & 1], np.uint64)
    shuffled = np.random.default_rng(cards).permuted(np.tile(bits, (n, 1)), axis=1)
    return shuffled[:, : seats * cards].reshape(n, seats, cards).sum(axis=2)


def kozel_solve(objective, cards, n):
    rules = kozel.Rules(ranks="6789TJQKA" if cards > 8 else "789TJQKA")
    deals = draw(kozel.batch.deal(1, seed=1, rules=rules).sum(), 4, cards, n)
    return partial(kozel.batch.solve, deals, rules=rules, objective=objective)


def declared(game, hands):
    """Hearts are trumps, and the seat with the most trumps and aces plays alone."""
    strong = np.uint64(sum(1 << int(card) for card in [*game("H", 0).trumps, *Hand("AC AS AD")]))
    return tricks.State(
        hands,
        game("H", max(range(len(hands)), key=lambda seat: int(hands[seat] & strong).bit_count())),
    )


def by_game(deals, rounds):
    """The time to solve a whole deal."""
    games = {"Kozel": partial(kozel.batch.solve, kozel.batch.deal(deals, seed=1))}
    for name, game in (("Schafkopf", tricks.schafkopf), ("Skat", tricks.skat)):
        states = [declared(game, hands) for hands in tricks.batch.deal(deals, game("H", 0), seed=1)]
        games[name] = partial(tricks.batch.solve, states)
    sueca = tricks.sueca("H")
    games["Sueca"] = partial(
        tricks.batch.solve, tricks.States.deal(tricks.batch.deal(deals, sueca, seed=1), sueca)
    )
    times = np.min([[fastest(work, 1) for work in games.values()] for _ in range(rounds)], axis=0)
    return dict(list(zip(games, times / times[0], strict=True))[1:])


def relative(costs, base):
    return {size: cost / costs[base] for size, cost in costs.items()}


def by_cards(deals, rounds):
    """The time of a Kozel solve, with eight cards' as 1. Small deals come in longer batches."""
    counts = {cards: deals * 2 ** max(8 - cards, 0) for cards in range(3, 10)}
    return {
        objective: relative(
            {
                cards: fastest(kozel_solve(objective, cards, n), rounds) / n
                for cards, n in counts.items()
            },
            8,
        )
        for objective in ("points", "penalty")
    }


def by_batch(rounds):
    """The cost of an item, the call from Python included, with that in the largest batch as 1."""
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
        return fastest(lambda: [work(n, at) for at in starts], 3 * rounds) / len(starts) / n

    return {
        name: relative({10**power: cost(work, 10**power) for power in range(most + 1)}, 10**most)
        for name, (work, most) in works.items()
    }
