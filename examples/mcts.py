"""A tree search for Duel that grows many trees at once, with a NumPy network to value the leaves.

All the nodes of all the trees are one `States`, so each round copies, plays and observes a leaf of
every tree in three calls. Run it as `python examples/mcts.py`, with `--quick` for a small search.
"""

import sys
import time
from contextlib import contextmanager

import numpy as np

from trickbit import arrays, duel, envs

EXPLORATION = 4  # in points, as the values are
HIDDEN = 512
seconds_in_trickbit = 0.0


@contextmanager
def in_trickbit():
    global seconds_in_trickbit
    began = time.process_time()
    yield
    seconds_in_trickbit += time.process_time() - began


def legal_masks(states):
    return arrays.to_planes(states.legal()).reshape(-1, 64).astype(bool)


def random_cards(states, chance):
    masks = legal_masks(states)
    return (chance.random(masks.shape) * masks).argmax(axis=1)  # 0 where the deal is over


def margins(states):
    """Player 0's points less player 1's, so far."""
    return states.points[:, 0] - states.points[:, 1]


class Network:
    """Guesses what the player on turn has still to gain. Only its output layer is fitted."""

    def __init__(self, examples, chance):
        self.first = chance.normal(0, 0.1, (6 * 64, HIDDEN)).astype(np.float32)
        states = duel.States.deal(duel.batch.deal(examples, seed=2))
        lengths = chance.integers(54, size=examples)
        for played in range(54):
            states.play(np.where(played < lengths, random_cards(states, chance), 0))
        ends = duel.batch.playouts(states, 64, seed=3).mean(axis=1)
        gains = ends - margins(states) * (1 - 2 * states.turn)
        hidden = self.hidden(envs.observe(states))
        self.last = np.linalg.solve(hidden.T @ hidden + 10 * np.eye(HIDDEN), hidden.T @ gains)

    def hidden(self, observations):
        cards = observations[:, :6].reshape(len(observations), -1)  # held, played and on the table
        return np.maximum(cards.astype(np.float32) @ self.first, 0)

    def __call__(self, observations):
        return self.hidden(observations) @ self.last


def search(roots, network, rounds):
    """The card with the best mean value at each root. Node `r * n + t` is tree t's from round r."""
    n = len(roots)
    trees, size = np.arange(n), n * (rounds + 1)
    with in_trickbit():
        nodes = roots[np.tile(trees, rounds + 1)]
        legal, signs = np.zeros((size, 64), bool), np.zeros(size)
        legal[:n], signs[:n] = legal_masks(roots), 1 - 2 * roots.turn
    children = np.zeros((size, 64), np.int32)  # 0 until the card has been tried
    visits = np.zeros((size, 64), np.float32)
    totals = np.zeros((size, 64), np.float32)  # of player 0's final margin

    for new in range(n, size, n):
        # Walk down each tree by the upper confidence bound, as far as a card not yet tried.
        parents, cards, walking, paths = trees.copy(), np.zeros(n, int), trees, []
        while len(walking):
            at = parents[walking]
            tried = visits[at] + 1e-6
            doubt = np.sqrt(np.log(2 + tried.sum(axis=1, keepdims=True)) / tried)
            bounds = signs[at, None] * totals[at] / tried + EXPLORATION * doubt
            cards[walking] = np.where(legal[at], bounds, -np.inf).argmax(axis=1)
            paths.append((walking, at, cards[walking]))
            below = children[at, cards[walking]]
            walking = walking[below > 0]
            parents[walking] = below[below > 0]

        # A finished deal has no legal card, so it has chosen 0, which leaves it as it is.
        with in_trickbit():
            leaves = nodes[parents]
            leaves.play(cards)
            nodes[new : new + n] = leaves
            observations, so_far, is_over = envs.observe(leaves), margins(leaves), leaves.is_over
            legal[new : new + n], signs[new : new + n] = legal_masks(leaves), 1 - 2 * leaves.turn
        children[parents, cards] = np.where(cards > 0, new + trees, 0)
        values = so_far + np.where(is_over, 0, signs[new : new + n] * network(observations))
        for walked, at, card in paths:
            visits[at, card] += 1
            totals[at, card] += values[walked]

    means = signs[:n, None] * totals[:n] / np.maximum(visits[:n], 1)
    return np.where(visits[:n] > 0, means, -np.inf).argmax(axis=1)


def main() -> None:
    deals, rounds, examples = (16, 30, 2000) if "--quick" in sys.argv else (256, 100, 20_000)
    chance = np.random.default_rng(1)
    network = Network(examples, chance)
    states = duel.States.deal(duel.batch.deal(deals, seed=1))
    began = time.process_time()
    while not states.is_over.all():
        cards, ours = random_cards(states, chance), states.turn == 0
        if ours.any():
            cards[ours] = search(states[ours], network, rounds)
        states.play(cards)
    share = seconds_in_trickbit / (time.process_time() - began)
    ends = states.returns()[:, 0]
    print(f"The search won {(ends > 0).sum()} of {deals} deals against random cards.")
    error = ends.std(ddof=1) / np.sqrt(deals)
    print(f"Its mean margin was {ends.mean():.0f} points, with a standard error of {error:.0f}.")
    print(f"It spent {share:.0%} of its time in trickbit.")


if __name__ == "__main__":
    main()
