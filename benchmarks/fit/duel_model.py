"""The network of duel/bots/network.hpp in PyTorch, and its weights as the bot holds them.

Every value is for the leader, in units of two points of margin.
"""

from __future__ import annotations

import ctypes
import textwrap
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from toolkit import compiled
from torch import Tensor, nn

Array = NDArray[Any]

FEATURE_VERSION = 2  # of the network that this file mirrors; features.hpp has its own
POSITION = np.dtype([("hands", "u8", 2), ("tricks", "i4"), ("edge", "i4")])
SUMS = 4  # that a card hears: the lower and higher cards of its suit, and then of all suits
# Where the processor has it, bfloat16 makes a step much faster. Elsewhere it is slower.
HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class Constants(NamedTuple):
    """Those of the C++ headers."""

    version: int
    inputs: int
    units: int
    layers: int
    keys: int
    relations: int
    one: int
    most_unit: int
    most_output: int
    weight_bits: int
    whole_deal: int
    weights_size: int


class Described(NamedTuple):
    """Positions with one size of hand, as the network takes them."""

    inputs: Tensor  # [position, card, input]
    hearing: Tensor  # [position, card * SUMS, other card]
    relations: Tensor  # this and the rest are [position, lead, reply]
    known: Tensor  # the part of a guess that needs no network
    goes_on: Tensor  # whether there is any other part
    useful: Tensor  # whether a search would try the reply


def hand_size(positions: Array) -> int:
    return int(positions["hands"][0, 0]).bit_count()


class Bridge:
    """The calls of duel_bridge.cpp."""

    def __init__(self, folder: Path) -> None:
        self.library = compiled(Path(__file__).with_name("duel_bridge.cpp"), folder)
        numbers = np.empty(len(Constants._fields), np.intc)
        self.library.constants(numbers.ctypes)
        self.constants = Constants(*numbers.tolist())
        if self.constants.version != FEATURE_VERSION:
            raise RuntimeError("the bot's network has changed, and duel_model.py has not")

    def describe(self, positions: Array) -> Described:
        n, size = len(positions), hand_size(positions)
        arrays = [
            np.empty((n, 2 * size, self.constants.inputs), "f4"),
            np.empty((n, 2 * size * SUMS, 2 * size), "f4"),
            *(np.empty((n, size, size), dtype) for dtype in ("i8", "f4", "?", "?")),
        ]
        self.library.describe(positions.ctypes, ctypes.c_size_t(n), *(a.ctypes for a in arrays))
        return Described(*map(torch.from_numpy, arrays))

    def values(self, weights: bytes, positions: Array, guesses: Array | None = None) -> Array:
        """What the bot makes of each position with these weights, before any search."""
        values = np.empty(len(positions), "f4")
        n, out = ctypes.c_size_t(len(positions)), None if guesses is None else guesses.ctypes
        self.library.forecast(weights, positions.ctypes, n, values.ctypes, out)
        return values

    def guesses(self, weights: bytes, positions: Array) -> Array:
        """The same by lead and reply. A reply that is not useful has infinity."""
        size = hand_size(positions)
        guesses = np.full((len(positions), size, size), np.inf, "f4")
        self.values(weights, positions, guesses)
        return guesses


class Model(nn.Module):
    def __init__(self, constants: Constants) -> None:
        super().__init__()
        self.constants, units = constants, constants.units
        outputs = constants.keys + constants.relations + 2  # with the worth and the correction
        self.first = nn.ModuleList(nn.Linear(constants.inputs, units) for _ in range(2))
        self.layers = nn.ModuleList(
            nn.Linear((1 + SUMS) * units, units) for _ in range(constants.layers)
        )
        self.last = nn.ModuleList(nn.Linear(units, outputs) for _ in range(2))
        with torch.no_grad():
            for parameter in self.last.parameters():
                parameter *= 0.3

    def forward(self, described: Described) -> tuple[Tensor, Tensor]:
        """The guesses by lead and reply, and the correction of each position's best guess."""
        most_unit = self.constants.most_unit / self.constants.one
        most_output = self.constants.most_output / self.constants.one
        sides = described.inputs.chunk(2, 1)
        units = torch.cat([first(side) for first, side in zip(self.first, sides, strict=True)], 1)
        dtype = torch.bfloat16 if HAS_BFLOAT16 else torch.float32
        units = nn.functional.hardtanh(units.to(dtype), 0, most_unit)
        hearing = described.hearing.to(dtype)
        with torch.autocast("cpu", enabled=HAS_BFLOAT16):
            for layer in self.layers:
                heard = (hearing @ units).view(*units.shape[:2], -1)
                units = units + layer(torch.cat([units, heard], 2))
                units = nn.functional.hardtanh(units, 0, most_unit)
        leads, replies = (
            nn.functional.hardtanh(last(side), -most_output, most_output)
            for last, side in zip(self.last, units.float().chunk(2, 1), strict=True)
        )
        lead_keys, lead_prices, lead_shares = leads.tensor_split(self.splits, 2)
        reply_keys, reply_prices, reply_shares = replies.mT.tensor_split(self.splits, 1)
        worth, correction = (lead_shares.sum(1) + reply_shares.sum(2)).unbind(1)
        relations = described.relations
        prices = lead_prices.gather(2, relations) + reply_prices.gather(1, relations)
        rest = worth[:, None, None] + 2 * prices + lead_keys @ reply_keys
        return described.known + rest * described.goes_on, correction

    @property
    def splits(self) -> list[int]:
        """Where an output's keys end, and its prices."""
        return [self.constants.keys, self.constants.keys + self.constants.relations]

    def integers(self) -> list[Array]:
        """The matrices and biases in the order and the layout of `network::Weights`."""
        units, one = self.constants.units, 1 << self.constants.weight_bits

        def matrix(weight: Tensor) -> Array:
            padded = nn.functional.pad(weight, (0, 0, 0, units - len(weight)))
            rounded = (padded * one).round().clamp(-(2**15) + 1, 2**15 - 1).short()
            return rounded.view(units, -1, 2).transpose(0, 1).flatten().numpy()

        def bias(numbers: Tensor) -> Array:
            padded = nn.functional.pad(numbers, (0, units - len(numbers)))
            return (padded * one * self.constants.one + one // 2).round().int().numpy()

        parts = []
        for linear in [*self.first, *self.layers, *self.last]:
            weight, offset = linear.weight.detach(), linear.bias.detach()
            if linear in self.layers:
                if HAS_BFLOAT16:  # as training saw them
                    weight, offset = weight.bfloat16().float(), offset.bfloat16().float()
                by_card, weight = weight.split(3 * units, 1)
                parts.append(matrix(by_card + torch.eye(*by_card.shape)))
            parts += [matrix(weight), bias(offset)]
        return parts

    def packed(self) -> bytes:
        """A `network::Weights`."""
        weights = b"".join(part.tobytes() for part in self.integers())
        assert len(weights) == self.constants.weights_size
        return weights

    def header(self) -> str:
        """The text of weights.hpp."""
        numbers = (", ".join(map(str, part)) + "," for part in self.integers())
        lines = [
            "// Written by benchmarks/fit/train.py.",
            "#pragma once\n",
            '#include "trickbit/duel/bots/network.hpp"\n',
            "// clang-format off",
            "namespace trickbit::duel::network {\n",
            f"static_assert(kFeatureVersion == {FEATURE_VERSION}, "
            '"the features have changed: fit the weights again");\n',
            '#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored "-Wmissing-braces"',
            "inline constexpr Weights kWeights = {",
            *(textwrap.fill(text, 100, break_on_hyphens=False) for text in numbers),
            "};\n#pragma GCC diagnostic pop\n",
            "}  // namespace trickbit::duel::network\n",
        ]
        return "\n".join(lines)
