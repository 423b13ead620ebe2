"""A partie: its reckoning, what it tells, and what it keeps from a seat."""

import json
import pickle
import random

import pytest

from piquet_deals import HOUSES, dealt, play_on, shuffle
from trickbit import TrickbitError, bots, piquet, records


def finish(match, deals=99):
    player, last = bots.make("piquet", "rules", seed=0), match.number + deals
    while not match.is_over and match.number < last:
        match.play(player.choose(match.view(match.turn)))
    return match


@pytest.mark.parametrize(
    ("totals", "won"),
    [
        ((131, 113), (118, 0)),
        ((81, 125), (0, 306)),
        ((101, 100), (101, 0)),
        ((101, 99), (300, 0)),
        ((60, 50), (210, 0)),
        ((90, 90), (0, 0)),
    ],
)
def test_settlement(totals, won):
    assert piquet.settle(totals) == won


@pytest.mark.parametrize(
    ("rules", "weights"), list(zip(HOUSES, [[1] * 6, [2, 1, 1, 2]], strict=True))
)
def test_totals_and_the_change_of_dealer(rules, weights):
    match = finish(piquet.Match(rules, seed=1))
    assert [(r.elder, r.weight) for r in match.results] == [
        (n % 2, w) for n, w in enumerate(weights)
    ]
    totals = tuple(sum(r.weight * r.points[seat] for r in match.results) for seat in (0, 1))
    assert (match.totals, match.won) == (totals, piquet.settle(totals))
    assert match.winner == totals.index(max(totals))
    assert records.loads(records.Record.of(match).dumps()).replay().won == match.won


def test_a_level_partie_goes_on_for_two_deals_and_may_be_drawn():
    hands, talon = shuffle(random.Random(2))
    # The last two deals are one deal from both sides, so they leave the totals level.
    deals = [(*hands, talon), (*hands, talon), (*hands[::-1], talon)]
    sixth = finish(piquet.Match(deals=deals, start=piquet.Start(deal=6)), 1).results[0].points
    match = finish(piquet.Match(deals=deals, start=piquet.Start(deal=6, totals=sixth[::-1])))
    assert (match.number, match.winner, match.won) == (8, None, (0, 0))
    assert str(match.events[-1]) == "The partie is drawn."
    assert records.loads(records.Record.of(match).dumps()).replay().is_over
    with pytest.raises(TrickbitError, match="over before deal 7"):
        piquet.Match(start=piquet.Start(deal=7, totals=(120, 121)))


def test_the_events_add_up_to_each_deals_points():
    rng, kinds = random.Random(3), set()
    for number in range(30):
        hands, talon = shuffle(rng, (None, 0, 1)[number % 3])
        match = finish(piquet.Match(HOUSES[number % 2], number, [(*hands, talon)]))
        points = [0, 0]
        for event in match.events:
            assert str(event).endswith(".")
            if isinstance(event, piquet.Scored | piquet.Shown):
                points[event.seat] += event.points
                kinds.add(event.kind)
            elif isinstance(event, piquet.TrickWon):
                points[event.leader] += 1
                points[event.winner] += event.winner != event.leader
                last = event.winner
            elif event.code == "deal_ended":
                points[last] += 1
                assert tuple(points) == event.result.points
                points = [0, 0]
    assert kinds >= {"blanche", "talon", "set", "pique", "repique", "cards", "capot"}


def all_that_is_sent(state, seat):
    """What a seat gets at each step of a partie whose first deal is this one."""
    start = state.copy()
    while start.actions:
        start.undo()
    match, sent = piquet.Match(state.rules, 1, [(*start.hands, start.talon)]), []
    for action in (None, *state.actions):
        if action is not None:
            match.play(action)
        view = match.view(seat)
        sent.append((view.to_json(), str(view), repr(view), pickle.dumps(view)))
    return sent, match.events, records.Record.of(match).dumps()


def test_swapping_cards_that_a_seat_cannot_know_changes_nothing_that_it_is_sent():
    rng, swapped = random.Random(4), 0
    for number in range(40):
        state = play_on(rng, dealt(rng, number), rng.choice([3, 8, 11, 14, 20, 99]))
        seat = number // 2 % 2
        other = state.view(seat).sample(number)
        swapped += (other.hands, other.discards, other.talon) != (
            state.hands,
            state.discards,
            state.talon,
        )
        assert all_that_is_sent(other, seat) == all_that_is_sent(state, seat)
    assert swapped > 30


def test_the_players_record_keeps_the_discards_until_the_partie_ends():
    match = finish(piquet.Match(seed=5), 2)
    copies = [{}, {"resigned": 0}, {"host": True}]
    assert [len(records.Record.of(match, **how).to_json()["deals"]) for how in copies] == [0, 2, 3]
    assert len(records.Record.of(finish(match)).to_json()["deals"]) == 6


def test_a_review_tells_a_discard_from_a_lead(cli):
    match = piquet.Match(seed=5, start=piquet.Start(deal=6, totals=(0, 500)))
    while not match.is_over:
        match.play(match.legal_actions()[0])
    mistakes = bots.review(match, top=None, count=1)
    assert {m.view.phase for m in mistakes} == {"exchange", "play"}
    for mistake in mistakes:
        is_discard = mistake.view.phase == "exchange"
        assert (mistake.trick == 0) == ("the exchange" in str(mistake)) == is_discard
    out = cli("review", "-", "--top", 99, "--count", 1, stdin=records.Record.of(match).dumps()).out
    assert out.count("(exchange)") == sum(not mistake.trick for mistake in mistakes)


@pytest.mark.parametrize(
    ("actions", "place"),
    [
        (["8C 7C KS 9D 8D draw", "AH TH"], r"action 7 \(the exchange\)"),
        (["8C 7C KS 9D 8D draw", "7S 9H 7H draw", "AH TH", "KC"], r"action 13 \(trick 2\)"),
    ],
)
def test_a_records_fault_is_placed_in_the_exchange_or_its_trick(actions, place):
    hands = ["JC 8C 7C AS KS JS AH QH JH 8H 9D 8D", "KC QC TC TS 7S TH 9H 7H AD QD JD TD"]
    deal = {"hands": hands, "talon": "9S 8S KH 9C KD QS AC 7D", "actions": actions}
    record = {"format": "trickbit-record", "version": 1, "game": "piquet", "deals": [deal]}
    with pytest.raises(TrickbitError, match=place):
        records.loads(json.dumps(record))
