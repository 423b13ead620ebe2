"""Steps a second of the vector environment beside OpenSpiel's, on one thread, as a Markdown table.

Both sides write observations and legal moves and reset finished games. Only `step` is timed, not
the choice of a random legal action. OpenSpiel plays Skat, another game of Kozel's shape, in a plain
loop over its states, which is much faster than its own `SyncVectorEnv`.
"""

import argparse
import random
import time

import numpy as np

import trickbit
from trickbit import envs


def trickbit_round(game, n, bots=None):
    """A function that plays the same steps anew, and returns the steps a second."""
    env, rng, actions = envs.VectorEnv(game, n, seed=1, bots=bots), np.random.default_rng(1), []
    for _ in range(max(108, 100_000 // n)):
        masks = env.buffers.masks
        actions.append((masks * rng.integers(1, 2**15, masks.shape, np.int16)).argmax(1))
        env.step(actions[-1])

    def run():
        env.reset(seed=1)
        began = time.process_time()
        for row in actions:
            env.step(row)
        return n * len(actions) / (time.process_time() - began)

    return run


def spiel_round():
    import pyspiel

    game, choose, steps = pyspiel.load_game("skat"), random.Random(1).choice, 5000

    def past_chance(state):
        while state.is_chance_node():
            state.apply_action(choose(state.legal_actions()))
        return state

    # OpenSpiel deals card by card from Python, so new deals are made beforehand and not timed.
    def run():
        deals = [past_chance(game.new_initial_state()) for _ in range(steps // 3)]
        state = deals.pop()
        scout, actions = state.clone(), []
        spare = list(deals)
        for _ in range(steps):
            actions.append(choose(scout.legal_actions()))
            scout.apply_action(actions[-1])
            if scout.is_terminal():
                scout = spare.pop().clone()
        began = time.process_time()
        for action in actions:
            state.apply_action(action)
            if state.is_terminal():
                state = deals.pop()
            state.observation_tensor()
            state.legal_actions()
        return steps / (time.process_time() - began)

    return run


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="each side keeps its best")
    rounds = parser.parse_args().rounds
    sides = {("OpenSpiel in a plain loop, Skat", 1): spiel_round()}
    for game, others in (("kozel", (1, 2, 3)), ("duel", (1,))):
        for n in (16, 256, 4096, 32_768):
            sides[game.title(), n] = trickbit_round(game, n)
        name = f"{game.title()}, one seat against `rules`"
        sides[name, 1024] = trickbit_round(game, 1024, dict.fromkeys(others, "rules"))
    best = np.max([[run() for run in sides.values()] for _ in range(rounds)], axis=0)

    print(f"Vector path: {trickbit.simd()}\n")
    print("| environment | games | steps a second | times OpenSpiel |\n|---|--:|--:|--:|")
    for (name, n), rate in zip(sides, best, strict=True):
        print(f"| {name} | {n:,} | {rate:,.0f} | {rate / best[0]:,.0f} |")


if __name__ == "__main__":
    main()
