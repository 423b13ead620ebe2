"""Steps a second of the vector environment beside OpenSpiel's, on one thread, as a Markdown table.

Both sides write observations and legal moves and reset finished games. Only `step` is timed, not
the choice of a random legal action. OpenSpiel plays Skat, another game of Kozel's shape.
"""

import argparse
import random
import time

import numpy as np

import trickbit
from trickbit import envs

SPIEL_GAMES = 16  # its games step one after another, so more of them gain nothing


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
    from open_spiel.python import rl_agent, rl_environment, vector_env

    env = vector_env.SyncVectorEnv([rl_environment.Environment("skat") for _ in range(SPIEL_GAMES)])
    rng, steps = random.Random(1), 200

    def choose(step):
        seen = step.observations
        return rl_agent.StepOutput(rng.choice(seen["legal_actions"][seen["current_player"]]), None)

    def run():
        now, spent = env.reset(), 0.0
        for _ in range(steps):
            actions = [choose(step) for step in now]
            began = time.process_time()
            now = env.step(actions, reset_if_done=True)[0]
            spent += time.process_time() - began
        return SPIEL_GAMES * steps / spent

    return run


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="each side keeps its best")
    rounds = parser.parse_args().rounds
    sides = {("OpenSpiel `SyncVectorEnv`, Skat", SPIEL_GAMES): spiel_round()}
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
