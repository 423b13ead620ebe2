"""Trains the network of Duel's search bot. train.py runs it.

In each round the network plays new deals against itself, and their positions are labelled by what
each lead and reply is worth. Small hands get the solver's values. Large hands and races get the
network's own values one trick later, which carries the exact ones upwards from round to round.
"""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from duel_model import POSITION, Array, Bridge, Described, Model, hand_size
from toolkit import Checkpoint
from torch import Tensor
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from trickbit import Card, duel

SEED = 1
ROUNDS = 28
# These three are for each round.
DEALS = 2000
STEPS = 2200
TABLES = {14: 80, 13: 500, 12: 1400, 11: 1400, 9: 1000}  # by the cards in a hand

RACE_SHARE = 0.3
SMALLEST_ESTIMATED = 13  # below this size of hand, a whole deal has exact labels only
ESTIMATED_TRICKS = 32  # the pairs of a lead and a reply that are labelled in a larger one
EXACT_BATCH, ESTIMATED_BATCH = 64, 24
JOKERS = [int(Card("BJ")), int(Card("RJ"))]

# Labelled positions by the cards in a hand.
Samples = dict[int, Array]


def labelled(positions: Array, labels: Array) -> Array:
    """`labels` are by lead and reply, and NaN where there is none."""
    samples = np.empty(len(positions), [("position", POSITION), ("labels", "f2", labels.shape[1:])])
    samples["position"], samples["labels"] = positions, labels
    return samples


def merged(parts: list[Samples]) -> Samples:
    sizes = sorted({size for part in parts for size in part})
    return {size: np.concatenate([part[size] for part in parts if size in part]) for size in sizes}


def relevance(guesses: Tensor) -> Tensor:
    """How much each trick matters to a search: less, the more that its two cards give away."""
    worst = guesses.amin(2, keepdim=True)
    regret = (guesses - worst) + (worst.amax(1, keepdim=True) - worst)
    return (1 + regret / 2) ** -2


@dataclass
class Deals:
    """Deals between tricks, with one size of hand. Each has a horizon, as in position.hpp."""

    states: duel.States
    tricks: Array
    edge: Array
    is_race: Array

    def __len__(self) -> int:
        return len(self.states)

    def __getitem__(self, index: Array) -> Deals:
        return Deals(self.states[index], self.tricks[index], self.edge[index], self.is_race[index])

    def positions(self) -> Array:
        positions, hands = np.empty(len(self), POSITION), self.states.hands
        positions["hands"] = np.where(self.states.turn[:, None], hands[:, ::-1], hands)
        positions["tricks"], positions["edge"] = self.tricks, self.edge
        return positions

    def cards(self) -> Array:
        """`[deal, side, place]`: the leader's cards and the other's, in the order of their bits."""
        hands = self.positions()["hands"].astype("<u8")
        bits = np.unpackbits(hands.view("u1"), bitorder="little")
        return (np.flatnonzero(bits) % 64).astype("u1").reshape(len(self), 2, -1)

    def play(self, leads: Array, replies: Array) -> Array:
        """Plays a trick in each deal, and gives half the leader's margin in it."""
        self.states.play(leads)
        self.states.play(replies)
        self.tricks -= self.is_race & ~np.isin(leads, JOKERS) & ~np.isin(replies, JOKERS)
        scores = duel.batch.score(leads, replies).astype("f4")
        return (scores[:, 0] - scores[:, 1]) / 2


@dataclass
class Teacher:
    """Makes and labels the positions of one round, with the network as it was at the start."""

    bridge: Bridge
    weights: bytes
    rng: np.random.Generator

    def deal(self, n: int) -> Deals:
        states = duel.States.deal(duel.batch.deal(n, seed=int(self.rng.integers(2**63))))
        is_race = np.arange(n) < RACE_SHARE * n
        # A race is at most 25 scoring tricks long, which leaves one for each joker.
        tricks = np.where(is_race, self.rng.integers(1, 26, n), self.bridge.constants.whole_deal)
        return Deals(states, tricks, is_race * self.rng.integers(10, size=n), is_race)

    def play(self, deals: Deals, guesses: Array, temperature: Array | float) -> None:
        """Plays a trick in each deal. A higher temperature makes poor cards likelier."""
        rows, cards = np.arange(len(deals)), deals.cards()
        noise = self.rng.gumbel(size=(2, *guesses.shape[:2])) * np.reshape(temperature, (-1, 1))
        leads = (guesses.min(2) + noise[0]).argmax(1)
        replies = (guesses[rows, leads] - noise[1]).argmin(1)
        deals.play(cards[rows, 0, leads], cards[rows, 1, replies])

    def estimated(self, deals: Deals, guesses: Array) -> Array:
        """Labels a draw of the tricks that matter, by the network's values after them."""
        n, size = guesses.shape[:2]
        chances = relevance(torch.from_numpy(guesses)).numpy().reshape(n, -1)
        # The largest of these ratios are a draw without replacement.
        ratios = chances**2 / (self.rng.standard_exponential(chances.shape, "f4") + 1e-9)
        drawn = min(ESTIMATED_TRICKS, size * size)
        rows = np.repeat(np.arange(n), drawn)
        leads, replies = np.divmod(np.argpartition(-ratios, drawn - 1)[:, :drawn].ravel(), size)
        children, cards = deals[rows], deals.cards()
        gains = children.play(cards[rows, 0, leads], cards[rows, 1, replies])
        labels = np.full(guesses.shape, np.nan, "f2")
        labels[rows, leads, replies] = gains - self.bridge.values(
            self.weights, children.positions()
        )
        return labelled(deals.positions(), labels)

    def lines(self, roots: Deals) -> Iterator[Deals]:
        """The roots, and then a few lines from each, trick by trick, in the order of the roots.

        A search meets worse play than a game does, so the lines are careless.
        """
        size = hand_size(roots.positions())
        yield roots
        # A large table is dear, so it gives more lines. Small hands come from the small tables.
        lines, length = (2 * (size - 10), min(size - 9, 3)) if size > 10 else (1, size - 2)
        deals = roots[np.arange(len(roots)).repeat(lines)]
        for _ in range(length):
            self.play(deals, self.bridge.guesses(self.weights, deals.positions()), 1.0)
            yield deals[np.arange(len(deals))]

    def exact(self, roots: Deals) -> Samples:
        """Labels every trick of the positions that follow each root, from one table of it."""
        steps = list(self.lines(roots))
        # Once a card is led, the table's values of the replies are a row of labels.
        led = [deals.states.expand().children for deals in steps]
        moves = [np.empty((len(each), 64), "i2") for each in led]
        for number, root in enumerate(roots.states):
            table = duel.Tablebase(root)
            for each, found in zip(led, moves, strict=True):
                share = len(found) // len(roots)
                own = slice(number * share, (number + 1) * share)
                found[own] = duel.batch.solve(each[own], table=table, all_moves=True).moves
        samples = {}
        for deals, found in zip(steps, moves, strict=True):
            positions = deals.positions()
            size, points = hand_size(positions), deals.states.points
            so_far = (points[:, 0] - points[:, 1]) * (1 - 2 * deals.states.turn)
            margins = -found[found != np.iinfo("i2").min].reshape(-1, size, size)
            samples[size] = labelled(positions, (margins - so_far[:, None, None]) / 2)
        return samples

    def samples(self, share: float) -> tuple[Samples, Samples]:
        """A round's exact samples, and its estimated ones."""
        deals = self.deal(max(int(DEALS * share), 8))
        temperature = np.exp(self.rng.normal(-1.5, 1.2, len(deals)))
        exact, estimated = [], {}
        for size in range(27, 1, -1):
            guesses = self.bridge.guesses(self.weights, deals.positions())
            wanted = np.flatnonzero(deals.is_race | (size >= SMALLEST_ESTIMATED))
            if len(wanted):
                estimated[size] = self.estimated(deals[wanted], guesses[wanted])
            fewest = 1 if size == min(TABLES) else 0  # so that every scale has exact samples
            if tables := max(int(TABLES.get(size, 0) * share), fewest):
                whole = self.rng.permutation(np.flatnonzero(~deals.is_race))
                exact.append(self.exact(deals[whole[:tables]]))
            self.play(deals, guesses, temperature)
            deals, temperature = deals[deals.tricks > 0], temperature[deals.tricks > 0]
        return merged(exact), estimated


def best_value(guesses: Tensor) -> Tensor:
    return guesses.amin(2).amax(1)


def loss(model: Model, described: Described, labels: Tensor) -> Tensor:
    guesses, correction = model(described)
    has_label = ~labels.isnan()
    errors = (guesses - labels.nan_to_num()) * has_label
    with torch.no_grad():
        tried = guesses.masked_fill(~described.useful, torch.inf)
        # Advice shows the replies that no search tries, so they keep a little weight.
        weights = (relevance(tried) + 0.003) * has_label
        weights /= weights.sum((1, 2), keepdim=True)
    shared = (errors * weights).sum((1, 2))
    # An error that all the tricks of a position share changes no move there, so it weighs less.
    guess_loss = (errors**2 * weights).sum((1, 2)) - 0.8 * shared**2
    with torch.no_grad():
        filled = torch.where(has_label, labels, tried - shared[:, None, None])
        missed = best_value(filled) - best_value(tried)
    return (guess_loss + 0.05 * (correction - missed) ** 2).sum()


def report(bridge: Bridge, weights: bytes, samples: Array) -> str:
    """How the bot's own network does, with no search, on exact samples that are new to it."""
    positions, labels = samples["position"].copy(), samples["labels"].astype("f4")
    after_leads = labels.min(2)
    values = after_leads.max(1)
    error = 2 * np.sqrt(np.mean((bridge.values(weights, positions) - values) ** 2))
    leads = bridge.guesses(weights, positions).min(2).argmax(1)
    lost = 2 * np.mean(values - after_leads[np.arange(len(leads)), leads])
    cards = hand_size(positions)
    return f"at {cards} cards each it erred by {error:.2f} points, and a lead lost {lost:.3f}"


class Learner:
    """The model with its optimisers: Muon for the hidden matrices, and Adam for the rest.

    The running average of its weights is steadier, so that is what teaches, and what is kept.
    """

    RATES = (0.006, 0.001)

    def __init__(self, bridge: Bridge) -> None:
        torch.manual_seed(SEED)
        self.bridge, self.model = bridge, Model(bridge.constants)
        hidden = [linear.weight for linear in [*self.model.first, *self.model.layers]]
        rest = [p for p in self.model.parameters() if all(p is not each for each in hidden)]
        self.optimisers = [
            torch.optim.Muon(hidden, weight_decay=0.01, momentum=0.9, ns_steps=3),
            torch.optim.Adam(rest, betas=(0.9, 0.99), fused=True),
        ]
        self.average = AveragedModel(self.model, multi_avg_fn=get_ema_multi_avg_fn(0.99))
        self.parts = [self.model, self.average, *self.optimisers]

    def step(self, batches: list[Array], pace: float) -> None:
        self.model.zero_grad()
        for batch in batches:
            described = self.bridge.describe(batch["position"].copy())
            labels = torch.from_numpy(batch["labels"].astype("f4"))
            (loss(self.model, described, labels) / EXACT_BATCH).backward()
        for optimiser, rate in zip(self.optimisers, self.RATES, strict=True):
            optimiser.param_groups[0]["lr"] = rate * pace
            optimiser.step()
        self.average.update_parameters(self.model)


def draw(samples: Samples, n: int, rng: np.random.Generator) -> Array:
    """A batch with one size of hand. A sample's chance of being in it grows with its size."""
    groups = list(samples.values())
    counts = np.array([len(group) * min(size, 13) ** 2 for size, group in samples.items()])
    group = groups[rng.choice(len(groups), p=counts / counts.sum())]
    return group[rng.integers(len(group), size=n)]


def train(folder: Path, scale: float) -> str:
    """Trains from the last checkpoint in `folder`, and gives the text of weights.hpp."""
    torch.set_flush_denormal(True)
    share = scale**0.5  # of the rounds, and of the work in each
    rounds, steps = max(round(ROUNDS * share), 1), max(round(STEPS * share), 1)
    bridge = Bridge(folder)
    learner, checkpoint = Learner(bridge), Checkpoint(folder / "duel.pt")
    done = 0
    if saved := checkpoint.load():
        done = saved["rounds"]
        for part, state in zip(learner.parts, saved["parts"], strict=True):
            part.load_state_dict(state)
    # Exact samples never go stale, so those of all rounds are kept.
    stores = [Checkpoint(folder / f"duel-exact-{number}.pt") for number in range(rounds)]
    exact = merged([store.load()["samples"] for store in stores[:done]])

    for number in range(done, rounds):
        began, rng = time.monotonic(), np.random.default_rng([SEED, number])
        weights = learner.average.module.packed()
        fresh, estimated = Teacher(bridge, weights, rng).samples(share)
        stores[number].save({"samples": fresh})
        exact = merged([exact, fresh])
        before = report(bridge, weights, fresh[min(max(fresh), 12)])
        labelled_at = time.monotonic()
        for step in range(number * steps, (number + 1) * steps):
            batches = [draw(exact, EXACT_BATCH, rng)]
            if number:  # the first round's estimates are of an untrained network
                batches.append(draw(estimated, ESTIMATED_BATCH, rng))
            learner.step(batches, min((step + 1) / 50, 1, 1.2 * (1 - step / (rounds * steps))))
        parts = [part.state_dict() for part in learner.parts]
        checkpoint.save({"rounds": number + 1, "parts": parts})
        times = (
            f"{labelled_at - began:.0f} s to label, {time.monotonic() - labelled_at:.0f} s to fit"
        )
        print(f"Duel: round {number + 1} of {rounds}, {times}; before, {before}", flush=True)
    return learner.average.module.header()
