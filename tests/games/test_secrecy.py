"""No hidden card reaches a seat. A game that shows cards must say so here."""

import json
import pickle
import re

import pytest
from hosting import step

from trickbit import Hand, IllegalMove, Table
from trickbit.records import Record

OPEN_HANDS = {"duel"}
SHOWING_EVENTS = {"trump_set", "shown"}  # they may name cards that have not been played


@pytest.fixture
def game(game):
    if game.name in OPEN_HANDS:
        pytest.skip("its hands are open")
    return game


def cards_in(*told):
    """Every card that is named, as in JSON or as in a sentence."""
    text = " ".join(map(str, told)).translate(str.maketrans("♣♠♥♦", "CSHD")).replace("10", "T")
    return Hand(set(re.findall(r"\b[2-9TJQKA][CSHD]\b", text)))


def secrets(table, seat):
    """The other hands and the talon's last card, less what the rules or the events have shown."""
    record = table.record(host=True)
    hands = record.replay().hands
    bottom = record.to_json()["deals"][-1].get("talon", "").split()[-1:]
    hidden = Hand([card for hand in hands for card in hand]) | bottom
    public = [e.to_json() for e in record.events if e.code in SHOWING_EVENTS or e.code == "played"]
    view = table.view(seat)
    seen_in_talon = Hand(filter(None, getattr(view, "talon", ())))
    held = hands[seat] | getattr(view, "discards", ()) | seen_in_talon
    return hidden - held - cards_in(public, table.rules.to_dict())


def first_deal(table):
    """Yields before each action of the first deal."""
    while not table.view(0).results:
        yield
        step(table)


def test_the_host_tells_a_seat_no_hidden_card(game):
    table = Table(game.name)
    for _ in first_deal(table):
        for seat in range(table.seats):
            view, events = table.view(seat), table.events(seat)
            told = [view, repr(view), view.to_json(), *events, [e.to_json() for e in events]]
            assert view.hand <= cards_in(*told)
            assert not cards_in(*told, table.record().dumps()) & secrets(table, seat)


def test_the_server_tells_a_seat_no_hidden_card(game, api, tmp_path):
    tokens = api.table(game.name, players=[{}] * game.Rules.seats)
    with Table(path=tmp_path / "tables.sqlite", name=tokens[0][:12]) as table:
        for _ in range(6):
            if table.view(0).results:
                break
            for seat, token in enumerate(tokens):
                api.heard = []
                hand = api.state(token)["view"]["hand"]
                api.call("seat/record", token)
                api.call("seat/hint", token, status=200 if seat == table.turn else 409)
                assert Hand(hand) <= cards_in(*api.heard)
                assert not cards_in(*api.heard) & secrets(table, seat)
            api.step(tokens)


def test_the_terminal_shows_no_hidden_card(game, cli, tmp_path):
    options = ["--data", tmp_path, "--seed", 3, "--bot", "random", "--think-ms", 1]
    shown = cli("play", game.name, *options, stdin="hint\n1\nhint\n1\nquit\n").out
    with Table(path=tmp_path / "play.sqlite", name=game.name) as table:
        assert table.view(0).hand <= cards_in(shown)
        assert secrets(table, 0)
        assert not cards_in(shown) & secrets(table, 0)


def test_swapping_two_hidden_cards_changes_nothing_that_a_seat_is_sent(game, rng):
    def sent(match):
        view = match.view(0)
        refusals = []
        for card in (first, second) if match.turn == 0 else ():
            with pytest.raises(IllegalMove) as refusal:
                match.play(card)
            refusals.append(str(refusal.value))
        return (
            json.dumps(view.to_json()),
            pickle.loads(pickle.dumps(view)),
            Record.of(match),
            refusals,
        )

    compared = 0
    for seed in range(25):
        deal = Record.of(game.Match(seed=seed), host=True).to_json()["deals"][0]
        packets = [text.split() for text in (*deal["hands"], deal.get("talon", "")) if text]
        first, second = rng.choice(packets[1]), packets[-1][-1]
        other = {first: second, second: first}
        swapped = [[other.get(card, card) for card in packet] for packet in packets]
        one, two = (game.Match(seed=seed, deals=[cards]) for cards in (packets, swapped))
        # Until the swap shows in public, or the seat draws one of the two.
        while tuple(one.events) == tuple(two.events) and not one.results:
            if one.hands[0] != two.hands[0] or one.turn != two.turn:
                break
            assert sent(one) == sent(two)
            compared += 1
            both = [action for action in one.legal_actions() if action in two.legal_actions()]
            if not both:
                break
            action = rng.choice(both)
            one.play(action), two.play(action)
    assert compared > 50
