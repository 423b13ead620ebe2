"""One battery that the State of every game passes."""

import copy
import pickle
import random

import numpy as np
import pytest

import trickbit
from trickbit import Card, IllegalMove, TrickbitError, duel, kozel

OPTIONS = {("kozel", 1): {"rules": kozel.Rules.preset("tula"), "trump": "H"}}


@pytest.fixture
def positions(game, rng):
    """Every position of a few random deals."""
    if game.episodes is None:
        pytest.skip("it has no state for a single deal")
    found = []
    for seed in range(4):
        state = game.episodes(**OPTIONS.get((game.name, seed % 2), {})).deal(seed, 0)
        found.append(state.copy())
        while not state.is_over:
            action = rng.choice(list(state.legal()))
            state.play(np.uint8(action) if isinstance(action, Card) else action)
            found.append(state.copy())
    return found


def evaluated(value):
    return eval(repr(value), {value.game: getattr(trickbit, value.game)})


def facts(state):
    return (
        getattr(state, "key", None),
        state.turn,
        state.hands,
        state.trick,
        state.history,
        state.points,
    )


def test_copies_go_on_alike_and_apart(positions):
    for state in positions:
        before = facts(state)
        twins = [state.copy(), copy.copy(state), copy.deepcopy(state)]
        twins += [pickle.loads(pickle.dumps(state)), evaluated(state)]
        for twin in twins:
            assert (twin, facts(twin)) == (state, before)
            while not twin.is_over:
                twin.play(list(twin.legal())[-1])
        assert len({facts(twin) for twin in twins}) == 1
        assert facts(state) == before


def test_undo_restores_everything_and_legal_is_a_value(positions):
    for state in positions:
        before, legal = facts(state), state.legal()
        listed, unplayed = list(legal), state.copy()
        for card in legal:
            state.play(card)
            assert state != unplayed
            assert state.undo() == card
            assert (facts(state), list(legal)) == (before, listed)
    with pytest.raises(TrickbitError, match="to undo"):
        positions[0].undo()


def test_a_refused_card_changes_nothing(positions):
    for state in [state for state in positions if state.history][:20]:
        before = facts(state)
        for bad, error in [(state.history[-1], IllegalMove), (0, TrickbitError), (None, TypeError)]:
            with pytest.raises(error):
                state.play(bad)
        assert facts(state) == before


def test_views_are_values_and_everything_prints(positions):
    for state in positions:
        view = state.view(state.turn)
        assert {view, pickle.loads(pickle.dumps(view)), evaluated(view)} == {view}
        assert view.legal() == state.legal()
        assert not hasattr(view, "with_hands") or view.with_hands(state.hands) == state
        held = [card.show() for hand in state.hands for card in hand]
        assert set(held) <= set(str(state).split())
        assert {card.show() for card in view.hand} <= set(str(view).split())
        assert all(f"<title>{card}</title>" in state._repr_svg_() for card in held)


def test_returns_are_the_margin_of_a_finished_deal(positions):
    for state in positions:
        first, second = (state.penalties or (0, 0))[::-1] if state.game == "kozel" else state.points
        margin = first - second if state.is_over else 0
        assert state.returns() == (margin, -margin) * (len(state.hands) // 2)
        if state.game == "kozel":
            assert state.returns("points") == (state.points * 2 if state.is_over else (0,) * 4)


def test_global_random_state_is_untouched():
    before = random.getstate(), np.random.get_state()[1].tolist()
    kozel.batch.deal(3)
    duel.batch.deal(3)
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


@pytest.mark.parametrize("kind", [kozel.State, kozel.View, duel.State, duel.View])
def test_an_object_that_skipped_its_constructor_is_a_finished_deal(kind):
    blank = kind.__new__(kind)
    assert (blank.is_over, blank.history, len(blank.legal())) == (True, (), 0)


def test_a_second_init_changes_nothing(positions):
    state, other = positions[3], positions[-1]
    for value, twin in [(state, other), (state.view(0), other.view(1))]:
        before = repr(value)
        with pytest.raises(TypeError, match="already made"):
            value.__init__(**twin._arguments())
        assert repr(value) == before


def test_a_card_s_text_is_among_the_legal_cards(positions):
    state = next(state for state in positions if len(state.history) == 2)
    for legal in (state.legal(), state.view(state.turn).legal()):
        assert str(min(legal)) in legal
        assert str(state.history[0]) not in legal


def test_a_subclass_may_have_its_own_constructor():
    class Named(kozel.State):
        def __init__(self, name):
            super().__init__(["AH", "KH", "TH", "7H"], history="AH")
            self.name = name

    assert type(Named("ending").copy()) is Named
    assert Named("ending").turn == 1
