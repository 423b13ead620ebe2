"""Fit the Duel search bot's evaluation, and write duel/bots/weights.hpp.

    python benchmarks/fit/duel_network.py          # needs NumPy and a C++ compiler

There are two networks: the margin of the whole deal, and the margin over the tricks that are left
in a race. Each is fitted to exact values from the solver. Hands too large to solve are labelled by
a search with the network so far, which carries the exact values up by a few cards each round.
"""

from __future__ import annotations

import argparse
import ctypes
import os
import shlex
import subprocess
import tempfile
import textwrap
from dataclasses import dataclass
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are too small to share

import numpy as np

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parents[1] / "cpp" / "include"
FEATURE_VERSION = 1  # of the features that this file computes; network.hpp has its own
TERMS, INPUTS, UNITS, SIBLINGS = 5, 21, 16, 8
ONE = 4096
JOKERS = (16, 32)
SAMPLE = np.dtype([("hands", "u8", 2), ("tricks", "i4"), ("value", "f4")])
SPLITS = np.cumsum([2 * INPUTS * UNITS, 2 * UNITS])
TERM_SIZE = SPLITS[-1] + 3

# Training sees the counts centred and scaled, as counts @ WHITEN; the written weights absorb that.
TYPICAL = np.array([1.5, 0, 1.5, 1.5, 0.3, 1.5, 3, 0.6, 3, 0.3] * 2)
SCALE = np.array([0.8, 0, 0.8, 0.5, 0.7, 0.5, 0.35, 0.6, 0.35, 0.7] * 2)
WHITEN = np.block([[np.diag(SCALE), np.zeros((20, 1))], [-TYPICAL * SCALE, 1]]).astype("f4")


@dataclass
class Batch:
    """Groups of sibling positions that have the same cards in hand and tricks to go."""

    factors: np.ndarray
    counts: np.ndarray  # [group, sibling, side, card, input]
    direct: np.ndarray
    values: np.ndarray


class Samples:
    """The calls of duel_samples.cpp."""

    def __init__(self, folder: Path, rng: np.random.Generator) -> None:
        library = folder / "samples.so"
        flags = ["-std=c++20", "-O2", "-DNDEBUG", "-shared", "-fPIC", f"-I{INCLUDE}"]
        compiler = shlex.split(os.environ.get("CXX", "c++"))
        subprocess.run([*compiler, *flags, HERE / "duel_samples.cpp", "-o", library], check=True)
        self.library, self.rng = ctypes.CDLL(str(library)), rng

    def seed(self) -> ctypes.c_uint64:
        return ctypes.c_uint64(int(self.rng.integers(2**63)))

    def batch(self, samples: np.ndarray) -> Batch:
        samples = np.ascontiguousarray(samples)
        cards = int(samples["hands"][0, 0]).bit_count()
        counts = np.empty((len(samples) // SIBLINGS, SIBLINGS, 2, cards, INPUTS), "u1")
        self.library.count_inputs(samples.ctypes, len(samples), cards, counts.ctypes)
        factors = np.empty(TERMS, "i4")
        self.library.term_factors(cards, int(samples["tricks"][0]), factors.ctypes)
        jokers = sum(samples["hands"] >> np.uint64(joker) & np.uint64(1) for joker in JOKERS)
        direct = np.c_[np.ones(len(samples)), jokers].astype("f4").reshape(-1, SIBLINGS, 3)
        values = samples["value"].reshape(-1, SIBLINGS)
        return Batch((factors / 256).astype("f4"), counts, direct, values)

    def exact_margins(self, player: Model, cards: int, tables: int, each: int) -> list[Batch]:
        out = np.empty(tables * each * (cards - 1) * SIBLINGS, SAMPLE)
        weights = player.integers()
        self.library.exact_margins(weights.ctypes, self.seed(), cards, tables, each, out.ctypes)
        return [self.batch(out[out["tricks"] == size]) for size in range(1, cards)]

    def groups(
        self, player: Model, model: Model, cards: int, tricks: int, depth: int, number: int
    ) -> Batch:
        out = np.empty(number * SIBLINGS, SAMPLE)
        first, second = player.integers(), model.integers()
        self.library.groups(
            first.ctypes, second.ctypes, self.seed(), cards, tricks, depth, number, out.ctypes
        )
        return self.batch(out)


class Model:
    """The network of duel/bots/network.hpp in floating point, trained by Adam."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        self.terms = np.zeros((TERMS, TERM_SIZE), "f4")
        self.terms[0] = rng.normal(size=TERM_SIZE) * 0.1

    def errors(self, batch: Batch, groups: np.ndarray | slice) -> tuple[np.ndarray, np.ndarray]:
        """The errors in these groups, and the gradient of the loss by the terms."""
        inputs, output, direct = np.split(batch.factors @ self.terms, SPLITS)
        inputs, output = WHITEN @ inputs.reshape(2, INPUTS, UNITS), output.reshape(2, UNITS, 1)
        counts, extra = batch.counts[groups], batch.direct[groups]
        cards = counts.shape[3]
        counts = np.moveaxis(counts, 2, 0).astype("f4", order="C").reshape(2, -1, INPUTS)
        units = np.maximum(counts @ inputs, 0)
        worth = (units @ output).reshape(2, -1, SIBLINGS, cards).sum((0, 3))
        errors = worth + extra @ direct - batch.values[groups]
        # An error that all siblings share changes no move, so it weighs a tenth.
        pull = (errors - 0.9 * errors.mean(1, keepdims=True)).ravel() / errors.size
        by_card = np.repeat(pull, cards)
        by_input = counts.transpose(0, 2, 1) @ ((units > 0) * by_card[:, None])
        by_input = WHITEN.T @ by_input * output.transpose(0, 2, 1)
        parts = by_input.ravel(), (by_card @ units).ravel(), pull @ extra.reshape(-1, 3)
        return errors, np.outer(batch.factors, np.concatenate(parts))

    def train(self, batches: list[Batch], weights: list[float], steps: int, rate: float) -> None:
        mean, square = np.zeros_like(self.terms), np.zeros_like(self.terms)
        chosen = self.rng.choice(len(batches), (steps, 4), p=np.divide(weights, sum(weights)))
        for step, numbers in enumerate(chosen, 1):
            gradient = sum(
                self.errors(batches[i], self.rng.integers(len(batches[i].values), size=6))[1]
                for i in numbers
            )
            mean += 0.1 * (gradient - mean)
            square += 0.002 * (gradient * gradient - square)
            pace = rate * min(step / 50, 1) * (1 + np.cos(np.pi * step / steps)) / 2
            self.terms -= pace * mean / (np.sqrt(square / (1 - 0.998**step)) + 1e-8)

    def spread(self, batch: Batch) -> str:
        """The error in points of margin: in all, and among siblings."""
        errors = 2 * self.errors(batch, slice(300))[0]
        return f"{np.sqrt((errors**2).mean()):.2f}/{np.sqrt(errors.var(1).mean()):.2f}"

    def integers(self) -> np.ndarray:
        terms = self.terms.copy()
        inputs = terms[:, : SPLITS[0]].reshape(TERMS, 2, INPUTS, UNITS)
        terms[:, : SPLITS[0]] = (WHITEN @ inputs).reshape(TERMS, -1)
        return np.rint(terms * ONE).astype("i4")


def fit_margin(samples: Samples, rng: np.random.Generator) -> Model:
    model = Model(rng)
    first = samples.exact_margins(model, 10, 400, 2)
    model.train(first, [1] * len(first), 1500, 0.01)
    exact = [
        *samples.exact_margins(model, 12, 1500, 2),
        *samples.exact_margins(model, 13, 900, 3)[-2:],
        *samples.exact_margins(model, 14, 350, 4)[-1:],
    ]
    shares = [(batch.counts.shape[3] / 12) ** 2 for batch in exact]
    model.train(exact, shares, 5000, 0.01)
    searched: list[Batch] = []
    for top in (16, 19, 22, 26, 26, 26):
        fresh = [samples.groups(model, model, n, 0, 3, 150) for n in range(14, top + 1)]
        print("margin", *map(model.spread, [exact[-1], *fresh[::4]]), flush=True)
        searched = searched[-13:] + fresh
        model.train(exact + searched, shares + [7 / len(searched)] * len(searched), 3000, 0.003)
    print(
        "margin, on new exact values:", model.spread(samples.exact_margins(model, 14, 100, 2)[-1])
    )
    return model


def fit_race(samples: Samples, margin: Model, rng: np.random.Generator) -> Model:
    model = Model(rng)
    model.terms[:-1] = margin.terms[:-1]
    small = [(n, t) for n in range(3, 11) for t in range(1, n - 1)]
    exact = [samples.groups(margin, model, n, t, 0, 60) for n, t in small]
    model.train(exact, [n for n, _ in small], 3000, 0.005)
    searched: list[Batch] = []
    for top in (13, 16, 20, 26, 26, 26):
        sizes = [(n, t) for n in range(11, top + 1) for t in range(1, n - 1)]
        fresh = [samples.groups(margin, model, n, t, 2, 3000 // len(sizes)) for n, t in sizes]
        print("race", *map(model.spread, [exact[-1], fresh[-1], fresh[-top // 2]]), flush=True)
        searched = searched[-300:] + fresh
        shares = [1 / len(exact)] * len(exact) + [3 / len(searched)] * len(searched)
        model.train(exact + searched, shares, 2500, 0.003)
    print("race, on new exact values:", model.spread(samples.groups(margin, model, 12, 7, 0, 50)))
    return model


def header(models: dict[str, Model]) -> str:
    def braces(array: np.ndarray) -> str:
        return "{" + ", ".join(map(braces if array.ndim > 1 else str, array)) + "}"

    def term(row: np.ndarray) -> str:
        inputs, output, direct = np.split(row, SPLITS)
        parts = inputs.reshape(2, INPUTS, UNITS), output.reshape(2, UNITS), direct
        return textwrap.fill(
            "{" + ", ".join(map(braces, parts)) + "},", 100, break_on_hyphens=False
        )

    lines = [
        "// Written by benchmarks/fit/duel_network.py.",
        "#pragma once\n",
        '#include "trickbit/duel/bots/network.hpp"\n',
        "// clang-format off",
        "namespace trickbit::duel::network {\n",
        f"static_assert(kFeatureVersion == {FEATURE_VERSION}, "
        '"the features have changed: fit the weights again");\n',
    ]
    for name, model in models.items():
        lines += [f"inline constexpr Weights {name} = {{", *map(term, model.integers()), "};\n"]
    return "\n".join([*lines, "}  // namespace trickbit::duel::network\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=INCLUDE / "trickbit/duel/bots/weights.hpp")
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    with tempfile.TemporaryDirectory() as folder:
        samples = Samples(Path(folder), rng)
        margin = fit_margin(samples, rng)
        race = fit_race(samples, margin, rng)
    options.out.write_text(header({"kMargin": margin, "kRace": race}))


if __name__ == "__main__":
    main()
