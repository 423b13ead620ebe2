"""Trains the Kozel bots' policy network by self-play, in rounds of policy iteration.

A round plays a batch of deals by the network. At each choice the likely cards are all played out,
in the same deal and with the same luck, and the network learns by how much each did better than
the others. It sees one seat's knowledge only, so what it learns is the mean over the hidden hands.
"""

from __future__ import annotations

import functools
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from kozel_model import Choices, Network, Shape, feature_basis, header
from numpy.typing import NDArray
from toolkit import Checkpoint, compiled

from trickbit import Card, Suit, kozel, native
from trickbit.arena import Entrant, arena


class Cooling(NamedTuple):
    first: float
    last: float

    def at(self, rest: float) -> float:
        """The value when this share of the rounds is left."""
        return self.last + (self.first - self.last) * rest**2


ROUNDS, WARM_UP, CHECKPOINTS = 4000, 10, 80
DEALS = 4096  # in a round
BATCH = 4096  # choices in a step of the optimizer
RATE = 0.01
REPORTED_PAIRS = 5000

# In penalties. A card that the network thinks this much worse is played e times less often.
# The bots know the last value as Logits::kTemperature.
TEMPERATURE = Cooling(0.15, 0.04)
ATTENTION = Cooling(0.25, 0.15)  # likewise, for how often it is played out
PER_POINT = 0.004  # tells apart the cards that tie on penalties
SLIPS = 0.03  # the share of random cards, so that it also meets what it would never play
LARGEST_HAND = 9


class Variant(NamedTuple):
    """A kind of deal to learn from."""

    share: float
    rules: kozel.Rules
    barred_teams: tuple[int, ...] = (1,)  # seat 0 leads
    first_lead: str | None = None


SIXES = kozel.Rules.preset("shoha32")
VARIANTS = [
    Variant(0.42, kozel.Rules()),
    Variant(0.07, kozel.Rules(catch_penalty=12), (0, 1), "AD"),  # a match's first deal
    Variant(0.10, kozel.Rules.preset("clubs32")),
    Variant(0.16, SIXES),
    Variant(0.10, kozel.Rules.preset("tula")),
    Variant(0.03, SIXES.replace(catch_penalty=0), ()),
    Variant(0.03, SIXES, ()),
    Variant(0.03, SIXES.replace(ranks="6TJQKA")),
    Variant(0.03, SIXES.replace(ranks="69TJQKA")),
    Variant(0.03, SIXES.replace(ranks="6789TJQKA")),
]


def deals(variant: Variant, n: int, rng: np.random.Generator) -> kozel.States:
    seed, leaders = int(rng.integers(2**63)), 0
    hands = kozel.batch.deal(n, seed, rules=variant.rules)
    if variant.first_lead:
        leaders = (hands & np.uint64(1 << int(Card(variant.first_lead)))).argmax(axis=1)
    # Where the trump varies, the variants' re-deals ignore it, so these hands stand under any.
    trumps = Suit.CLUBS if variant.rules.trump == "clubs" else rng.integers(4, size=n)
    return kozel.States.deal(
        hands, leaders, trumps, variant.rules, variant.barred_teams, variant.first_lead
    )


def mixed_deals(n: int, rng: np.random.Generator) -> kozel.States:
    kinds = rng.choice(len(VARIANTS), n, p=[variant.share for variant in VARIANTS])
    states = deals(VARIANTS[0], n, rng)
    for kind, variant in enumerate(VARIANTS[1:], 1):
        states[kinds == kind] = deals(variant, int((kinds == kind).sum()), rng)
    return states


class Opinions(NamedTuple):
    """What the network thinks of each of many positions."""

    cards: NDArray[np.uint8]  # the legal ones, padded with 0
    losses: NDArray[np.float32]  # against the best card, in penalties
    drawn: NDArray[np.uint8]  # the card that it plays with the deal's luck


class Player:
    """The network as the bots run it, in integers, through kozel_bridge.cpp."""

    def __init__(self, folder: Path) -> None:
        self.library = compiled(Path(__file__).with_name("kozel_bridge.cpp"), folder)
        numbers = np.empty(len(Shape._fields), np.int32)
        self.library.shape(numbers.ctypes)
        self.shape = Shape(*numbers.tolist())
        self.weights = torch.empty(0)  # PyTorch aligns its memory as the vectors need
        self.temperature = 1.0

    def load(self, network: Network, temperature: float) -> None:
        self.weights = torch.cat([part.flatten() for part in network.integers(temperature)])
        self.temperature = temperature

    def bases(self) -> tuple[torch.Tensor, torch.Tensor]:
        deal = native.pack(kozel.State(["QC", "AS", "KS", "9S"]), history=True)
        of_table, of_card = np.zeros((2, self.shape.most_of_table, 8), np.int32)
        self.library.runs(deal.ctypes, of_table.ctypes, of_card.ctypes)
        return feature_basis(of_table), feature_basis(of_card)

    def opinions(self, states: kozel.States, luck: NDArray[np.int64]) -> Opinions:
        cards = np.zeros((len(states), LARGEST_HAND), np.uint8)
        logits = np.full(cards.shape, -np.inf, np.float32)
        drawn = np.empty(len(states), np.uint8)
        packed, weights = native.pack(states, history=True), self.weights.numpy()
        outputs = cards.ctypes, logits.ctypes, drawn.ctypes
        self.library.logits(weights.ctypes, packed.ctypes, len(states), luck.ctypes, *outputs)
        behind = logits.max(axis=1, keepdims=True) - logits
        return Opinions(cards, behind * (self.temperature / self.shape.per_nat), drawn)

    def features(
        self, states: kozel.States, cards: NDArray[np.uint8]
    ) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
        of_table = np.full((len(states), self.shape.most_of_table), self.shape.table_rows, np.int16)
        of_card = np.empty((np.count_nonzero(cards), self.shape.of_card), np.int16)
        packed = native.pack(states, history=True)
        self.library.features(
            packed.ctypes, len(states), cards.ctypes, of_table.ctypes, of_card.ctypes
        )
        return of_table, of_card

    def play_out(self, states: kozel.States, luck: NDArray[np.int64]) -> NDArray[np.float32]:
        """What each deal comes to for team 0."""
        margins = np.empty((len(states), 2), np.float32)
        packed, weights = native.pack(states, history=True), self.weights.numpy()
        self.library.play_out(
            weights.ctypes, packed.ctypes, len(states), luck.ctypes, margins.ctypes
        )
        return margins[:, 0] + PER_POINT * margins[:, 1]


def self_play(
    player: Player, states: kozel.States, attention: float, rng: np.random.Generator
) -> Choices:
    """Plays the deals, and at each choice plays out the other cards that are worth a look."""
    luck = rng.integers(2**63, size=len(states))
    # The same luck gives the same cards, so the drawn card needs no playout of its own.
    endings = player.play_out(states, luck)
    found = []
    while len(states):
        cards, losses, drawn = player.opinions(states, luck)
        is_drawn = cards == drawn[:, None]
        tolerance = attention * rng.standard_exponential(cards.shape, np.float32)
        tried = is_drawn | (losses < tolerance)
        tried &= tried.sum(axis=1, keepdims=True) > 1  # one card alone teaches nothing

        parents, places = np.nonzero(tried & ~is_drawn)
        children = states[parents]
        children.play(cards[parents, places])
        results = endings[:, None].repeat(LARGEST_HAND, axis=1)
        results[parents, places] = player.play_out(children, luck[parents])
        results[states.turn % 2 == 1] *= -1
        kept = tried.any(axis=1)
        of_table, of_card = player.features(states[kept], (cards * tried)[kept])
        found.append(Choices(of_table, tried[kept].sum(axis=1), of_card, results[tried]))

        slipped = np.flatnonzero(rng.random(len(states)) < SLIPS)
        drawn[slipped] = cards[slipped, rng.integers(np.count_nonzero(cards[slipped], axis=1))]
        states.play(drawn)
        endings[slipped] = player.play_out(states[slipped], luck[slipped])
        going = ~states.is_over
        states, luck, endings = states[going], luck[going], endings[going]
    return Choices(*map(np.concatenate, zip(*found, strict=True)))


class Alone:
    """The network as an arena's bot, which plays its favourite card with no search."""

    def __init__(self, player: Player) -> None:
        self.player = player

    def choose_many(self, views: list[kozel.MatchView]) -> list[Card]:
        # Any deal that agrees with a view will do, since the network reads the seat's hand only.
        states = kozel.States(kozel.Sampler(view.deal, seed=1).draw() for view in views)
        cards, losses, _ = self.player.opinions(states, np.zeros(len(views), np.int64))
        return [Card(row[place]) for row, place in zip(cards, losses.argmin(axis=1), strict=True)]


def report(player: Player, pairs: int) -> None:
    """Prints how the network does against the installed one. Nothing is learnt from it."""
    ours = Entrant(functools.partial(Alone, player), label="the new network", shared=True)
    installed = Entrant("search", count=1, label="the installed one")
    print("Kozel:", arena("kozel", [ours, installed], pairs, unit="deal", workers=1), flush=True)


def train(folder: Path, scale: float) -> str:
    """Runs or resumes the training, and gives the text of weights.hpp."""
    rounds = max(2, round(ROUNDS * scale))
    player, checkpoint = Player(folder), Checkpoint(folder / "kozel.pt")
    torch.manual_seed(1)
    network = Network(player.shape, *player.bases())
    optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.99), fused=True)
    done, save_every = 0, max(1, rounds // CHECKPOINTS)
    if saved := checkpoint.load():
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["done"]

    while done < rounds:
        rng, rest = np.random.default_rng([1, done]), 1 - done / rounds
        player.load(network, TEMPERATURE.at(rest))
        choices = self_play(player, mixed_deals(DEALS, rng), ATTENTION.at(rest), rng)
        done += 1
        optimizer.param_groups[0]["lr"] = RATE * rest * min(1, done / WARM_UP)
        for batch in choices.batches(BATCH, rng):
            optimizer.zero_grad()
            network.loss(batch).backward()
            optimizer.step()
        if done % save_every == 0 or done == rounds:
            checkpoint.save(
                {"network": network.state_dict(), "optimizer": optimizer.state_dict(), "done": done}
            )
            print(f"Kozel: round {done:,} of {rounds:,}", flush=True)
    player.load(network, TEMPERATURE.last)
    report(player, max(5, round(REPORTED_PAIRS * scale)))
    return header(network, TEMPERATURE.last)
