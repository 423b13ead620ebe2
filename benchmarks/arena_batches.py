"""One small network's moves a second: in the arena a view at a time, in batches, and in VectorEnv.

It plays single Kozel deals against `rules`, on one thread.
"""

import time
from itertools import pairwise

import numpy as np

from trickbit import envs
from trickbit.arena import Entrant, arena

WIDTHS = 19 * 64, 256, 256, 64
LAYERS = [np.random.default_rng(1).standard_normal(shape, np.float32) for shape in pairwise(WIDTHS)]
MOVES_IN_A_PAIR = 32


def logits(planes):
    values = planes.reshape(len(planes), -1).astype(np.float32)
    for layer in LAYERS[:-1]:
        values = np.maximum(values @ layer, 0)
    return values @ LAYERS[-1]


def best(view, row):
    return max(view.legal(), key=lambda card: row[int(card)])


class OneAtATime:
    def choose(self, view):
        return best(view, logits(envs.observe(view.deal)[None])[0])


class Batched:
    def choose_many(self, views):
        rows = logits(envs.observe([view.deal for view in views])).tolist()
        return [best(view, row) for view, row in zip(views, rows, strict=True)]


def in_the_arena(bot, pairs=512):
    began = time.process_time()
    results = arena("kozel", [Entrant(bot, shared=True), "rules"], pairs, unit="deal", workers=1)
    assert results.pairings[0].forfeits == (0, 0)
    return MOVES_IN_A_PAIR * pairs / (time.process_time() - began)


def in_a_vector_env(n=512, steps=64):
    env = envs.VectorEnv("kozel", n, seed=1, bots={1: "rules", 3: "rules"})
    step, began = env.reset(), time.process_time()
    for _ in range(steps):
        step = env.step(np.where(step.masks, logits(step.observations), -np.inf).argmax(1))
    return n * steps / (time.process_time() - began)


if __name__ == "__main__":
    ways = {
        "the arena, `choose`": lambda: in_the_arena(OneAtATime),
        "the arena, `choose_many`": lambda: in_the_arena(Batched),
        "`VectorEnv`": in_a_vector_env,
    }
    rates = np.max([[run() for run in ways.values()] for _ in range(3)], axis=0)
    print("| played in | the network's moves a second |\n|---|--:|")
    for name, rate in zip(ways, rates, strict=True):
        print(f"| {name} | {rate:,.0f} |")
