"""The network of kozel/bots/policy_network.hpp in floating point, and the header of its weights."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

# Adam moves every parameter about equally far. These factors make some of them move less.
OWN, DENSE, OUT = 0.5, 0.25, 0.25


class Shape(NamedTuple):
    """The constants of the C++."""

    version: int
    table_rows: int
    card_rows: int
    most_of_table: int
    of_card: int
    table_units: int
    card_units: int
    row_one: int
    dense_one: int
    out_one: int
    per_nat: int


class Choices(NamedTuple):
    """Positions, and the cards that were played out in each. The last two fields are by card."""

    of_table: NDArray[np.int16]  # padded with the row past the last
    sizes: NDArray[np.int64]  # the number of cards
    of_card: NDArray[np.int16]
    results: NDArray[np.float32]  # in penalties, for the team on turn

    def parents(self) -> Tensor:
        """By card, the number of its position."""
        return torch.from_numpy(np.arange(len(self.sizes)).repeat(self.sizes))

    def batches(self, size: int, rng: np.random.Generator) -> Iterator[Choices]:
        starts = self.sizes.cumsum() - self.sizes
        order = rng.permutation(len(self.sizes))
        for chosen in np.array_split(order, max(1, len(order) // size)):
            sizes = self.sizes[chosen]
            shifts = starts[chosen] - (sizes.cumsum() - sizes)
            cards = np.arange(sizes.sum()) + shifts.repeat(sizes)
            by_card = (field.take(cards, axis=0) for field in self[2:])
            yield Choices(self.of_table.take(chosen, axis=0), sizes, *by_card)


def feature_basis(runs: NDArray[np.int32]) -> Tensor:
    """For each row of weights, which steps of its feature's digits it has reached.

    Each step gets weights too, which the rows past it share. A rare row then learns from its
    neighbours. The bots never see this, since the header holds the sums.
    """
    blocks = []
    for _, *levels in np.unique(runs[runs[:, 1] > 0], axis=0).tolist():
        levels = [n for n in levels if n]
        digits = np.indices(levels).reshape(len(levels), -1)
        steps = [
            ((digit[:, None] >= np.arange(1, n)) - 0.5) / math.sqrt(n - 1)
            for digit, n in zip(digits, levels, strict=True)
        ]
        blocks.append(torch.from_numpy(np.hstack(steps)).float())
    return torch.block_diag(*blocks)


class SumOfRows(torch.autograd.Function):
    """`embedding_bag`, with a gradient that sorts its few distinct rows by radix."""

    @staticmethod
    def forward(context: Any, weights: Tensor, rows: NDArray[np.int16]) -> Tensor:
        context.rows, context.size = rows, len(weights)
        return embedding_bag(torch.from_numpy(rows.astype(np.int32)), weights.detach(), mode="sum")

    @staticmethod
    def backward(context: Any, slopes: Tensor) -> tuple[Tensor, None]:
        # A row's gradient is a sum of rows too: of the slopes of the samples that used it.
        rows = context.rows.ravel()
        users = rows.argsort(kind="stable") // context.rows.shape[1]
        uses = np.bincount(rows, minlength=context.size)
        starts = torch.from_numpy(uses.cumsum() - uses)
        return embedding_bag(torch.from_numpy(users), slopes.contiguous(), starts, mode="sum"), None


class Rows(nn.Module):
    """The weights of one layer's features."""

    def __init__(self, basis: Tensor, units: int) -> None:
        super().__init__()
        self.basis = basis
        self.own = nn.Parameter(torch.randn(len(basis), units) * 0.05)
        self.shared = nn.Parameter(torch.randn(basis.shape[1], units) * 0.2)

    def matrix(self) -> Tensor:
        return OWN * self.own + self.basis @ self.shared

    def forward(self, rows: NDArray[np.int16]) -> Tensor:
        padded = nn.functional.pad(self.matrix(), (0, 0, 0, 1))
        return SumOfRows.apply(padded, rows)


class Network(nn.Module):
    """Gives each card a value in penalties, of which only the differences have a meaning."""

    def __init__(self, shape: Shape, table_basis: Tensor, card_basis: Tensor) -> None:
        super().__init__()
        self.shape = shape
        self.table = Rows(table_basis, shape.table_units)
        self.card = Rows(card_basis, shape.card_units)
        self.dense = nn.Parameter(torch.randn(shape.table_units, shape.card_units) * 0.3)
        self.out = nn.Parameter(torch.randn(shape.card_units) * 0.1)

    def forward(self, choices: Choices) -> Tensor:
        shared = self.table(choices.of_table).relu_() @ (DENSE * self.dense)
        units = self.card(choices.of_card).add_(shared.index_select(0, choices.parents())).relu_()
        return units @ (OUT * self.out)

    def loss(self, choices: Choices) -> Tensor:
        errors, parents = self(choices) - torch.from_numpy(choices.results), choices.parents()
        # An error that all the cards of a choice share changes no card.
        totals = torch.zeros(len(choices.sizes)).index_add(0, parents, errors)
        means = totals / torch.from_numpy(choices.sizes)
        return (errors - means[parents]).square().mean()

    @torch.no_grad()
    def integers(self, temperature: float) -> list[Tensor]:
        """The arrays of `Weights`, for logits that are the values divided by the temperature."""
        scaled = [
            self.table.matrix() * self.shape.row_one,
            DENSE * self.dense * self.shape.dense_one,
            self.card.matrix() * self.shape.row_one,
            OUT * self.out * self.shape.out_one / temperature,
        ]
        # With these limits, the bot's last sum fits 32 bits whatever the units are.
        return [part.round().clamp(-1000, 1000).to(torch.int16) for part in scaled]


def header(network: Network, temperature: float) -> str:
    def braces(array: Tensor) -> str:
        if array.ndim == 1:
            return "{" + ",".join(map(str, array.tolist())) + "}"
        return "{" + ",\n".join(map(braces, array)) + "}"

    arrays = ",\n".join(map(braces, network.integers(temperature)))
    version = network.shape.version
    return f"""\
// Written by benchmarks/fit/train.py.
#pragma once

#include "trickbit/kozel/bots/policy_network.hpp"

namespace trickbit::kozel {{

// clang-format off
static_assert(Features::kVersion == {version}, "the features have changed: train again");
inline constexpr Weights kFitted{{
{arrays}}};
// clang-format on

}}  // namespace trickbit::kozel
"""
