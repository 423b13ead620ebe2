"""Trains sb3-contrib's MaskablePPO briefly on Kozel's card points. It needs the extra `sb3`.

It trains once on Stable-Baselines3's own stack of single environments and once on `SeatVecEnv`,
and plays each policy against `random` in the environment that `gymnasium.make_vec` gives.
"""

import argparse
import time

import gymnasium
import numpy as np
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

from trickbit.envs.sb3 import SeatVecEnv

ID = "trickbit.envs.gymnasium:trickbit/Kozel-v1"
OPTIONS = {"bots": "random", "objective": "points", "illegal": "raise"}
GAMES = 64


def mean_points(model, deals=8192):
    """The mean of a team's points with its 95% error, under the model or else random play."""
    env = gymnasium.make_vec(ID, deals, **OPTIONS)
    seen, done = env.reset(seed=10**6)[0], np.zeros(deals, bool)
    while not done.all():
        masks = env.action_masks()
        if model is None:
            actions = (masks * np.random.default_rng(masks.sum()).random(masks.shape)).argmax(1)
        else:
            actions = model.predict(seen, action_masks=masks, deterministic=True)[0]
        seen, points, done, _, _ = env.step(actions)
    return f"{points.mean():.1f} ± {1.96 * points.std() / deals**0.5:.1f}"


def steps_a_second(env):
    env.reset()
    began = time.process_time()
    for _ in range(200):
        env.step(np.stack(env.env_method("action_masks")).argmax(1))
    return 200 * GAMES / (time.process_time() - began)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000)
    steps = parser.parse_args().steps
    print("| environment | its steps a second | seconds to train | points |\n|---|--:|--:|--:|")
    print(f"| random play | | | {mean_points(None)} |")
    for name, env in [
        ("`make_vec_env`", make_vec_env(ID, GAMES, env_kwargs=OPTIONS)),
        ("`SeatVecEnv`", SeatVecEnv("kozel", GAMES, **OPTIONS)),
    ]:
        rate, began = steps_a_second(env), time.process_time()
        scaled = VecNormalize(env, norm_obs=False)
        settings = {"n_steps": 32, "batch_size": 512, "n_epochs": 3, "learning_rate": 1e-3}
        model = MaskablePPO("MultiInputPolicy", scaled, seed=1, **settings).learn(steps)
        seconds = time.process_time() - began
        print(f"| {name} | {rate:,.0f} | {seconds:.0f} | {mean_points(model)} |")


if __name__ == "__main__":
    main()
