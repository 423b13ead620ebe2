"""No hidden card reaches a seat. A game that shows cards must say so here."""

import pickle
import re
from collections import Counter

import pytest
from hosting import step
from houses import play_on

from trickbit import Hand, IllegalMove, Table
from trickbit.records import Record

OPEN_HANDS = {"duel"}
SHOWING_EVENTS = {"trump_set", "shown"}  # they may name cards that have not been played
LOOKS = {"piquet": 5}  # the talon's top cards, at which a seat may look without drawing them
HOUSES = {  # the rules under which a game tells more than under its default ones
    "kozel": [
        {"preset": "tula"},
        {"redeal_on_request": True, "redeal": {"min_points": 28}, "trump": "leader"},
    ]
}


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
    """In deal 1: every card that the seat has not held, and that nothing has shown it."""
    record = table.record(host=True)
    held = Hand([*record.replay().hands[seat]])
    for match, _ in record.moves():
        if match._shuffle_count == record._shuffles:
            held |= match.hands[seat]
    looked_at = record.to_json()["deals"][-1].get("talon", "").split()[: LOOKS.get(table.game, 0)]
    public = [e.to_json() for e in record.events if e.code in SHOWING_EVENTS or e.code == "played"]
    return table.rules.deck - held - cards_in(looked_at, public, table.rules.to_dict())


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
            leaked = cards_in(*told, table.record().dumps()) & secrets(table, seat)
            assert not leaked, f"seat {seat} was told {leaked}; see the top of this file"


def test_the_host_tells_a_spectator_no_hidden_card(game):
    table = Table(game.name)
    for _ in first_deal(table):
        seen = table.spectate()
        told = cards_in(vars(seen.view), seen.view.to_json(), [e.to_json() for e in seen.events])
        for seat in range(table.seats):
            assert not told & secrets(table, seat)
            assert table.view(seat)._public() == vars(seen.view)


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


def test_the_server_tells_a_spectator_no_hidden_card(game, api, tmp_path):
    tokens = api.table(game.name, players=[{}] * game.Rules.seats)
    spectator = api.call("seat/spectator", tokens[0])["token"]
    with Table(path=tmp_path / "tables.sqlite", name=tokens[0][:12]) as table:
        for _ in range(6):
            if table.view(0).results:
                break
            api.heard = []
            view = api.call("seat?lang=en&live=true", spectator)["view"]
            api.call("seat/record", spectator)
            assert table.spectate().view.to_json().items() <= view.items()
            for seat in range(table.seats):
                assert not cards_in(*api.heard) & secrets(table, seat)
            api.step(tokens)


def test_the_terminal_shows_no_hidden_card(game, cli, tmp_path):
    options = ["--data", tmp_path, "--seed", 3, "--bot", "random", "--think-ms", 1]
    shown = cli("play", game.name, *options, stdin="hint\n1\nhint\n1\nquit\n").out
    with Table(path=tmp_path / "play.sqlite", name=game.name) as table:
        assert table.view(0).hand <= cards_in(shown)
        assert secrets(table, 0)
        assert not cards_in(shown) & secrets(table, 0)


def sent(match, seat, probes):
    """All that a seat gets: its view, the players' record, and the refusals of these cards."""
    refusals = []
    for card in probes if match.turn == seat else ():
        if card not in match.legal_actions():
            with pytest.raises(IllegalMove) as refusal:
                match.play(card)
            refusals.append(str(refusal.value))
    view = match.view(seat)
    return view.to_json(), pickle.dumps(view), Record.of(match), refusals


def swapped(game, packets, seat, rng):
    """The packets with two cards exchanged that the seat cannot see, and those two cards."""
    unseen = [cards for number, cards in enumerate(packets) if number != seat]
    if len(packets) > game.Rules.seats:
        unseen[-1] = unseen[-1][LOOKS.get(game.name, 0) :]
    first, second = map(rng.choice, rng.sample(unseen, 2))
    other = {first: second, second: first}
    return [[other.get(card, card) for card in cards] for cards in packets], (first, second)


def test_swapping_two_hidden_cards_changes_nothing_that_a_seat_is_sent(game, rng):
    compared = Counter()
    for seed in range(200):
        rules = game.Rules.from_dict(rng.choice([{}, *HOUSES.get(game.name, ())]))
        seat = rng.randrange(rules.seats)
        # A few go through a whole deal, first or second. Most watch only how one opens.
        earlier, steps = (seed % 2, 100) if seed < 30 else (0, 3)
        deals = []
        for number in range(earlier + 1):
            match = game.Match(rules, seed=2 * seed + number)
            deal = Record.of(match, host=True).to_json()["deals"][0]
            deals.append([text.split() for text in (*deal["hands"], deal.get("talon")) if text])
        changed, pair = swapped(game, deals[-1], seat, rng)
        one, two = (game.Match(rules, seed, [*deals[:-1], last]) for last in (deals[-1], changed))
        while not one.is_over and one._shuffle_count <= earlier:
            two.play(play_on(one, rng, 1).actions[-1][1])
        # Until the swap shows in public, or the seat draws one of the two.
        for _ in range(steps):
            if one.is_over or tuple(one.events) != tuple(two.events) or one.turn != two.turn:
                break
            if one.hands[seat] != two.hands[seat] or one._shuffle_count > earlier + 1:
                break
            assert sent(one, seat, pair) == sent(two, seat, pair)
            compared[earlier] += 1
            both = [action for action in one.legal_actions() if action in two.legal_actions()]
            if not both:
                break
            action = rng.choice(both)
            one.play(action), two.play(action)
    assert min(compared[0], compared[1]) > 50


def test_swapping_any_two_hidden_cards_changes_nothing_that_a_spectator_is_sent(game, rng):
    compared = 0
    for seed in range(150):
        rules = game.Rules.from_dict(rng.choice([{}, *HOUSES.get(game.name, ())]))
        deal = Record.of(game.Match(rules, seed), host=True).to_json()["deals"][0]
        packets = [text.split() for text in (*deal["hands"], deal.get("talon")) if text]
        first, second = map(rng.choice, rng.sample(packets, 2))
        other = {first: second, second: first}
        changed = [[other.get(card, card) for card in cards] for cards in packets]
        one, two = (Table(rules, seed, deals=[cards]) for cards in (packets, changed))
        # Until the swap shows in the events, which every seat is told, or in who is on turn.
        for _ in range(100 if seed < 30 else 3):
            if one.is_over or one.events(0) != two.events(0) or one.turn != two.turn:
                break
            if one.view(0).results:
                break
            ours, theirs = one.spectate(), two.spectate()
            assert (ours, ours.view.to_json()) == (theirs, theirs.view.to_json())
            compared += 1
            legal = two.view(two.turn).legal()
            both = [action for action in one.view(one.turn).legal() if action in legal]
            if not both:
                break
            action = rng.choice(both)
            for table in (one, two):
                table.submit(table.turn, action, command_id=table.version)
    assert compared > 200
