"""Threads that share an object neither crash nor corrupt it, with the GIL or without."""

import random
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest

from trickbit import TrickbitError, duel, envs, kozel

THREADS, ROUNDS = 4, 1500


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
    assert type(state)(**state._arguments()).key == state.key


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="CPython has a GIL")
def test_importing_leaves_the_gil_off():
    code = "import sys, trickbit.envs, trickbit.native, trickbit.cli; print(sys._is_gil_enabled())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize("game", [kozel, duel])
def test_a_shared_state(game):
    state = game.State(game.batch.deal(1, seed=1)[0])

    def work(chance):
        for _ in range(10):
            with suppress(TrickbitError):
                legal = list(state.legal())
                state.play(
                    chance.choice(legal)
                ) if legal and chance.random() < 0.5 else state.undo()
        assert_sound(state.copy())
        assert state.view(0).seat == 0

    together(work, ROUNDS // 5)
    assert_sound(state)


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


def test_a_shared_sampler_gives_each_deal_once():
    view = kozel.State(kozel.batch.deal(1, seed=1)[0]).view(0)
    sampler = kozel.Sampler(view, seed=1)
    drawn = together(lambda _: tuple(hand.bits for hand in sampler.draw().hands))
    wanted = kozel.batch.sample(view, len(drawn), seed=1).tolist()
    assert sorted(drawn) == sorted(map(tuple, wanted))


@pytest.mark.parametrize("game", [kozel, duel])
def test_a_shared_match(game):
    match = game.Match(game.Rules(target=100 if game is kozel else 10**6), seed=1)

    def work(chance):
        with suppress(TrickbitError, IndexError):
            list(match.play(chance.choice(match.legal_actions())))
            assert len(match.events) > len(match.results)

    together(work, ROUNDS // 3)
    again = game.Match(match.rules, seed=1)
    for _, action in match.actions:
        again.play(action)
    assert list(again.events) == list(match.events)
