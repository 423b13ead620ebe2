"""Stable-Baselines3 needs PyTorch. Without it, the adapter stands on a small base of our own."""

import importlib
import importlib.util
import sys
from types import SimpleNamespace

import numpy as np
import pytest

pytest.importorskip("gymnasium")
from trickbit.envs import gymnasium


class VecEnv:
    def __init__(self, num_envs, observation_space, action_space):
        self.num_envs, self._options = num_envs, []
        self._reset_seeds()

    def _reset_seeds(self):
        self._seeds = [None] * self.num_envs

    def _get_indices(self, indices):
        return range(self.num_envs)

    def seed(self, seed):
        self._seeds = [seed + i for i in range(self.num_envs)]


@pytest.fixture
def sb3(monkeypatch):
    if importlib.util.find_spec("stable_baselines3") is None:
        stand_in = SimpleNamespace(VecEnv=VecEnv)
        monkeypatch.setitem(sys.modules, "stable_baselines3.common.vec_env", stand_in)
    return importlib.import_module("trickbit.envs.sb3")


@pytest.mark.parametrize("game", ["kozel", "duel"])
def test_each_game_steps_as_a_single_environment_that_resets_at_once(sb3, game):
    env, singles = sb3.SeatVecEnv(game, 3, seat=1), [gymnasium.env(game, seat=1) for _ in range(3)]
    env.seed(5)
    seen, ends = env.reset(), 0
    wanted = [single.reset(seed=5 + i)[0] for i, single in enumerate(singles)]
    for step in range(60):
        for name in seen:
            assert np.array_equal(seen[name], [each[name] for each in wanted])
        actions = np.stack(env.env_method("action_masks")).argmax(1)
        if step == 40:
            actions[1] = int(min(singles[1].deal.hands[0] or singles[1].deal.history))
        env.step_async(actions)
        seen, rewards, dones, infos = env.step_wait()
        for i, single in enumerate(singles):
            wanted[i], reward, done, _, info = single.step(actions[i])
            if done:
                info["terminal_observation"], wanted[i] = wanted[i], single.reset()[0]
            np.testing.assert_equal((rewards[i], dones[i], infos[i]), (reward, done, info))
        ends += dones.sum()
    assert ends >= 6
