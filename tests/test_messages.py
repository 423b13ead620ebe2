"""Errors and events carry a code and fields, from which their sentences are made."""

import pickle

import pytest

from trickbit import Card, IllegalMove, Table, TrickbitError, host, kozel
from trickbit._base.message import Message

ASKING = kozel.Rules(trump="leader", redeal_on_request=True)


def caught(call, kind=TrickbitError):
    with pytest.raises(kind) as raised:
        call()
    return raised.value


def test_a_match_names_the_rule_that_each_phase_applies():
    match = kozel.Match(ASKING, seed=2)
    script = [
        ({"waive": "trump_due", "AS": "trump_due"}, ["trump:H"]),
        ({"AS": "answer_due", "claim": "no_reason"}, ["waive"] * 4),
        ({"trump:S": "trump_set", "claim": "deal_stands", "2C": "not_held"}, ["AD"]),
        ({"claim": "too_late"}, []),
    ]
    for refused, actions in script:
        for action, code in refused.items():
            error = caught(lambda action=action: match.play(action), IllegalMove)
            assert (error.code, error.fields["seat"]) == (code, match.turn)
            assert str(error.fields["action"]) == action
        for action in actions:
            match.play(action)


def test_a_place_and_a_pickle_keep_the_class_the_code_and_the_fields():
    hands = ["AS 7H", "KS 8H", "9S 9H", "TS TH"]
    error = caught(lambda: kozel.State(hands, history="AS 8H"))
    for each in (error, pickle.loads(pickle.dumps(error))):
        assert (type(each), each.code, each.fields["led"]) == (
            IllegalMove,
            "must_follow",
            Card("AS"),
        )
        assert str(each).startswith("card 2 of the history: seat 1 cannot play 8H: AS was led")


def test_an_error_without_a_code_of_its_own_has_that_of_its_class():
    assert (TrickbitError("{odd}").code, host.StoreError("full").code) == ("invalid", "storage")
    table = Table("duel")
    error = caught(lambda: table.submit(1 - table.turn, "AS", command_id=1), host.OutOfTurn)
    assert (error.code, error.fields["turn"]) == ("out_of_turn", table.turn)
    assert caught(lambda: kozel.Rules(redeal_new_trump=True)).code == "trump_fixed"


def test_braces_in_a_field_stay_text():
    inner = Message("code", "{name} did it", name="{name.__class__}")
    assert inner.within("{place}: {cause}", place="{0}") == "{0}: {name.__class__} did it"
    event = host.Resigned(0, 1)
    assert (event.code, event.describe(["{seat}", "B"])) == ("resigned", "{seat} resigned.")
