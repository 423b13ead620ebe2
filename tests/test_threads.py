"""Threads that share an object neither crash nor corrupt it, with the GIL or without."""

import random
import subprocess
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from operator import attrgetter
from pathlib import Path

import numpy as np
import pytest

import trickbit
from trickbit import Card, IllegalMove, TrickbitError, duel, envs, kozel, piquet, tricks

THREADS, ROUNDS = 4, 1500
BELOTE = tricks.belote("S")


def together(work, rounds=ROUNDS):
    """What `work(chance)` returned in each round of each thread."""

    def run(seed):
        chance = random.Random(seed)
        return [work(chance) for _ in range(rounds)]

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(THREADS) as pool:
            return [result for results in pool.map(run, range(THREADS)) for result in results]
    finally:
        sys.setswitchinterval(interval)


def assert_sound(state):
    """Its history, played again from the start, leads to it."""
    again = type(state)(**state._arguments())
    assert (again.hands, again.turn, again.points) == (state.hands, state.turn, state.points)


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="CPython has a GIL")
def test_no_compiled_module_turns_the_gil_on():
    package = Path(trickbit.__file__).parent
    stubs = [stub.relative_to(package.parent) for stub in package.rglob("*.pyi")]
    modules = [".".join(stub.with_suffix("").parts) for stub in stubs]
    assert {"trickbit.native", "trickbit.piquet._search_core"} <= set(modules)
    code = f"import sys, {', '.join(modules)}; print(sys._is_gil_enabled())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


STARTS = {
    "kozel": kozel.State(kozel.batch.deal(1, seed=1)[0]),
    "duel": duel.State(duel.batch.deal(1, seed=1)[0]),
    "piquet": piquet.Match(seed=1).state,
    "tricks": tricks.State(tricks.batch.deal(1, BELOTE, seed=1)[0], BELOTE),
}


@pytest.fixture(params=STARTS)
def state(request):
    return STARTS[request.param].copy()


def test_a_shared_state(state):
    def work(chance):
        for _ in range(10):
            with suppress(TrickbitError):
                legal = list(state.legal())
                if legal and chance.random() < 0.55:
                    state.play(chance.choice(legal))
                else:
                    state.undo()
        assert_sound(state.copy())
        assert state.view(0).seat == 0

    together(work, ROUNDS // 10)
    assert_sound(state)


def test_each_answer_of_a_shared_state_is_of_one_moment(state):
    names = "hands", "turn", "leader", "trick", "points", "history", "players"
    readers = [*map(attrgetter, names), str]
    while len(state.history) < 11:
        state.play(next(iter(state.legal())))
    last = next(iter(state.legal()))  # it ends a trick, and so changes all that is read
    before = state.copy()
    state.play(last)
    after = state.copy()
    answers = {read: (read(before), read(after)) for read in readers}
    done = threading.Event()

    def play_back_and_forth():
        while not done.is_set():
            state.play(state.undo())

    def work(_):
        for read, either in answers.items():
            assert read(state) in either
        with pytest.raises(IllegalMove):
            state.play(before.history[0])

    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(play_back_and_forth)
        try:
            together(work, ROUNDS // 15)
        finally:
            done.set()
        writer.result()


@pytest.mark.parametrize("game", [kozel, duel])
def test_a_shared_array_of_states(game):
    hands = game.batch.deal(8, seed=1)
    states = game.States.deal(hands)

    def work(chance):
        index = chance.randrange(8)
        cards = np.zeros(8, np.uint8)
        cards[index] = int(min(states[index].legal(), default=0))
        with suppress(TrickbitError):
            states.play(cards)
        if chance.random() < 0.1:
            options = {"rules": kozel.Rules()} if game is kozel else {}
            states[index] = game.State(hands[index], **options)
        envs.observe(states)
        game.batch.playouts(states, 1, seed=1, **{"team" if game is kozel else "player": 0})
        assert_sound(states[chance.randrange(8)])

    together(work, ROUNDS // 5)


def test_a_shared_array_of_point_trick_states():
    hands = tricks.batch.deal(8, BELOTE, seed=1)
    states = tricks.States.deal(hands, BELOTE)

    def work(chance):
        index = chance.randrange(8)
        state = tricks.State(hands[index], tricks.belote(chance.choice("SH")))
        state.play(min(state.legal()))
        states[index] = state
        envs.observe(states)
        tricks.batch.playouts(states, 1, seed=1, team=0)
        assert_sound(states[chance.randrange(8)])

    together(work, ROUNDS // 5)


def test_a_shared_sampler_gives_each_deal_once():
    view = kozel.State(kozel.batch.deal(1, seed=1)[0]).view(0)
    sampler = kozel.Sampler(view, seed=1)
    drawn = together(lambda _: tuple(hand.bits for hand in sampler.draw().hands))
    wanted = kozel.batch.sample(view, len(drawn), seed=1).tolist()
    assert sorted(drawn) == sorted(map(tuple, wanted))


@pytest.mark.parametrize(
    "match",
    [
        kozel.Match(kozel.Rules(target=100, first_catch_loses=False), seed=1),
        duel.Match(duel.Rules(target=10**6), seed=1),
        piquet.Match(seed=1),
    ],
    ids=lambda match: match.game,
)
def test_a_shared_match(match):
    def work(chance):
        view = match.view(chance.randrange(match.seats))
        assert all(card in view.hand for card in view.legal() if isinstance(card, Card))
        with suppress(IllegalMove):
            if view.legal():
                list(match.play(chance.choice(view.legal())))

    together(work, ROUNDS // 3)
    again = type(match)(match.rules, seed=1)
    for _, action in match.actions:
        again.play(action)
    assert len(match.actions) > 50
    assert list(again.events) == list(match.events)


@pytest.mark.parametrize("game", ["kozel", "duel"])
def test_a_shared_environment(game):
    env = envs.VectorEnv(game, 4, seed=1)

    def work(chance):
        with suppress(IllegalMove):
            env.step(env.buffers.masks.argmax(axis=1))
        if chance.random() < 0.02:
            env.reset()
        assert_sound(env.state(chance.randrange(4)))

    together(work, ROUNDS // 5)
    states = [env.state(index) for index in range(4)]
    wanted = [envs.observe(state.view(state.turn)) for state in states]
    assert np.array_equal(env.buffers.observations, wanted)
