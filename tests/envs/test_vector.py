import _thread
import copy
import pickle
import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from trickbit import Card, IllegalMove, TimeLimitError, TrickbitError, bots, duel, envs, kozel
from trickbit.envs import VectorEnv
from twins import any_game, any_position

GAMES = pytest.mark.parametrize("game", ["kozel", "duel"])


def any_actions(generator, env):
    masks = env.buffers.masks
    return (masks * (1 + generator.random(masks.shape))).argmax(1)


def snapshot(env):
    *rest, done, finals = env.buffers
    return [array.tobytes() for array in (*rest, done, finals[done])]


def run(env, steps, seed=0):
    generator = np.random.default_rng(seed)
    return [(env.step(any_actions(generator, env)), snapshot(env))[1] for _ in range(steps)]


def rewards_of(end, objective):
    if isinstance(end, duel.State):
        return [end.points[0] - end.points[1], end.points[1] - end.points[0]]
    lost = end.penalties
    return 2 * (
        list(end.points) if objective == "points" else [lost[1] - lost[0], lost[0] - lost[1]]
    )


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("duel", {}),
        ("kozel", {}),
        ("kozel", {"objective": "points", "trump": "H", "bar": False}),
        ("kozel", {"first_deals": 0.5}),
        ("kozel", {"trump": "random", "rules": kozel.Rules(ranks="6789TJQKA", catch_penalty=7)}),
    ],
)
def test_every_buffer_follows_a_state_played_beside_it(path, game, options):
    env, generator, ends = VectorEnv(game, 9, seed=1, **options), np.random.default_rng(1), 0
    states = [env.state(i) for i in range(9)]
    for _ in range(115):
        actions = any_actions(generator, env)
        step = env.step(actions)
        for i, state in enumerate(states):
            state.play(actions[i])
            assert step.done[i] == state.is_over
            if state.is_over:
                assert step.rewards[i].tolist() == rewards_of(state, options.get("objective"))
                for seat, final in enumerate(step.final_observations[i]):
                    assert np.array_equal(final, envs.observe(state.view(seat)))
                states[i] = state = env.state(i)
                assert not state.history
                ends += 1
            else:
                assert not step.rewards[i].any()
            assert step.turns[i] == state.turn
            assert np.flatnonzero(step.masks[i]).tolist() == sorted(map(int, state.legal()))
            assert np.array_equal(step.observations[i], envs.observe(state.view(state.turn)))
    assert ends >= 18


def test_kozel_deals_are_set_up_as_asked():
    rules = kozel.Rules.preset("tula")
    env = VectorEnv("kozel", 200, seed=1, rules=rules, trump="random")
    env.reset(seed=2)
    states = [env.state(i) for i in range(200)]
    assert len({(state.trump, state.turn) for state in states}) == 16
    for state in states:
        assert (state.rules, state.barred_teams) == (rules, (1 - state.turn % 2,))
        assert not any(kozel.check_deal(state.hands, state.trump, rules))
    state = VectorEnv("kozel", 3, seed=4, bar=False, objective="points").state(2)
    assert [hand.bits for hand in state.hands] == kozel.batch.deal(3, seed=4)[2].tolist()
    assert (state.barred_teams, state.rules.catch_penalty) == ((), 0)


@pytest.mark.parametrize("preset", ["default", "tula", "shoha32"])
def test_first_deals_are_those_that_a_match_begins_with(preset):
    rules = kozel.Rules.preset(preset).replace(first_trump="clubs")
    first, mixed, later = (
        VectorEnv("kozel", 200, seed=1, rules=rules, first_deals=share) for share in (1, 0.25, 0)
    )
    for i in range(200):
        assert first.state(i) == kozel.Match(rules, deals=[first.state(i).hands]).state
        assert mixed.state(i) in (first.state(i), later.state(i))
    assert 30 < sum(mixed.state(i) == first.state(i) for i in range(200)) < 70


def some_states(game, rng):
    if game == "kozel":
        found = (any_position(rng, any_game(rng), rng.randrange(20))[1] for _ in range(40))
        return [state for state in found if not state.is_over][:20]
    states = [duel.State(hands) for hands in duel.batch.deal(20, seed=1)]
    for state in states:
        for _ in range(rng.randrange(54)):
            state.play(rng.choice(list(state.legal())))
    return states


@GAMES
def test_episodes_start_from_the_callers_states(game, rng):
    states, env = some_states(game, rng), VectorEnv(game, 20, seed=1)
    given = {"kozel": kozel, "duel": duel}[game].States(states)
    step = env.reset(seed=4, states=given)
    assert [env.state(i) for i in range(20)] == states
    assert np.array_equal(step.observations, envs.observe(given))
    following = VectorEnv(game, 20)
    following.reset(seed=4)
    following.reset()
    playing = dict(enumerate(states))
    while playing:
        env = pickle.loads(pickle.dumps(env))
        actions = env.buffers.masks.argmax(1)
        step = env.step(actions)
        for i, state in list(playing.items()):
            state.play(actions[i])
            assert env.state(i) == (following.state(i) if state.is_over else state)
            assert step.rewards[i].tolist() == list(state.returns())
            if state.is_over:
                del playing[i]
    assert not given.is_over.any()


def test_the_callers_states_are_played_for_the_objective_and_by_the_bots():
    state = kozel.State(["QC AS", "7C 7S", "8C 8S", "9C TS"], history="QC")
    env = VectorEnv("kozel", 1, objective="points", bots=dict.fromkeys([1, 2, 3], "rules"))
    env.reset(states=[state])
    assert env.state(0).rules.catch_penalty == 0
    assert env.step(["AS"]).rewards.tolist() == [[21, 3, 21, 3]]


def test_states_that_cannot_begin_an_episode_change_nothing():
    env = VectorEnv("duel", 2, seed=1, bots={1: "rules"})
    twin, good = copy.copy(env), duel.State(["AS", "KS"], 0)
    for states, error, message in [
        ([good], TrickbitError, "must have 2 items"),
        (
            [good, duel.State(["AS", "KS"], 0, history="AS KS")],
            TrickbitError,
            r"states\[1\] is over",
        ),
        ([good, duel.State(["AS", "KS"], 0, history="AS")], TrickbitError, r"states\[1\] is over"),
        ([good, kozel.State(["AS", "KS", "TS", "9S"])], TypeError, r"states\[1\]"),
        (7, TypeError, "states"),
    ]:
        with pytest.raises(error, match=message):
            env.reset(seed=9, states=states)
    assert run(env, 40) == run(twin, 40)


@GAMES
def test_deals_depend_on_the_seed_and_the_index_alone(game):
    few, many = VectorEnv(game, 2, seed=7), VectorEnv(game, 50, seed=np.int64(7))
    first = few.state(1)
    assert first == many.state(1) != many.state(0)
    few.reset()
    assert few.state(1) == first  # the first reset keeps the deals of the constructor's seed
    few.reset()
    generator = np.random.default_rng(0)
    while not many.step(any_actions(generator, many)).done[1]:
        pass
    assert few.state(1) == many.state(1) != first
    few.reset(seed=7)
    assert few.state(1) == first
    assert VectorEnv(game, 1).state(0) != VectorEnv(game, 1).state(0)


@GAMES
@pytest.mark.slow
def test_workers_and_other_generators_change_nothing(game):
    before = random.getstate(), pickle.dumps(np.random.get_state())
    made = [VectorEnv(game, 2100, seed=1, bots={1: "random"}, workers=w) for w in (1, 3)]
    for seed in range(30):
        assert run(made[0], 1, seed) == run(made[1], 1, seed)
    assert before == (random.getstate(), pickle.dumps(np.random.get_state()))


@pytest.mark.parametrize(
    ("game", "name"), [(g, n) for g in ("kozel", "duel") for n in bots.names(g)]
)
@pytest.mark.slow
def test_bots_play_their_seats(game, name):
    seats = {0: name, 2: "random", 3: name} if game == "kozel" else {0: name}
    env, twin = (VectorEnv(game, 3, seed=2, bots=seats, count=8, workers=w) for w in (1, 2))
    ends = 0
    for seed in range(28):
        assert run(env, 1, seed) == run(twin, 1, seed)
        assert set(env.buffers.turns) == {1}
        ends += env.buffers.done.sum()
    assert ends >= 3


@GAMES
def test_the_rules_bot_is_the_one_that_make_gives(game):
    env, bot = VectorEnv(game, 20, seed=3, bots={0: "rules"}), bots.make(game, "rules")
    run(env, 15)
    for i in range(20):
        state = env.state(i)
        while state.history:
            card = state.undo()
            assert state.turn != 0 or bot.choose(state.view(0)) == card


def test_a_catch_before_the_callers_first_card_is_passed_over():
    env = VectorEnv("kozel", 3000, seed=1, bots=dict.fromkeys([0, 1, 2], "random"), bar=False)
    assert env.buffers.masks.any(1).all()
    assert not env.buffers.done.any()
    dealt = kozel.batch.deal(3000, seed=1)[:, 3]
    assert 0 < sum(env.state(i).hands[3].bits != dealt[i] for i in range(3000)) < 100


@GAMES
def test_an_illegal_action_names_its_game_and_changes_none(game):
    env = VectorEnv(game, 6, seed=1)
    run(env, 3)
    twin, before = copy.copy(env), snapshot(env)
    good, state = any_actions(np.random.default_rng(0), env), env.state(4)
    other = int(min(state.hands[state.turn - 1]))
    for action, message in [
        (other, f"game 4: seat {state.turn} cannot play {Card(other)}: .*Legal: {state.legal()}"),
        (good[4] + 256, f"game 4: the action {good[4] + 256} is no card"),
        (good[4] - 256, "game 4: the action -"),
        (0, "game 4: the action 0 is no card. Legal"),
    ]:
        with pytest.raises(IllegalMove, match=message):
            env.step(np.array([*good[:4], action, 63]))
        assert snapshot(env) == before
    assert run(env, 60) == run(twin, 60)


@GAMES
def test_actions_come_in_any_form(game):
    env = VectorEnv(game, 4, seed=1)
    actions = any_actions(np.random.default_rng(0), env)
    wanted, texts = run(copy.copy(env), 1), [str(Card(action)) for action in actions]
    typed = [actions.astype(kind) for kind in (np.uint8, np.int8, ">i4", np.uint64)]
    for given in (*typed, actions.repeat(2)[::2], actions.tolist(), texts, np.array(texts)):
        twin = copy.copy(env)
        twin.step(given)
        assert [snapshot(twin)] == wanted
    for given in (actions * 1.0, actions > 0, None, np.ma.array(actions)):
        with pytest.raises(TypeError, match="actions"):
            env.step(given)
    for given in (actions[:3], actions[:, None], 12):
        with pytest.raises(TrickbitError, match=r"shape \(4,\)"):
            env.step(given)


@GAMES
def test_buffers_are_reused_aligned_and_never_trusted(game):
    env = VectorEnv(game, 5, seed=1)
    twin, first = copy.copy(env), env.reset()
    actions = first.masks.argmax(1)
    for array in first:
        assert array.flags.c_contiguous
        assert array.ctypes.data % 64 == 0
        assert np.shares_memory(np.from_dlpack(array), array)
        array.fill(1)
    with pytest.raises(IllegalMove):
        env.step(np.ones(5, int))
    assert env.step(actions) is first
    twin.step(actions)
    assert snapshot(env) == snapshot(twin)
    del env
    assert np.array_equal(first.observations, twin.buffers.observations)


class Tensor:
    """Another library's array, which shows NumPy only what PyTorch's and JAX's do."""

    def __init__(self, array):
        self._shared = np.from_dlpack(array)

    def __array__(self, dtype=None, copy=None):
        return self._shared


@GAMES
def test_other_libraries_share_the_buffers_through_dlpack(game):
    env = VectorEnv(game, 5, seed=1)
    twin, shared = copy.copy(env), envs.Step(*map(np.from_dlpack, env.buffers))
    for _ in range(60):
        actions = shared.masks.argmax(1)
        env.step(Tensor(actions))
        for theirs, wanted in zip(shared, twin.step(actions), strict=True):
            np.testing.assert_array_equal(theirs, wanted, strict=True)
    assert shared.final_observations.any()


@GAMES
@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda e: pickle.loads(pickle.dumps(e))]
)
def test_copies_continue_alike_and_apart(game, clone):
    env = VectorEnv(game, 30, seed=1, bots={1: "random"})
    for seed in range(100):
        run(env, 1, seed)
        if seed > 30 and env.buffers.done.any():
            break
    twin = clone(env)
    assert snapshot(twin) == snapshot(env)
    assert run(twin, 40) == run(env, 40)


def test_a_pickle_that_does_not_fit_is_refused():
    env = VectorEnv("duel", 2, seed=1)
    run(env, 3)
    state = env.__getstate__()
    state[3][2][1, 2] = state[3][2][1, 0]
    with pytest.raises(TrickbitError, match="do not fit"):
        VectorEnv.__new__(VectorEnv).__setstate__(state)
    with pytest.raises(TrickbitError, match="version 99"):
        VectorEnv.__new__(VectorEnv).__setstate__((99,))


@GAMES
def test_a_stopped_step_leaves_the_games_as_they_were(game):
    seed = next(s for s in range(99) if all(VectorEnv(game, 2, seed=s).buffers.turns == 0))
    env = VectorEnv(game, 2, seed=seed, bots={1: "search"}, count=2**50)
    if game == "kozel":  # its search ends once a card is clearly best, so it needs many games
        env = VectorEnv(game, 400, seed=1, bots={1: "search"}, count=64)
    before, actions = snapshot(env), env.buffers.masks.argmax(1)
    states = [env.state(i) for i in range(len(env))]
    with pytest.raises(TimeLimitError):
        env.step(actions, time_limit=0.001)
    if game == "duel":
        threading.Timer(0.1, _thread.interrupt_main).start()
        with pytest.raises(KeyboardInterrupt):
            env.step(actions)
    assert snapshot(env) == before
    assert [env.state(i) for i in range(len(env))] == states


def test_slow_dealing_can_be_stopped():
    rules = kozel.Rules(redeal=kozel.Redeal(min_points=29))
    env = VectorEnv("kozel", 128, seed=1, rules=rules)
    before = snapshot(env)
    with pytest.raises(TimeLimitError):
        env.reset(seed=2, time_limit=0.001)
    assert snapshot(env) == before


def test_a_signal_handler_can_save_the_games_but_not_step_them():
    seed = next(s for s in range(99) if VectorEnv("duel", 1, seed=s).buffers.turns[0] == 0)
    env, saved = VectorEnv("duel", 1, seed=seed, bots={1: "search"}, count=2**50), []

    def handler(*_):
        saved.append(copy.copy(env))
        env.reset(seed=1)

    before = signal.signal(signal.SIGINT, handler)
    try:
        threading.Timer(0.2, _thread.interrupt_main).start()
        with pytest.raises(TrickbitError, match="middle of a step"):
            env.step(env.buffers.masks.argmax(1))
    finally:
        signal.signal(signal.SIGINT, before)
    assert saved[0].state(0) == env.state(0)


def test_threads_take_turns():
    env, alone = VectorEnv("kozel", 500, seed=1), VectorEnv("kozel", 500, seed=1)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: env.reset(), range(20)))
    for _ in range(20):
        alone.reset()
    assert snapshot(env) == snapshot(alone)


@pytest.mark.parametrize(
    ("game", "given", "error", "message"),
    [
        ("skat", {}, TrickbitError, "game must be"),
        ("duel", {"n": 0}, TrickbitError, "n must be from 1"),
        ("duel", {"n": 2**20 + 1}, TrickbitError, "n must be from 1"),
        ("duel", {"trump": "H"}, TypeError, "duel has no option 'trump'"),
        ("duel", {"bots": {0: "rules", 1: "rules"}}, TrickbitError, "every seat"),
        ("duel", {"bots": {2: "rules"}}, TrickbitError, "a seat in bots"),
        ("duel", {"bots": {1: "solver"}}, TrickbitError, "no bot"),
        ("duel", {"bots": "rules"}, TypeError, "bots must map"),
        ("kozel", {"trumps": "H"}, TypeError, "no option 'trumps'"),
        ("kozel", {"trump": "X"}, TrickbitError, "unknown suit"),
        ("kozel", {"objective": "tricks"}, TrickbitError, "objective"),
        ("kozel", {"first_deals": 1.5}, TrickbitError, "first_deals must be from 0 to 1"),
        ("kozel", {"first_deals": "all"}, TypeError, "first_deals must be a number"),
        ("kozel", {"bar": 1}, TypeError, "bar must be"),
        ("kozel", {"rules": duel.Rules()}, TypeError, "rules must be"),
        (
            "kozel",
            {"rules": kozel.Rules(redeal=kozel.Redeal(min_points=31))},
            TrickbitError,
            "no deal can",
        ),
    ],
)
def test_bad_settings(game, given, error, message):
    with pytest.raises(error, match=message):
        VectorEnv(game, **{"n": 1} | given)
