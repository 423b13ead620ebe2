import io
import re
import sys
import xml.etree.ElementTree as ET

import pytest

from trickbit import Card, Hand, duel, kozel
from trickbit._base.scene import for_stdout
from trickbit.kozel._scene import in_order

SVG = "{http://www.w3.org/2000/svg}"
ENDGAME = ["QC AS", "7C TS", "AH KH", "7D 8D"]


def faces(thing):
    root = ET.fromstring(thing._repr_svg_())
    return [Card(group.find(f"{SVG}title").text) for group in root.iter(f"{SVG}g")]


def positions(state, rng):
    yield state
    while not state.is_over:
        state.play(rng.choice(list(state.legal())))
        yield state


def test_a_kozel_state():
    state = kozel.State(["JD AS TS", "KS 7C TC", "AH KH TH", "7D 8D QS"], barred_teams=[1])
    for card in ("AS", "KS", "KH", "QS", "7D"):
        state.play(card)
    assert str(state).splitlines() == [
        "Kozel, trump ♣",
        "> seat 0      J♦ | 10♠",
        "  seat 1      7♣ 10♣",
        "  seat 2      A♥ 10♥",
        "  seat 3      8♦",
        "  last trick  A♠ K♠ K♥ Q♠, led by seat 0",
        "  table       7♦, led by seat 3",
        "Points: team 0 has 0, team 1 has 22.",
        "Barred from leading trumps: team 1.",
    ]


def test_a_catch():
    text = str(kozel.State(ENDGAME, history="QC 7C"))
    assert "The queen of team 0 is caught.\nThe deal is over. Penalties: team 0 takes 4." in text
    assert ">" not in text


def test_a_duel_state():
    assert str(duel.State(["RJ 9H 2C", "KD 3S 4S"], history="9H KD 3S")).splitlines() == [
        "Duel",
        "> player 0    2♣ | RJ",
        "  player 1    4♠",
        "  last trick  9♥ K♦, led by player 0",
        "  table       3♠, led by player 1",
        "Points: 4 and 6. Bonus: 0 and 4.",
    ]


@pytest.mark.parametrize("seed", range(3))
def test_a_view_shows_no_unseen_card(seed, rng):
    for state in positions(kozel.State(kozel.batch.deal(1, seed)[0]), rng):
        view = state.view(1)
        written = Hand(set(re.findall(r"\w+[♣♠♥♦]", str(view))))
        assert written == Hand(faces(view))
        assert view.hand <= written <= view.hand | view.history
        assert str(view).count("?") == len(view.unseen)


@pytest.mark.parametrize("game", [kozel, duel])
def test_every_position_shows_its_hands_within_80_columns(game, rng):
    for state in positions(game.State(game.batch.deal(1, 4)[0]), rng):
        assert all(hand <= faces(state) for hand in state.hands)
        assert state.hands[0] <= faces(state.view(0))
        assert max(map(len, f"{state}\n{state.view(0)}".splitlines())) < 80


def test_cards_and_hands():
    assert faces(Card("TH")) == [Card("TH")]
    assert list(map(str, faces(Hand("2D RJ AD QC")))) == ["QC", "AD", "2D", "RJ"]
    assert faces(Hand()) == []
    assert for_stdout(Hand("TH QC").show()) == "Q♣ 10♥"


def test_cards_that_may_not_be_played_are_grey():
    root = ET.fromstring(kozel.State(ENDGAME, history="AS")._repr_svg_())
    grey = [group[0].text for group in root.iter(f"{SVG}g") if group[1].get("fill") != "#fff"]
    assert grey == ["7♣"]


def test_a_console_without_suit_signs_gets_letters(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert "seat 1      7C | 10S" in str(kozel.State(ENDGAME))


def test_a_hand_is_held_trumps_first():
    cards = in_order(Hand("AH KH TH JD 7C QS 8S AS"), "S", None)
    assert " ".join(map(str, cards)) == "7C QS JD AS 8S AH TH KH"
