"""A game has the learning tools whose parts it gives, and is refused by name by the others."""

import numpy as np
import pytest

from trickbit import TrickbitError, envs
from trickbit.dataset import dataset, load


def test_a_vector_environment_is_there_or_refused(game):
    if game.episodes and game.episodes.has_vector():
        step = envs.VectorEnv(game.name, 2, seed=1).buffers
        assert step.observations.shape == (2, *envs.observation_shape(game.name))
        assert step.masks.any(1).all()
    else:
        with pytest.raises(TrickbitError, match=f"{game.name} has no"):
            envs.VectorEnv(game.name, 2)


def test_a_dataset_is_there_or_refused(game, tmp_path):
    if game.solved_deals:
        dataset(game.name, tmp_path, 2, workers=1)
        assert load(tmp_path)["hands"].shape == (2, game.Rules.seats)
    else:
        with pytest.raises(TrickbitError, match=f"{game.name} has no datasets"):
            dataset(game.name, tmp_path, 2, workers=1)
        assert not any(tmp_path.iterdir())


def test_single_environments_take_every_action_by_its_number(game, rng):
    stack = pytest.importorskip("gymnasium")
    from trickbit.envs import gymnasium

    if game.episodes is None:
        with pytest.raises(TrickbitError, match=f"{game.name} has no"):
            gymnasium.env(game.name)
        return
    env = gymnasium.env(game.name, bots="random", illegal="raise")
    (seen, _), done = env.reset(seed=1), False
    while not done:
        view, numbers = env.deal.view(0), np.flatnonzero(seen["action_mask"])
        assert seen in env.observation_space
        assert np.array_equal(seen["observation"], envs.observe(view))
        assert len(numbers) == len(view.legal())
        seen, reward, done, _, _ = env.step(rng.choice(numbers))
    low, high = game.episodes().reward_range(env.deal)
    assert low <= reward == env.deal.returns()[0] <= high
    assert stack.make_vec(env.spec.id, 2).reset(seed=1)[0]["action_mask"].any(1).all()


@pytest.mark.filterwarnings("ignore")
def test_pettingzoos_own_checks_pass(game):
    checks = pytest.importorskip("pettingzoo.test")
    from trickbit.envs import pettingzoo

    if game.episodes is None:
        with pytest.raises(TrickbitError, match=f"{game.name} has no"):
            pettingzoo.env(game.name)
    else:
        checks.api_test(pettingzoo.env(game.name), num_cycles=40)
