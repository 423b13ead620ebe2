import _thread
import copy
import pickle
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import model.kozel_search
from trickbit import Card, Suit, TimeLimitError, TrickbitError, kozel
from twins import any_game, any_position

OBJECTIVES = pytest.mark.parametrize("objective", ["points", "penalty"])
NO_CATCH = kozel.Rules(catch_penalty=0)
DEALS = kozel.batch.deal(24, seed=4)


def by_name(moves):
    return {str(card): value for card, value in moves.items()}


def any_endgame(rng):
    """At most 12 cards: the end of a whole deal, or a small deal of its own."""
    while True:
        game = any_game(rng)
        if rng.random() < 0.7:
            deal, state = any_position(rng, game, len(game.deck) - rng.randrange(1, 13))
        else:
            deal, state = any_position(rng, game, rng.randrange(4), size=rng.randrange(1, 4))
        if not deal.is_over:
            return deal, state


@OBJECTIVES
def test_every_card_has_the_value_that_minimax_gives(objective, path, rng):
    for _ in range(60):
        (deal, state), team = any_endgame(rng), rng.randrange(2)
        wanted = model.kozel_search.move_values(deal, objective, team)
        ranked = sorted(wanted.values(), reverse=team == deal.turn % 2)
        found = kozel.solve(state, objective, team, all_moves=True)
        assert by_name(found.moves) == wanted, state
        assert list(found.moves.values()) == ranked
        assert (found.best, found.value) == next(iter(found.moves.items()))


@OBJECTIVES
def test_the_line_keeps_the_value_to_the_end(objective):
    rules = NO_CATCH if objective == "points" else None
    for hands in DEALS[:6]:
        state = kozel.State(hands, rules=rules, barred_teams=[1])
        solution = kozel.solve(state, objective)
        assert (state.history, solution.moves, solution.best) == ((), {}, solution.line[0])
        for card in solution.line:
            state.play(card)
            assert kozel.solve(state, objective, team=0).value == solution.value
        assert state.is_over


def test_the_queen_of_clubs_is_not_like_her_neighbour():
    state = kozel.State(["JD 8H", "QC QS", "7C 9H", "7D 8D"], points=(40, 60), history="JD")
    assert by_name(kozel.solve(state, "penalty", all_moves=True).moves) == {"QS": 2, "QC": -4}
    assert by_name(kozel.solve(state, "points", all_moves=True).moves) == {"QS": 63, "QC": 63}


def test_points_are_played_for_through_a_catch():
    state = kozel.State(["7C", "QC", "AH", "TH"])
    points, penalty = kozel.solve(state), kozel.solve(state, "penalty")
    assert (points.value, len(points.line)) == (24, 4)
    assert (penalty.value, len(penalty.line)) == (4, 2)


def test_a_forced_lead_is_the_only_card_valued():
    hands = DEALS[0]
    free = kozel.solve(kozel.State(hands), all_moves=True)
    worst, value = list(free.moves.items())[-1]
    forced = kozel.solve(kozel.State(hands, first_lead=worst), all_moves=True)
    assert value < free.value
    assert (forced.value, forced.best, forced.moves) == (value, worst, {worst: value})


def test_a_finished_deal_needs_a_team():
    state = kozel.State(["7C", "QC", "AH", "TH"], points=(20, 30), history="7C QC")
    with pytest.raises(TrickbitError, match="give team="):
        kozel.solve(state)
    assert kozel.solve(state, "penalty", 1, True) == kozel.Solution(-4, None, {}, (), 0)
    assert kozel.solve(state, team=np.uint8(1)).value == 30


def test_a_solution_survives_copying():
    solution = kozel.solve(kozel.State(DEALS[0]), all_moves=True)
    assert pickle.loads(pickle.dumps(solution)) == copy.deepcopy(solution) == solution
    assert isinstance(solution.best, Card)


def test_other_calls_and_threads_change_nothing():
    states = [kozel.State(hands, trump=trump) for hands in DEALS[:8] for trump in "CH"]
    alone = [kozel.solve(state) for state in states]
    assert [kozel.solve(state) for state in reversed(states)] == alone[::-1]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(kozel.solve, states)) == alone


@OBJECTIVES
@pytest.mark.parametrize("ranks", ["6TJQKA", "689TJQKA", "6789TJQKA"])
def test_a_batch_equals_single_calls(objective, ranks):
    given = {"trump": "D", "rules": kozel.Rules(ranks=ranks)}
    deals = kozel.batch.deal(8, seed=5, **given)
    given |= {"leader": 3, "barred_teams": (0,)}
    for team in (None, 0):
        wanted = [kozel.solve(kozel.State(h, **given), objective, team).value for h in deals]
        found = kozel.batch.solve(deals, objective=objective, team=team, workers=3, **given)
        assert (found.dtype, found.tolist()) == (np.int8, wanted)


def test_a_batch_takes_any_shape_and_strides():
    wanted = kozel.batch.solve(DEALS)
    grid = np.asfortranarray(DEALS.reshape(4, 6, 4))[::-1, ::2]
    assert np.array_equal(kozel.batch.solve(grid), wanted.reshape(4, 6)[::-1, ::2])
    assert kozel.batch.solve(DEALS[3]) == wanted[3]
    assert kozel.batch.solve(DEALS[:0], workers=2).shape == (0,)
    assert kozel.batch.solve([["AH", "TH", "KH", "7H"], ["", "", "", ""]]).tolist() == [25, 0]


@pytest.mark.parametrize(
    ("hands", "cause"),
    [
        (["AH", "AH", "KH", "7H"], "AH"),
        (["AH", "TH TS", "KH", "7H"], "size"),
        (["AH", "6H", "KH", "7H"], "6H"),
        (["AH", "RJ", "KH", "7H"], "RJ"),
        ([1, 2**63, 2**14, 2**13], "card"),
    ],
)
def test_a_batch_names_the_first_bad_deal(hands, cause):
    good = ["AS", "TS", "KS", "7S"]
    if isinstance(hands[0], int):
        deals = np.array([DEALS[0], hands, hands], np.uint64)
    else:
        deals = [good, hands, hands]
    with pytest.raises(TrickbitError, match=rf"hands\[1\].*{cause}"):
        kozel.batch.solve(deals, workers=2)


@OBJECTIVES
def test_move_values_solves_each_guess(objective, rng):
    for played in range(12, 24):
        _, state = any_position(rng, any_game(rng), played)
        if state.is_over:
            continue
        view = state.view(state.turn)
        guesses = kozel.batch.sample(view, 6, seed=played).reshape(2, 3, 4)
        values = kozel.batch.move_values(view, guesses, objective, workers=2)
        assert (values.dtype, values.shape) == (np.int8, (2, 3, len(view.legal())))
        for at in np.ndindex(2, 3):
            wanted = kozel.solve(view.with_hands(guesses[at]), objective, all_moves=True).moves
            assert dict(zip(view.legal(), values[at].tolist(), strict=True)) == wanted


def test_move_values_refuses_what_the_view_rules_out():
    state = kozel.State(DEALS[0])
    with pytest.raises(TrickbitError, match=r"hands\[1\].*seat 0"):
        kozel.batch.move_values(state.view(0), DEALS[:2])
    with pytest.raises(TrickbitError, match="seat 0 is on turn"):
        kozel.batch.move_values(state.view(1), DEALS[:1])


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda state: kozel.solve(state.view(0)), TypeError, "kozel.State"),
        (lambda state: kozel.solve(state, "tricks"), TrickbitError, "objective"),
        (lambda state: kozel.solve(state, None), TypeError, "objective"),
        (lambda state: kozel.solve(state, team=2), TrickbitError, "team"),
        (lambda state: kozel.solve(state, all_moves="no"), TypeError, "all_moves"),
        (lambda state: kozel.solve(state, time_limit=0), TrickbitError, "time_limit"),
        (lambda state: kozel.batch.move_values(state, DEALS), TypeError, "kozel.View"),
        (lambda _: kozel.batch.solve(DEALS[:, :3]), TrickbitError, "shape"),
        (lambda _: kozel.batch.solve(DEALS, leader=4), TrickbitError, "leader"),
        (lambda _: kozel.batch.solve(DEALS, barred_teams=[2]), TrickbitError, "barred"),
    ],
)
def test_bad_arguments_are_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call(kozel.State(DEALS[0]))


def long_calls():
    state, endless = kozel.State(DEALS[0]), np.broadcast_to(DEALS[0], (1_000_000, 4))
    yield lambda **options: kozel.batch.solve(endless, workers=2, **options)
    yield lambda **options: kozel.batch.move_values(state.view(0), endless, **options)


def test_a_time_limit_ends_every_call():
    with pytest.raises(TimeLimitError):
        kozel.solve(kozel.State(DEALS[0]), all_moves=True, time_limit=1e-9)
    for call in long_calls():
        with pytest.raises(TimeLimitError):
            call(time_limit=0.05)


def test_ctrl_c_ends_a_batch():
    for call in long_calls():
        began = time.process_time()
        threading.Timer(0.1, _thread.interrupt_main).start()
        with pytest.raises(KeyboardInterrupt):
            call()
        assert time.process_time() - began < 2


@pytest.mark.parametrize("option", [{"leader": 0}, {"trump": Suit.CLUBS}])
def test_states_refuse_an_option_that_is_the_default_for_hands(option):
    with pytest.raises(TrickbitError, match="states have their own"):
        kozel.batch.solve(kozel.States.deal(DEALS, leader=1, trump="H"), **option)
