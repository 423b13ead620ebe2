"""The exported functions, called through ctypes, give what the Python calls give."""

import numpy as np
import pytest

from trickbit import TrickbitError, duel, envs, kozel, native, tricks

OBJECTIVES = {"points": native.POINTS, "penalty": native.PENALTY}


def call(name, *arguments):
    addresses = [a.ctypes.data if isinstance(a, np.ndarray) else a for a in arguments]
    return native.function(name)(*addresses)


def some_state(game, cards, rng):
    (hands,) = game.batch.deal(1, seed=rng.getrandbits(32))
    options = {"screened": True, "shown": "AD"} if game is kozel else {}
    state = game.State(hands, **options)
    for _ in range(cards):
        state.play(rng.choice(list(state.legal())))
        if state.is_over:
            return some_state(game, cards, rng)
    return state


@pytest.mark.parametrize("game", [kozel, duel])
def test_a_packed_state_plays_on(game, rng):
    state = some_state(game, 5, rng)
    packed, name = native.pack(state), state.game
    while not state.is_over:
        assert call(f"{name}_legal", packed) == state.legal().bits
        assert call(f"{name}_turn", packed) == state.turn
        card = rng.choice(list(state.legal()))
        for illegal in (int(state.history[0]), -1, 256 + int(card)):
            assert not call(f"{name}_play", packed, illegal)
        assert call(f"{name}_play", packed, int(card))
        state.play(card)
    objective = [native.PENALTY] if game is kozel else []
    assert call(f"{name}_returns", packed, 1, *objective) == state.returns()[1]


@pytest.mark.parametrize("game", [kozel, duel])
def test_packed_states_are_a_row_each(game, rng):
    states = game.States(some_state(game, cards, rng) for cards in (0, 3, 9))
    rows = native.pack(states)
    assert [call(f"{game.States.game}_legal", row) for row in rows] == states.legal().tolist()
    assert (rows[:, : states.hands.shape[1]] == states.hands).all()
    assert native.pack(states[:0]).shape == (0, rows.shape[1])


def test_packed_deals_hold_their_history(rng):
    states = duel.States(some_state(duel, cards, rng) for cards in (0, 3, 9))
    for state, row in zip(states, native.pack(states, history=True), strict=True):
        planes = np.zeros(envs.observation_shape("duel"), np.uint8)
        call("duel_observe", row, 1, planes)
        assert (planes == envs.observe(state.view(1))).all()

    # A deal begins with the state in which it started, and then has the present one.
    rules = tricks.belote("H")
    belote = tricks.State(tricks.batch.deal(1, rules, seed=1)[0], rules)
    for game, state in [(kozel, some_state(kozel, 0, rng)), (tricks, belote)]:
        later = state.copy()
        later.play(next(iter(later.legal())))
        (row,) = native.pack(game.States([later]), history=True)
        both = np.concatenate([native.pack(state), native.pack(later)])
        assert (row[: len(both)] == both).all()


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_the_kozel_solver(objective, rng):
    solver, goal = call("kozel_solver_new"), OBJECTIVES[objective]
    for cards in range(10, 30):
        state = some_state(kozel, cards, rng)
        packed, wanted = native.pack(state), kozel.solve(state, objective, all_moves=True)
        assert call("kozel_solve", solver, packed, goal, native.ON_TURN) == wanted.value
        for more in (0, 1):
            mark = wanted.value + more
            assert call("kozel_reaches", solver, packed, mark, goal, state.turn % 2) != more
        values = np.zeros(len(state.legal()), np.int8)
        call("kozel_move_values", solver, packed, goal, values)
        assert dict(zip(state.legal(), values, strict=True)) == wanted.moves
        assert call("kozel_best", solver, packed, goal) == int(wanted.best)
    call("kozel_solver_free", solver)


def test_the_duel_solver(rng):
    state = some_state(duel, 41, rng)
    values = np.zeros(len(state.legal()), np.int16)
    assert not call("duel_move_values", native.pack(state), 1, values)
    assert call("duel_move_values", native.pack(state), 10**9, values)
    assert dict(zip(state.legal(), values, strict=True)) == duel.solve(state, True).moves


def test_views_are_sampled_and_observed(rng, path):
    view = some_state(kozel, 9, rng).view(1)
    planes = np.zeros(envs.observation_shape("kozel"), np.uint8)
    call("kozel_observe", native.pack(view), planes)
    assert (planes == envs.observe(view)).all()
    sampler, guess = call("kozel_sampler_new", native.pack(view), 7), np.zeros(8, np.uint64)
    for row in kozel.batch.sample(view, 40, seed=7):
        call("kozel_sample", sampler, guess)
        assert (guess[:4] == row).all()
        assert call("kozel_legal", guess) == view.with_hands(row).legal().bits
    call("kozel_sampler_free", sampler)


def test_playouts(rng, path):
    for game, dtype, objective in [(kozel, np.int8, [native.POINTS]), (duel, np.int16, [])]:
        states, values = (
            [some_state(game, cards, rng) for cards in (0, 7)],
            np.zeros((2, 70), dtype),
        )
        packed = np.stack([native.pack(state) for state in states])
        call(f"{states[0].game}_playouts", packed, 2, 70, *objective, native.ON_TURN, 5, values)
        assert (values == game.batch.playouts(states, 70, seed=5)).all()


@pytest.mark.parametrize("rules", [tricks.belote("H"), tricks.skat(None, 1)])
def test_any_point_trick_game(rules, rng):
    state = tricks.State(tricks.batch.deal(1, rules, seed=rng.getrandbits(32))[0], rules)
    packed, solver = native.pack(state), call("tricks_solver_new")
    while not state.is_over:
        assert call("tricks_legal", packed) == state.legal().bits
        assert call("tricks_turn", packed) == state.turn
        team = rng.randrange(2)
        wanted = tricks.solve(state, team=team, all_moves=True)
        assert call("tricks_solve", solver, packed, team) == wanted.value
        assert call("tricks_best", solver, packed, team) == int(wanted.best)
        for more in (0, 1):
            assert call("tricks_reaches", solver, packed, wanted.value + more, team) != more
        values = np.zeros(len(state.legal()), np.int16)
        call("tricks_move_values", solver, packed, team, values)
        assert dict(zip(state.legal(), values, strict=True)) == wanted.moves

        values = np.zeros(70, np.int16)
        call("tricks_playouts", packed, 1, 70, native.ON_TURN, 5, values)
        assert (values == tricks.batch.playouts(state, 70, seed=5)).all()

        view = state.view(1)
        planes = np.zeros_like(envs.observe(view))
        call("tricks_observe", native.pack(view), planes)
        assert (planes == envs.observe(view)).all()
        sampler, guess = call("tricks_sampler_new", native.pack(view), 7), np.zeros_like(packed)
        for row in tricks.batch.sample(view, 3, seed=7):
            call("tricks_sample", sampler, guess)
            assert (guess[: rules.seats] == row).all()
            assert call("tricks_legal", guess) == view.with_hands(row).legal().bits
        call("tricks_sampler_free", sampler)

        card = rng.choice(list(state.legal()))
        assert call("tricks_play", packed, int(card))
        assert not call("tricks_play", packed, int(card))
        state.play(card)
    assert call("tricks_best", solver, packed, 0) == 0
    assert call("tricks_returns", packed, 1) == state.returns()[1]
    call("tricks_solver_free", solver)


def test_refusals():
    for name in ("kozel_slove", "kozel_state"):  # the second takes a Python object
        with pytest.raises(TrickbitError, match="name must be one of"):
            native.function(name)
    with pytest.raises(TypeError, match="expected a State or States"):
        native.pack("AS")
