import copy
import pickle

import numpy as np
import pytest

from trickbit import IllegalMove, TrickbitError, envs, kozel

checks = pytest.importorskip("pettingzoo.test")
from trickbit.envs.pettingzoo import env as make  # noqa: E402

GAMES = pytest.mark.parametrize("game", ["kozel", "duel", "piquet"])


def play_out(env):
    """Each agent's last observation and reward."""
    ends = {}
    for agent in env.agent_iter():
        seen, reward, done, _, _ = env.last()
        if done:
            ends[agent] = seen["observation"].tobytes(), reward
        env.step(None if done else seen["action_mask"].argmax())
    return ends


@GAMES
# The checker prefers a plain array, but a dict is PettingZoo's own way to give a mask.
@pytest.mark.filterwarnings(
    "error", "ignore:Observation (space for each|is not a NumPy)", "ignore:reset.. takes the"
)
def test_its_own_checks_pass(game):
    checks.api_test(make(game), num_cycles=100)
    checks.seed_test(lambda: make(game))
    checks.render_test(lambda render_mode=None: make(game, render_mode=render_mode))


@pytest.mark.parametrize(
    ("game", "options"), [("duel", {}), ("kozel", {}), ("kozel", {"objective": "points"})]
)
def test_episodes_are_those_of_the_vector_environment(game, options):
    env, vector = make(game, **options), envs.VectorEnv(game, 1, seed=3, **options)
    for seed in (3, *[None] * 7):
        env.reset(seed)
        while not (step := vector.step(vector.buffers.masks.argmax(1))).done[0]:
            pass
        ends = zip(step.final_observations[0], step.rewards[0], strict=True)
        assert play_out(env) == {f"player_{i}": (s.tobytes(), r) for i, (s, r) in enumerate(ends)}


def test_a_reset_keeps_the_options():
    rules = kozel.Rules.preset("shoha32")
    env = make("kozel", rules=rules, trump="H")
    with pytest.warns(UserWarning, match=r"ignores \['trump'\]"):
        env.reset(seed=np.int64(1), options={"trump": "S"})
    assert (env.deal.rules, str(env.deal.trump)) == (rules, "H")


@pytest.mark.parametrize(("objective", "rewards"), [("penalty", [-4, 4]), ("points", [21, 3])])
def test_an_episode_starts_from_the_callers_state(objective, rewards):
    state = kozel.State(["QC AS", "7C 7S", "8C 8S", "9C TS"], history="QC")
    env = make("kozel", objective=objective)
    env.reset(options={"state": state})
    assert (env.deal.hands, env.agent_selection) == (state.hands, "player_1")
    ends = play_out(env)
    assert [ends[f"player_{seat}"][1] for seat in (0, 1)] == rewards
    assert len(state.history) == 1
    with pytest.raises(TrickbitError, match="is over"):
        env.reset(options={"state": env.deal})
    with pytest.raises(TypeError, match=r"duel\.State"):
        make("duel").reset(options={"state": state})


@GAMES
def test_masks_illegal_moves_and_rendering(game, capsys):
    env = make(game, render_mode="ansi")
    with pytest.raises(TrickbitError, match="reset"):
        env.step(12)
    env.reset(seed=1)
    deal = env.deal
    for agent in env.agents:
        assert env.observe(agent)["action_mask"].any() == (agent == env.agent_selection)
    with pytest.raises(IllegalMove, match="Legal"):
        env.step(int(min(deal.hands[deal.turn - 1])))
    with pytest.raises(TrickbitError, match="unknown agent"):
        env.observe("player_9")
    assert (env.deal, env.render()) == (deal, str(deal))
    play_out(env)
    with pytest.raises(TrickbitError, match="reset"):
        env.step(None)
    make(game, render_mode="human").reset(seed=1)
    assert capsys.readouterr().out.strip() == str(deal).strip()
    with pytest.raises(TrickbitError, match="render_mode"):
        make(game, render_mode="rgb_array")


@GAMES
@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda e: pickle.loads(pickle.dumps(e))]
)
def test_copies_in_mid_trick_continue_alike_and_apart(game, clone):
    env = make(game)
    env.reset(seed=2)
    env.step(min(env.deal.legal()))
    twin = clone(env)
    assert play_out(twin) == play_out(env) != {}
    twin.reset()
    env.reset()
    assert twin.deal == env.deal
