import copy
import pickle

import numpy as np
import pytest

from trickbit import IllegalMove, TrickbitError, bots, duel, envs

gymnasium = pytest.importorskip("gymnasium")
from gymnasium.utils.env_checker import check_env  # noqa: E402

from trickbit.envs.gymnasium import env as make  # noqa: E402

GAMES = pytest.mark.parametrize("game", ["kozel", "duel"])


def play_out(env):
    steps, done = [], False
    while not done:
        seen, reward, done, truncated, info = env.step(env.action_masks().argmax())
        assert (truncated, info) == (False, {})
        steps.append((seen["observation"].tobytes(), reward))
    return steps


@GAMES
@pytest.mark.filterwarnings("error")
def test_its_own_checks_pass(game):
    check_env(make(game, bots="random"))


@GAMES
def test_episodes_are_those_of_the_vector_environment(game):
    others = dict.fromkeys([0, 2, 3] if game == "kozel" else [0], "rules")
    env, vector = make(game, seat=1, bots=others), envs.VectorEnv(game, 1, seed=3, bots=others)
    for seed in (3, *[None] * 7):
        assert np.array_equal(
            env.reset(seed=seed)[0]["observation"], vector.buffers.observations[0]
        )
        for seen, reward in play_out(env):
            step = vector.step(vector.buffers.masks.argmax(1))
            wanted = step.final_observations[0, 1] if step.done[0] else step.observations[0]
            assert (seen, reward) == (wanted.tobytes(), step.rewards[0, 1])
        assert step.done[0]


@GAMES
def test_it_is_registered_and_stacks(game):
    stacked = gymnasium.make_vec(f"trickbit.envs.gymnasium:trickbit/{game.title()}-v1", 3)
    seen, _ = stacked.reset(seed=1)
    ends = 0
    for _ in range(30):
        seen, _, done, _, info = stacked.step(seen["action_mask"].argmax(1))
        assert "illegal_move" not in info
        ends += done.sum()
    assert ends >= 3


@pytest.mark.parametrize(("game", "worst"), [("kozel", -6), ("duel", -260)])
def test_an_illegal_action_forfeits_or_raises(game, worst):
    env, strict = make(game), make(game, illegal="raise", render_mode="ansi")
    env.reset(seed=1)
    strict.reset(seed=1)
    deal = env.deal
    card = min(deal.hands[1])
    _, reward, done, _, info = env.step(int(card))
    assert (reward, done) == (worst, True)
    assert f"cannot play {card}" in info["illegal_move"]
    with pytest.raises(TrickbitError, match="reset"):
        env.step(min(deal.legal()))
    with pytest.raises(IllegalMove, match=f"cannot play {card}"):
        strict.step(int(card))
    assert (strict.deal, strict.render()) == (deal, str(deal.view(0)))


@GAMES
@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda e: pickle.loads(pickle.dumps(e))]
)
def test_copies_continue_alike_and_apart(game, clone):
    env = make(game, bots="random")
    env.reset(seed=np.int64(2))
    env.step(env.action_masks().argmax())
    twin = clone(env)
    for _ in range(2):
        assert play_out(twin) == play_out(env)
        twin.reset()
        env.reset()


def test_a_reset_takes_a_state_and_warns_of_other_options():
    env = make("duel", seat=1)
    env.reset(options={"state": duel.State(["AS", "KS"], 0)})
    assert env.deal == duel.State(["AS", "KS"], 0, history="AS")
    with pytest.raises(TrickbitError, match="ends before seat 1"):
        env.reset(options={"state": duel.State(["AS", "KS"], 1, history="KS")})
    with pytest.warns(UserWarning, match="ignores"):
        env.reset(options={"cards": 3})


def test_any_bot_can_sit_in():
    named, own = make("duel", bots="rules"), make("duel", bots=bots.make("duel", "rules"))
    named.reset(seed=1)
    own.reset(seed=1)
    assert play_out(named) == play_out(own)
    for given, error, message in [
        ({"bots": {0: "rules"}}, TrickbitError, r"seats \[1\]"),
        ({"bots": "clever"}, TrickbitError, "clever"),
        ({"bots": 3}, TypeError, "choose"),
        ({"seat": 2}, TrickbitError, "seat"),
        ({"illegal": "ignore"}, TrickbitError, "illegal"),
    ]:
        with pytest.raises(error, match=message):
            make("duel", **given)
