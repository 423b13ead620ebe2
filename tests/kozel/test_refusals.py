"""A refused card and a re-deal's evidence carry a code and fields."""

import pickle

import pytest

from trickbit import Card, Hand, IllegalMove, duel, kozel
from trickbit._core.cards import as_cards
from trickbit.kozel._rules_core import setup_of

HANDS = ["AH QS 7S", "KH 8S 9C", "TH 9S AC", "7D AS KC"]


def refusal(call, *arguments, **options):
    with pytest.raises(IllegalMove) as raised:
        call(*arguments, **options)
    error = pickle.loads(pickle.dumps(raised.value))
    return error.code, error.fields


@pytest.mark.parametrize(
    ("options", "card", "code", "fields"),
    [
        ({}, "KH", "not_held", {"seat": 0, "legal": as_cards("7S QS AH")}),
        ({"history": "AH"}, "8S", "must_follow", {"led": Card("AH"), "suit": "hearts"}),
        (
            {"history": "QS"},
            "8S",
            "must_follow",
            {"seat": 1, "suit": "trumps", "legal": as_cards("9C")},
        ),
        ({"first_lead": "AH"}, "7S", "first_lead", {"card": Card("AH")}),
        ({"barred_teams": (0,)}, "QS", "barred", {"legal": as_cards("7S AH")}),
    ],
)
def test_a_state_s_refusals(options, card, code, fields):
    found_code, found = refusal(kozel.State(HANDS, **options).play, card)
    assert found_code == code
    assert found.items() >= (fields | {"action": Card(card)}).items()


def test_refusals_that_both_games_share():
    assert refusal(kozel.State, ["AH", "KH", "TH", "7H"], history="AH KH TH 7H AH")[0] == "over"
    assert refusal(duel.State, ["RJ", "2C"], 0, history="RJ 2C RJ")[0] == "over"
    assert refusal(duel.State(["RJ", "2C"], 0).play, "2C")[0] == "not_held"


@pytest.mark.parametrize(
    ("history", "code"),
    [
        ("KH", "not_held"),
        ("AH AH", "played_before"),
        ("AH 8D", "not_in_deal"),
        ("7S 7D 9S AS KC QS 8S", "shown_void"),
        ("AH 7D 8S 9S", "no_deal_left"),
    ],
)
def test_a_view_s_objections(history, code):
    cards = Hand(" ".join(HANDS))
    assert refusal(kozel.View, HANDS[0], cards=cards, history=history)[0] == code


def test_the_players_of_a_history(rng):
    state = kozel.State(kozel.batch.deal(1, seed=1)[0], 2, rules=kozel.Rules(catch_penalty=0))
    seats = [state.turn]
    while not state.is_over:
        state.play(rng.choice(list(state.legal())))
        seats.append(state.turn)
        assert setup_of(None, "C").players(2, state.history) == tuple(seats)
    assert refusal(setup_of(None, "C").players, 0, "AH 2C")[0] == "not_in_deal"


@pytest.mark.parametrize(
    ("hand", "trump", "counts", "code", "disputed"),
    [
        ("7H 8H 9H 7S 8S 9S 7D KD", "C", True, "few_points", False),
        ("QC QS QH QD AH AS AD 7H", "C", True, "four_queens", False),
        ("7H 8H 9H TH AH AS AD QS", "C", True, "long_suit", False),
        ("7H 8H 9H TH AH AS AD QS", "H", True, "long_suit", True),
        ("7H 8H 9H TH AH AS AD QS", "H", False, "trump_suit_ignored", True),
    ],
)
def test_evidence_has_a_code(hand, trump, counts, code, disputed):
    rules = kozel.Rules(redeal=kozel.Redeal(count_trump_suit=counts))
    (found,) = kozel.explain(hand, trump, rules)
    assert (len(found), found.code, found.sentence.code) == (3, code, code)
    assert (found.fields["disputed"], found.fields["cards"]) == (disputed, found.cards)
