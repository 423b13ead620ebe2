import os
import pickle
import signal
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from math import inf

import pytest

from duel_positions import margin, plain, position
from model.cards import value
from model.duel import score
from trickbit import TrickbitError, bots, duel
from trickbit._core import job
from trickbit.duel import _solver_core

NAMES = ["random", "rules", "search"]


def move_values(view, think_ms, count):
    """Each card's value, and whether the values are exact."""
    moves = bots.advise(view, think_ms=think_ms, count=count).moves
    return {move.card: move.value for move in moves}, moves[0].error == 0


def make(name="search", count=3000, seed=1):
    return bots.make("duel", name, seed=seed, count=count)


def choice(bot, state):
    return bot.choose(state.view(state.turn))


def test_random_plays_every_card_alike(rng):
    state = position(rng, 5)
    drawn = Counter(choice(make("random", seed=seed), state) for seed in range(2000))
    assert set(drawn) == set(state.legal())
    assert all(330 < times < 470 for times in drawn.values())


def test_rules_is_greedy_and_thrifty(rng):
    def gain(lead, reply):
        return score(lead, reply)[0] - score(lead, reply)[1]

    def cost(card, theirs, lead):
        loss = gain(lead, card) if lead else -min(gain(card, reply) for reply in theirs)
        return loss, value(card)

    for _ in range(300):
        state = position(rng, rng.randint(1, 27), rng.randrange(2))
        mine, *rest = plain(state)
        played = str(choice(make("rules"), state))
        assert cost(played, *rest) == min(cost(card, *rest) for card in mine)


def test_search_is_exact_once_the_table_is_within_its_budget(rng):
    bot = make(count=100_000)
    for _ in range(6):
        state = position(rng, 11)
        while not state.is_over:
            found = duel.solve(state, all_moves=True)
            assert found.moves[choice(bot, state)] == found.value
            assert move_values(state.view(state.turn), None, 100_000) == (found.moves, True)
            state.play(rng.choice(list(state.legal())))


@pytest.mark.slow
def test_search_without_the_table_loses_little_and_less_with_more_budget(rng):
    searcher, losses, errors = _solver_core.Searcher(tables=False), Counter(), []
    for _ in range(200):
        state = position(rng, 11, rng.randrange(2))
        found = duel.solve(state, all_moves=True)
        losses["greedy"] += found.value - found.moves[_solver_core.greedy_card(state)]
        for count in (1, 30_000):
            losses[count] += found.value - found.moves[searcher.choose(state, 999, 999, inf, count)]
        guess = searcher.estimate(state, 1000, 1000, inf, 1)
        assert not guess.is_exact
        errors += [abs(guess.values[card] - wanted) for card, wanted in found.moves.items()]
    assert losses[30_000] < losses[1] < losses["greedy"] / 2
    assert losses[30_000] / 200 < 0.4
    assert sum(errors) / len(errors) < 3


def test_search_beats_greedy_in_matches():
    for seed in range(4):
        match, me = duel.Match(seed=seed // 2), seed % 2
        players = {me: make(), 1 - me: make("rules")}
        while not match.is_over:
            match.play(players[match.turn].choose(match.view(match.turn)))
        assert match.winner == me


@pytest.mark.slow
def test_search_plays_the_race_and_not_the_margin(rng):
    searchers, differing, kept = [_solver_core.Searcher(tables) for tables in (True, False)], 0, 0
    for number in range(1000):
        state, most = position(rng, 7, rng.randrange(2)), 25 if number % 3 else 45
        needs, me = [rng.randint(8, most) for _ in range(2)], state.turn
        moves = duel.race_moves(state, needs)
        best = next(iter(moves.values()))
        exact, searched = (each.choose(state, *needs, inf, 5000) for each in searchers)
        assert moves[exact] == best
        if best == me != moves[duel.solve(state).best] and sum(needs) <= 50:
            differing += 1
            kept += moves[searched] == me
    assert differing > 20
    assert kept > 0.85 * differing


def test_a_match_s_view_brings_the_race(rng):
    bot, won = make(count=20_000), 0
    for seed in range(40):
        points = (1000 - rng.randint(1, 6), 1000 - rng.randint(1, 5))
        match = duel.Match(seed=seed, start=duel.Start(points=points))
        view = match.view(match.turn)
        moves = duel.race_moves(match.state, view.needs)
        assert moves[bot.choose(view)] == next(iter(moves.values()))
        won += moves[bot.choose(view)] != moves[bot.choose(view.deal)]
    assert won > 0


@pytest.mark.parametrize("name", NAMES)
def test_a_card_depends_on_the_seed_the_view_and_the_count_alone(rng, name, path):
    states = [position(rng, rng.randint(1, 27), rng.randrange(2)) for _ in range(40)]
    bot = make(name)
    found = [choice(bot, state) for state in states]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(choice, [bot] * 40, states[::-1])) == found[::-1]
    job.cap_path("scalar")
    assert [choice(pickle.loads(pickle.dumps(bot)), state) for state in states] == found


def test_every_card_of_a_whole_deal_is_estimated(rng):
    state = position(rng, 27, 5)
    values, exact = move_values(state.view(state.turn), 5, None)
    assert not exact
    assert set(values) == set(state.legal())
    fresh = duel.State(start_of_trick(state), leader=state.leader)
    fresh.play(state.trick[0])
    now, bare = (move_values(each.view(each.turn), None, 1)[0] for each in (state, fresh))
    assert now == {card: worth + margin(state, state.turn) for card, worth in bare.items()}


def start_of_trick(state):
    before = state.copy()
    before.undo()
    return before.hands


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
@pytest.mark.parametrize("size", [16, 27])
def test_ctrl_c_leaves_the_bot_usable(rng, size):
    bot, state = bots.make("duel", "search", think_ms=60_000), position(rng, size)
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        choice(bot, state)
    state = position(rng, 4)
    assert choice(bot, state) == duel.solve(state).best


@pytest.mark.parametrize("name", NAMES)
def test_a_bot_that_cannot_move_says_why(rng, name):
    state = position(rng, 2)
    with pytest.raises(TrickbitError, match="nothing to choose: it is seat"):
        make(name).choose(state.view(1 - state.turn))
    with pytest.raises(TrickbitError, match="over"):
        choice(make(name), position(rng, 2, 4))
    with pytest.raises(TypeError, match="a Duel view"):
        make(name).choose(state)
