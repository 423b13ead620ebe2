import copy
import pickle

import numpy as np
import pytest

from trickbit import IllegalMove, TrickbitError, bots, duel, envs

gymnasium = pytest.importorskip("gymnasium")
from gymnasium.utils.env_checker import check_env  # noqa: E402

from trickbit.envs.gymnasium import SeatVectorEnv  # noqa: E402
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


def stacked(game, n=5, **arguments):
    return gymnasium.make_vec(f"trickbit.envs.gymnasium:trickbit/{game.title()}-v1", n, **arguments)


@pytest.mark.parametrize(
    ("game", "options"),
    [("duel", {}), ("kozel", {"seat": 3}), ("kozel", {"objective": "points", "trump": "random"})],
)
@pytest.mark.filterwarnings("error")
def test_make_vec_is_fast_and_steps_as_gymnasiums_own_stack_does(game, options, rng):
    fast, slow = stacked(game, **options), stacked(game, vectorization_mode="sync", **options)
    assert isinstance(fast, SeatVectorEnv)
    assert (fast.observation_space, fast.action_space) == (
        slow.observation_space,
        slow.action_space,
    )
    seen, ends, forfeits = slow.reset(seed=7)[0], 0, 0
    np.testing.assert_equal(fast.reset(seed=7)[0], seen)
    for step in range(150):
        actions = seen["action_mask"].argmax(1)
        if step % 20 == 19:
            actions[rng.randrange(5)] = rng.choice([2, 18])  # no seat of Kozel's holds a two
        (seen, *wanted, info), found = slow.step(actions), fast.step(actions)
        np.testing.assert_equal(found, (seen, *wanted, info))
        assert found[0] in fast.observation_space
        ends, forfeits = ends + wanted[1].sum(), forfeits + len(info)
        if step in (39, 47, 79, 90):
            chosen = {"reset_mask": np.arange(5) % 2 == 0} if step > 50 else {}
            seen = slow.reset(options=dict(chosen))[0]
            np.testing.assert_equal(fast.reset(options=chosen)[0], seen)
        if step == 100:
            fast = pickle.loads(pickle.dumps(fast))
    assert ends > 10 and forfeits > 0  # noqa: PT018


def test_make_vec_steps_only_after_a_reset():
    with pytest.raises(gymnasium.error.ResetNeeded):
        stacked("kozel", 2).step(np.zeros(2, int))


def test_make_vec_leaves_to_gymnasium_what_needs_python():
    for arguments in ({"bots": bots.make("duel", "rules")}, {"render_mode": "ansi"}):
        env = stacked("duel", 2, **arguments)
        assert isinstance(env, gymnasium.vector.SyncVectorEnv)
        assert env.reset(seed=1)[0]["action_mask"].any()
    strict = stacked("kozel", 2, illegal="raise")
    seen, _ = strict.reset(seed=[4, 5])
    with pytest.raises(IllegalMove, match="game 1"):
        strict.step([seen["action_mask"][0].argmax(), 2])
    with pytest.raises(TrickbitError, match="count up by one"):
        strict.reset(seed=[4, 9])


@pytest.mark.filterwarnings("error")
def test_it_has_the_pictures_that_stable_baselines_asks_for():
    env = gymnasium.make("trickbit/Kozel-v1", render_mode="rgb_array")
    planes = env.reset(seed=1)[0]["observation"]
    assert env.render().shape == (19 * 8, 64 * 8, 3)
    assert np.array_equal(env.render()[0, ::8, 0], 255 * planes[0])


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
