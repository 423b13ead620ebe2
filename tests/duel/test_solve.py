import copy
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from duel_positions import margin, plain, position
from model import duel_search
from trickbit import Card, MemoryLimitError, TimeLimitError, TrickbitError, duel

LONG_CALLS = [
    duel.solve,
    duel.Tablebase,
    lambda state, **options: duel.solve_race(state, (75, 75), **options),
]


def test_every_card_has_the_value_of_plain_minimax(rng, path):
    for size in [1, 2, 3, 4, 5, 6] * 6:
        state = position(rng, size, rng.randrange(min(2 * size, 4)))
        so_far, before = margin(state, state.turn), state.copy()
        wanted = {Card(c): so_far + v for c, v in duel_search.margins(*plain(state)).items()}
        found = duel.solve(state, all_moves=True)
        assert found.moves == wanted
        assert list(found.moves.values()) == sorted(wanted.values(), reverse=True)
        assert next(iter(found.moves.items())) == (found.best, found.value)
        assert state == before


@pytest.mark.parametrize("played", [0, 1, 2, 3])
def test_the_line_is_best_play_to_the_end(rng, path, played):
    state = position(rng, 11, played)
    seat, found = state.turn, duel.solve(state)
    assert found.moves == {}
    assert found.best == found.line[0]
    for card in found.line:
        assert duel.solve(state).value == (found.value if state.turn == seat else -found.value)
        state.play(card)
    assert state.is_over
    assert margin(state, seat) == found.value


def test_a_finished_deal_has_its_margin_and_no_card(rng):
    state = position(rng, 3, 6)
    wanted = duel.Solution(margin(state, state.turn), None, {}, ())
    assert duel.solve(state, all_moves=True) == duel.Tablebase(state).solve(state) == wanted
    assert duel.solve_race(state, (1, 1)) is None
    assert duel.race_moves(state, (1, 1)) == {}


def test_a_one_sided_deal():
    state = duel.State(["2C 3C 4C 5C 6C 7C", "9C TC JC QC KC AC"], leader=0)
    assert duel.solve(state).value == 3 * (0 - 10) + 3 * (1 - 9)


def least_memory(call, state):
    with pytest.raises(MemoryLimitError) as refusal:
        call(state, memory_limit=1)
    return refusal.value.needed


@pytest.mark.parametrize("played", [0, 1])
@pytest.mark.parametrize("tight", [False, True])
def test_a_table_answers_for_the_rest_of_the_deal(rng, path, played, tight):
    state = position(rng, 10, played)
    roomy = duel.Tablebase(state)
    table = duel.Tablebase(state, memory_limit=least_memory(duel.Tablebase, state))
    assert 0 < table.nbytes < roomy.nbytes
    table = table if tight else roomy
    while not state.is_over:
        assert table.covers(state)
        assert table.solve(state, all_moves=True) == duel.solve(state, all_moves=True)
        state.play(rng.choice(list(state.legal())))


def test_a_table_refuses_other_positions():
    hands = ["2C 5S 9H KD", "3C 6S TH AD"]
    table = duel.Tablebase(duel.State(hands, leader=0))
    for other in (
        duel.State(hands, leader=1),
        duel.State(hands[::-1], leader=0),
        duel.State(["2C 5S 9H", "3C 6S TH"], leader=0),
        duel.State(["2C 5S 9H QD", "3C 6S TH AD"], leader=0),
    ):
        assert not table.covers(other)
        with pytest.raises(TrickbitError, match="cannot follow"):
            table.solve(other)
        with pytest.raises(TrickbitError, match=r"states\[1\].*cannot follow"):
            duel.batch.solve([duel.State(hands, leader=0), other], table=table)
    with pytest.raises(TypeError, match=r"table must be a duel\.Tablebase"):
        duel.batch.solve([], table=hands)


@pytest.mark.parametrize("tight", [False, True])
def test_a_batch_is_looked_up_in_a_table(rng, tight):
    state = position(rng, 10)
    limit = {"memory_limit": least_memory(duel.Tablebase, state)} if tight else {}
    table, line = duel.Tablebase(state, **limit), [state.copy()]
    while not state.is_over:
        state.play(rng.choice(list(state.legal())))
        line.append(state.copy())
    wanted = duel.batch.solve(line, all_moves=True)
    # No position could be solved afresh in one byte.
    found = duel.batch.solve(line, all_moves=True, table=table, memory_limit=1, workers=2)
    for name in ("value", "best", "moves"):
        assert np.array_equal(getattr(found, name), getattr(wanted, name))


def test_a_table_is_copied_pickled_and_shared(rng):
    state = position(rng, 9, 1)
    table, wanted = duel.Tablebase(state), duel.solve(state, all_moves=True)
    root = state.copy()
    state.play(wanted.best)
    for twin in (copy.deepcopy(table), pickle.loads(pickle.dumps(table)), eval(repr(table))):
        assert twin.solve(root, all_moves=True) == wanted
    with ThreadPoolExecutor(4) as pool:
        for call in (table.solve, duel.solve):
            assert all(found == wanted for found in pool.map(call, [root] * 40, [True] * 40))


def test_the_race_agrees_with_plain_minimax(rng, path):
    seen = set()
    for size in [1, 2, 3, 4, 5] * 30:
        state = position(rng, size, rng.randrange(min(2 * size, 3)))
        me, needs = state.turn, [rng.randint(1, 7 * size) for _ in range(2)]
        outcomes = duel_search.race(*plain(state), needs[me], needs[1 - me])
        seats = {1: me, 0: None, -1: 1 - me}
        assert duel.race_moves(state, needs) == {Card(c): seats[o] for c, o in outcomes.items()}
        assert duel.solve_race(state, needs) == seats[max(outcomes.values())]
        seen.add(duel.solve_race(state, needs))
    assert seen == {0, 1, None}


def test_the_responder_wins_when_both_arrive():
    state = duel.State(["5C", "9H"], leader=0)
    assert [duel.solve_race(state, needs) for needs in [(5, 5), (5, 6), (6, 6)]] == [1, 0, None]


def test_a_race_out_of_the_other_s_reach_is_the_margin(rng, path):
    cards = [rank + suit for suit in "CSHD" for rank in "3579JK"]
    rng.shuffle(cards)
    state = duel.State([cards[:12], cards[12:]], leader=0)
    points = (120 + duel.solve(state).value) // 2
    assert duel.solve_race(state, (points, 10**15)) == 0
    assert duel.solve_race(state, (points + 1, 10**15)) is None
    assert duel.solve_race(state, (points + 1, 120 - points)) == 1


@pytest.mark.slow
def test_a_short_race_is_solved_with_whole_hands(rng):
    state = position(rng, 27)
    needs = [3, 3]
    outcomes = duel_search.race(*plain(state), *needs)
    winner = state.turn if max(outcomes.values()) > 0 else 1 - state.turn
    assert duel.solve_race(state, needs) == winner
    assert duel.solve_race(state, (271, 1000)) is None


@pytest.mark.parametrize("call", LONG_CALLS)
def test_the_memory_limit_is_refused_by_name(rng, call):
    with pytest.raises(
        MemoryLimitError, match=r"27 cards each needs [\d.]+ [TP]B .* is 2 GB"
    ) as no:
        call(position(rng, 27))
    assert pickle.loads(pickle.dumps(no.value)).needed == no.value.needed > 10**12
    state = position(rng, 10)
    needed = least_memory(call, state)
    call(state, memory_limit=np.int64(needed))
    with pytest.raises(MemoryLimitError):
        call(state, memory_limit=needed - 1)
    with pytest.raises(MemoryError):
        call(position(rng, 27), memory_limit=2**64 - 1)


@pytest.mark.parametrize("call", LONG_CALLS)
def test_seventeen_cards_fit_the_default_limit(rng, call):
    for _ in range(20):
        assert least_memory(call, position(rng, 17, rng.randrange(2))) <= 2 * 10**9


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("call", ["solve(s", "Tablebase(s", "solve_race(s, (60, 60)"])
def test_the_memory_named_is_enough(call):
    script = f"""
import re
from trickbit import MemoryLimitError, duel
peak = lambda: 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
hands = "BJ 2C 5C 9C KC 3S 7S JS 4H 8H QH 6D TD AD", "RJ 3C 6C TC AC 4S 8S QS 5H 9H KH 2D 7D JD"
s = duel.State(hands)
try:
    duel.{call}, memory_limit=1)
except MemoryLimitError as error:
    needed, before = error.needed, peak()
duel.{call}, memory_limit=needed)
assert needed / 2 < peak() - before < needed + 3e6, (peak() - before, needed)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("call", LONG_CALLS)
def test_the_time_limit_stops_a_call(rng, call):
    with pytest.raises(TimeLimitError):
        call(position(rng, 17), time_limit=0.02)


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
@pytest.mark.parametrize("call", LONG_CALLS)
def test_ctrl_c_stops_a_call(rng, call):
    state, began = position(rng, 17), time.process_time()
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        call(state)
    assert time.process_time() - began < 1


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda s: duel.solve(s.view(0)), TypeError, "duel.State"),
        (lambda s: duel.solve(s, all_moves="no"), TypeError, "all_moves"),
        (lambda s: duel.solve(s, memory_limit=2e9), TypeError, "memory_limit"),
        (lambda s: duel.solve(s, memory_limit=0), TrickbitError, "memory_limit"),
        (lambda s: duel.solve(s, time_limit=-1), TrickbitError, "time_limit"),
        (lambda s: duel.Tablebase(None), TypeError, "duel.State"),
        (lambda s: duel.solve_race(s, (0, 5)), TrickbitError, "player 0's need"),
        (lambda s: duel.solve_race(s, (5, 2.5)), TypeError, "player 1's need"),
        (lambda s: duel.solve_race(s, (5,)), TrickbitError, "2 items"),
        (lambda s: duel.solve_race(s, 5), TypeError, "needs"),
    ],
)
def test_bad_input_is_named(rng, call, error, words):
    with pytest.raises(error, match=words):
        call(position(rng, 3))
