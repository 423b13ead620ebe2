import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.cards import names
from trickbit import IllegalMove, TrickbitError, kozel
from twins import any_game, any_position

ENDGAME = ["QC AS", "7C KS", "8H 9S", "AH TS"]


@given(st.randoms(use_true_random=True))
def test_a_whole_deal_agrees_with_the_model(rng):
    game = any_game(rng)
    deal, state = any_position(rng, game)
    players = []
    while not deal.is_over:
        assert (state.turn, state.is_over, state.penalties) == (deal.turn, False, None)
        assert (names(state.legal()), state.points) == (deal.legal(), deal.taken)
        assert tuple(map(names, state.hands)) == deal.hands
        assert tuple(map(str, state.trick)) == deal.trick
        with pytest.raises(IllegalMove):
            state.play(rng.choice([card for card in game.deck if card not in deal.legal()]))
        players.append(deal.turn)
        card = rng.choice(sorted(deal.legal()))
        deal = deal.play(card)
        state.play(card)
    assert (state.is_over, state.points, state.penalties) == (True, deal.taken, deal.penalties)
    assert (state.caught_team, list(state.players)) == (deal.caught_team, players)
    assert not state.legal()


def test_a_catch_ends_the_deal_and_can_be_undone():
    state = kozel.State(ENDGAME, history="QC")
    before = state.copy()
    state.play("7C")
    assert (state.caught, state.caught_team, state.penalties, state.points) == (
        1,
        0,
        (4, 0),
        (0, 0),
    )
    assert "7♣" in str(state)
    with pytest.raises(IllegalMove, match="the deal is over"):
        state.play("8H")
    assert str(state.undo()) == "7C"
    assert (state, state.key, state.caught) == (before, before.key, False)


def test_partners_do_not_catch_each_other():
    state = kozel.State(["QC", "8H", "7C", "AH"], history="QC 8H 7C AH")
    assert (state.caught, state.points) == (False, (14, 0))


@pytest.mark.parametrize(
    ("preset", "loser", "penalty"),
    [
        ("clubs32", 60, 0),
        ("clubs32", 59, 2),
        ("clubs32", 31, 2),
        ("clubs32", 30, 4),
        ("tula", 30, 4),
        ("shoha32", 30, 2),
        ("shoha32", 29, 4),
        ("default", 2, 4),
        ("default", 0, 6),
    ],
)
def test_penalties(preset, loser, penalty):
    state = kozel.State([""] * 4, rules=kozel.Rules.preset(preset), points=(120 - loser, loser))
    assert state.penalties == (0, penalty)


@pytest.mark.parametrize(
    ("options", "card", "message"),
    [
        ({"history": "AS"}, "7C", "7C: AS was led, and it must follow spades. Legal: KS"),
        ({"history": "QC"}, "KS", "must follow trumps. Legal: 7C"),
        ({"barred_teams": [0]}, "QC", "QC: its team is barred .* Legal: AS"),
        ({"first_lead": "AS"}, "QC", "must open with AS. Legal: AS"),
        ({}, "KS", "KS: it does not hold that card. Legal: QC AS"),
    ],
)
def test_an_illegal_card_names_the_rule(options, card, message):
    with pytest.raises(IllegalMove, match=message):
        kozel.State(ENDGAME, **options).play(card)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hands": ENDGAME[:3]}, "4 items, but has 3"),
        ({"hands": ["AS", "KS", "AS", "TS"]}, "seats 0 and 2 both hold AS"),
        ({"hands": ["AS", "KS", "", "TS"]}, "seat 2 holds 0"),
        ({"hands": ["AS", "KS", "RJ", "TS"]}, "RJ is not in this deck"),
        ({"hands": ["AS", "KS", "Z", "TS"]}, "seat 2: unknown card"),
        ({"leader": 4}, "leader must be from 0 to 3"),
        ({"barred_teams": [2]}, "barred team"),
        ({"first_lead": "KS"}, "does not hold it"),
        ({"screened": True}, "not whole hands that stand"),
        ({"points": (60, 60)}, "exceed 120"),
        ({"shown": "AD"}, "in no hand"),
        ({"history": "AS KS AH"}, "card 3 of the history"),
    ],
)
def test_a_bad_position_is_refused(options, message):
    with pytest.raises(TrickbitError, match=message):
        kozel.State(**{"hands": ENDGAME} | options)


def test_keys_tell_positions_apart_but_not_the_way_to_them():
    hands = ["AS AH 7D", "KS KH 8D", "9S 9H 9D", "8S 8H KD"]
    one = kozel.State(hands, history="AS KS 9S 8S AH KH 9H 8H")
    assert one.key == kozel.State(hands, history="AH KH 9H 8H AS KS 9S 8S").key
    changes = [{}, {"leader": 1}, {"trump": "S"}, {"barred_teams": [1]}, {"first_lead": "AS"}]
    changes += [{"points": (1, 0)}, {"rules": kozel.Rules(catch_penalty=0)}, {"history": "AS"}]
    assert len({kozel.State(hands, **change).key for change in changes}) == len(changes)
