import pickle
from itertools import permutations

import pytest

from model.cards import names
from model.kozel import Game
from trickbit import Hand, IllegalMove, TrickbitError, kozel
from twins import any_game, any_position, options

HAND = "AS KS 7H 8H AD QC JD 9C"


def test_a_player_at_a_real_table_gets_the_same_view(rng):
    for _ in range(100):
        game, seat = any_game(rng), rng.randrange(4)
        _, state = any_position(rng, game, rng.randrange(1, 37))
        known = {"leader": state.players[0], "barred_teams": state.barred_teams, **options(game)}
        view = kozel.View(state.hands[seat], seat=seat, history=state.history, **known)
        assert (view, hash(view)) == (state.view(seat), hash(state.view(seat)))
        assert view.with_hands(state.hands) == state
        assert view.hand_sizes == tuple(map(len, state.hands))
        assert view.legal() == (state.legal() if seat == state.turn else Hand())


@pytest.mark.slow
def test_a_view_agrees_with_just_the_hands_that_replay_and_cannot_tell_them_apart(rng):
    agreed = refused = 0
    for _ in range(60):
        game = any_game(rng)
        _, state = any_position(rng, game, rng.randrange(1, 12), size=4)
        view = state.view(0)
        for a, b in permutations(view.unseen, 2):
            hands = [h ^ [a, b] if (a in h) != (b in h) else h for h in state.hands]
            dealt = list(hands)
            for seat, card in zip(state.players, state.history, strict=True):
                dealt[seat] |= card
            start = kozel.State(
                dealt, state.players[0], barred_teams=state.barred_teams, **options(game)
            )
            try:
                for card in state.history:
                    start.play(card)
            except IllegalMove:
                with pytest.raises(TrickbitError, match="cannot hold"):
                    view.with_hands(hands)
                refused += 1
            else:
                assert view.with_hands(hands).key == start.key
                agreed += 1
                if a < b:
                    assert pickle.dumps(start.view(0)) == pickle.dumps(view)
    assert min(agreed, refused) > 100


def test_a_view_remembers_the_order_of_play():
    hands = ["AS AH 7D", "KS KH 8D", "9S 9H 9D", "8S 8H KD"]
    one = kozel.State(hands, history="AS KS 9S 8S AH KH 9H 8H")
    assert one.view(0) != kozel.State(hands, history="AH KH 9H 8H AS KS 9S 8S").view(0)


def test_shown_cards_and_a_forced_lead_are_public():
    state = kozel.State(["QC AS", "7C KS", "8H 9S", "AH TS"], first_lead="AS", shown="7C")
    view = state.view(2)
    assert [str(hand) for hand in view.known] == ["AS", "7C", "9S 8H", ""]
    assert pickle.loads(pickle.dumps(view)).known == view.known
    with pytest.raises(TrickbitError, match="seat 1 is known to hold 7C"):
        view.with_hands(["QC AS", "AH KS", "8H 9S", "7C TS"])


def test_a_barred_trump_lead_shows_that_no_plain_card_is_held():
    view = kozel.View(HAND, leader=1, barred_teams=[1], history="JS")
    assert names(view.candidates[1]) == set(Game().trumps) - {"QC", "JD", "9C", "JS"}


@pytest.mark.parametrize(
    ("history", "message"),
    [
        ("TS", "card 1 .* does not hold that card"),
        ("AS KS", "card 2 .* does not hold that card"),
        ("AS 7S 7S", "card 3 .* played before"),
        ("AS 6S", "card 2 .* not in this deal"),
        ("AS 7D 8S 9S KS TS", "card 6 .* has no such card"),
        ("AS 7D 8D 9D", "card 4 .* could then not be shared out"),
        ("7H AH 9H KH TD 7D 8D KS", "card 8 .* must follow diamonds"),
        ("QC 7C 8C", "card 3 .* the deal is over"),
    ],
)
def test_an_impossible_history_is_refused_at_its_card(history, message):
    with pytest.raises(IllegalMove, match=message):
        kozel.View(HAND, history=history)


def test_a_wrong_hand_is_refused():
    with pytest.raises(TrickbitError, match="dealt 8 cards"):
        kozel.View("AS KS")
    with pytest.raises(TrickbitError, match="would have been dealt again"):
        kozel.View("AS 9S 8S 9H 8H 9D 8D 7D", screened=True)
    with pytest.raises(TrickbitError, match="must hold TD"):
        kozel.View(HAND, first_lead="TD")
