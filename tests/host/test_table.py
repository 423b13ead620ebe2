import copy
import gzip
import json
import pickle
import random
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hosting import LASTING, RULES, everything, step

from trickbit import IllegalMove, Table, TrickbitError, bots, duel, events, host, kozel
from trickbit.host import _log, _referee

SAMPLE = Path(__file__).parents[1] / "samples" / "table-v1.json.gz"


@pytest.fixture(params=RULES.values(), ids=RULES)
def rules(request):
    return request.param


def test_a_seeded_table_plays_the_seeded_match(rules, rng):
    table = Table(rules, seed=5)
    match = {"kozel": kozel, "duel": duel}[rules.game].Match(rules, seed=5)
    while not match.is_over:
        assert table.turn == match.turn
        _, action, update = step(table, rng)
        assert update == host.Update(len(match.actions) + 1, tuple(match.play(action)))
    assert (table.winner, table.turn, table.is_over) == (match.winner, None, True)
    assert table.events(0) == tuple(match.events)
    assert table.record().replay().results == match.results


def test_every_repeat_gets_the_first_answer_and_deals_nothing(rules, rng):
    table, sent = Table(rules), []
    while not table.is_over:
        sent.append(step(table, rng))
    before = table.to_bytes()
    for target in (table, Table.from_bytes(before)):
        for version, (seat, action, update) in enumerate(sent):
            assert target.submit(seat, str(action).lower(), command_id=version) == update
        assert target.to_bytes() == before


def test_threads_that_send_one_command_all_get_one_answer(tmp_path):
    table, barrier = Table(LASTING, path=tmp_path / "db"), threading.Barrier(4)

    def send(seat, card, version):
        barrier.wait()
        return table.submit(seat, card, command_id=version)

    with table, ThreadPoolExecutor(4) as pool:
        for version in range(40):
            seat, card = table.turn, table.view(table.turn).legal()[0]
            answers = [pool.submit(send, seat, card, version) for _ in range(4)]
            assert len({answer.result() for answer in answers}) == 1
            assert table.version == version + 1


def test_an_id_belongs_to_one_command_of_one_seat():
    table = Table("duel", seed=1)
    seat = table.turn
    first, second = table.view(seat).legal()[:2]
    table.submit(seat, first, command_id="a")
    for other in (
        lambda: table.submit(seat, second, command_id="a"),
        lambda: table.submit(seat, first, command_id="a", version=1),
        lambda: table.resign(seat, command_id="a"),
    ):
        with pytest.raises(host.CommandConflict, match="'a'"):
            other()
    assert table.submit(1 - seat, table.view(1 - seat).legal()[0], command_id="a").version == 2


def test_a_refused_command_leaves_no_trace():
    table = Table("duel")
    step(table)
    seat, before = table.turn, table.to_bytes()
    card = table.view(seat).legal()[0]
    with pytest.raises(host.Outdated) as refusal:
        table.submit(seat, card, command_id="x", version=0)
    assert refusal.value.version == pickle.loads(pickle.dumps(refusal.value)).version == 1
    with pytest.raises(IllegalMove):
        table.submit(seat, min(table.view(1 - seat).hand), command_id="x")
    assert table.to_bytes() == before
    assert table.submit(np.uint8(seat), np.int64(card), command_id="x", version=np.int64(1))


def test_no_refusal_depends_on_who_holds_a_card():
    table = Table("kozel", seed=3)
    for _ in range(5):
        step(table)
    for seat in range(4):
        view, messages = table.view(seat), set()
        for card in table.rules.deck - (view.hand if seat == table.turn else []) - view.history:
            with pytest.raises(IllegalMove) as refusal:
                table.submit(seat, card, command_id="probe")
            text = str(refusal.value).replace(str(card), "?").replace(card.show(), "?")
            messages.add((refusal.type, text))
        assert len(messages) == 1
        assert (refusal.type is host.OutOfTurn) == (seat != table.turn)


def test_no_hand_with_a_reason_comes_into_play_for_people_or_bots():
    tables = [Table("kozel", bots={1: "random", 2: "rules"}) for _ in range(40)]
    assert not any(kozel.check_redeal(t.view(seat).hand) for t in tables for seat in range(4))
    assert any(events.Redealt() in table.events(0) for table in tables)


def test_a_claim_after_the_first_card_is_refused():
    table = Table(kozel.Rules().replace(redeal_on_request=True), seed=2)
    for _ in range(4):
        table.submit(table.turn, "waive", command_id="answer")
    step(table)
    with pytest.raises(IllegalMove, match="after the first card"):
        table.submit(table.turn, "claim", command_id="late")


def test_each_unseeded_shuffle_comes_from_the_operating_system(monkeypatch):
    def two_deals(disturb):
        source = random.Random(1)
        monkeypatch.setattr(random, "_urandom", source.randbytes)
        table = Table("duel")
        first = table.view(0).hand
        source.seed(2 + disturb)
        for _ in range(54):
            step(table)
        return first, table.view(0).hand

    state = random.getstate()
    hands = [two_deals(disturb) for disturb in (False, False, True)]
    assert hands[0] == hands[1]
    assert hands[2][0] == hands[0][0]
    assert hands[2][1] != hands[0][1]
    assert random.getstate() == state


def test_events_since_a_version(rng):
    table = Table(LASTING)
    opening = table.events(2)
    updates = [step(table, rng)[2] for _ in range(40)]
    assert opening[0] == events.DealBegan(1)
    assert table.events(2) == opening + table.events(2, 0)
    assert table.snapshot(2, since=30).updates == tuple(updates[30:])
    assert table.events(2, since=40) == ()
    with pytest.raises(TrickbitError, match="since must be from 0 to 40"):
        table.events(2, since=41)


def test_resigning_ends_the_match_for_the_side(rules):
    table = Table(rules)
    step(table)
    seat, card = table.turn, table.view(table.turn).legal()[0]
    quitter = (seat + 1) % table.seats
    update = table.resign(quitter, command_id=uuid.UUID(int=1))
    assert update.events == (host.Resigned(quitter, seat % 2),)
    assert update.to_json()["events"][0]["type"] == "resigned"
    view = table.view(seat)
    assert (view.turn, view.winner, view.legal(), view.is_over) == (None, seat % 2, (), True)
    assert table.resigned == table.record().resigned == quitter
    with pytest.raises(host.OutOfTurn, match="over"):
        table.submit(seat, card, command_id="late")
    assert everything(Table.from_bytes(table.to_bytes())) == everything(table)


def test_a_bot_holds_a_seat_until_it_is_taken_back():
    table = Table("duel")
    seat = table.turn
    assert table.play_bot() is None
    with pytest.raises(TrickbitError, match="no bot"):
        table.take_back(seat, command_id="early")
    assert table.hand_over(seat, "rules", command_id="away").events == (
        host.HandedOver(seat, "rules"),
    )
    assert (table.bots, table.bot_on_turn) == ({seat: "rules"}, True)
    with pytest.raises(host.OutOfTurn, match="take the seat back"):
        step(table)
    assert table.play_bot().events[0].seat == seat
    table.take_back(seat, command_id="back")
    assert (table.bots, table.version) == ({}, 3)


def test_bots_repeat_themselves_at_a_seeded_table(rules):
    tables = [Table(rules, 9, bots=dict.fromkeys(range(rules.seats), "random")) for _ in range(2)]
    for table in tables:
        while table.play_bot():
            pass
    assert tables[0].is_over
    assert tables[0].to_bytes() == tables[1].to_bytes()


def test_a_move_thought_of_for_an_older_position_is_dropped(monkeypatch):
    table = Table("duel", bots={0: "rules", 1: "rules"})

    class Slow:
        def choose(self, view):
            table.take_back(view.seat, command_id="back")
            return view.legal()[0]

    monkeypatch.setattr(bots, "make", lambda *args, **options: Slow())
    assert table.play_bot() is None
    assert table.view(0).history == ()


def test_hand_overs_are_limited(monkeypatch):
    monkeypatch.setattr(_referee, "MOST_HANDOVERS", 2)
    table = Table("duel")
    table.hand_over(0, command_id=1), table.hand_over(0, command_id=2)
    with pytest.raises(TrickbitError, match="allows 2 hand-overs"):
        table.hand_over(0, command_id=3)


def test_copies_continue_alike_and_apart(rules, rng):
    table = Table(rules, data={"names": ["Ия"]})
    for _ in range(61):
        step(table, rng)
    before = everything(table)
    for twin in (copy.copy(table), copy.deepcopy(table), pickle.loads(pickle.dumps(table))):
        assert (everything(twin), twin.data) == (before, {"names": ["Ия"]})
        step(twin)
    assert everything(table) == before


@pytest.mark.parametrize(
    "start", [kozel.Start(deal=3, penalties=(4, 2), leader=1), duel.Start(deal=4)]
)
def test_a_start_is_kept(start):
    table = Table("kozel" if isinstance(start, kozel.Start) else "duel", start=start)
    assert Table.from_bytes(table.to_bytes()).view(0).number == start.deal


def test_damaged_bytes_are_refused_or_mean_the_same():
    table = Table("kozel")
    step(table)
    saved = table.to_bytes()
    for i in range(len(saved)):
        with pytest.raises(TrickbitError):
            Table.from_bytes(saved[:i])
        try:
            restored = Table.from_bytes(saved[:i] + bytes([saved[i] ^ 4]) + saved[i + 1 :])
        except TrickbitError:
            continue
        assert restored.to_bytes() == saved


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda t: t.update(version=3), "format version 3"),
        (lambda t: t.update(format="other"), "not a saved table"),
        (lambda t: t["commands"].append(t["commands"][0]), "command 3 is damaged$"),
        (lambda t: t["commands"].pop(0), "command 1 is damaged$"),
        (lambda t: t["commands"][1].__setitem__(4, t["opening"]["deals"]), "command 2 is damaged$"),
        (lambda t: t["opening"]["deals"].pop(), "opening is damaged$"),
        (lambda t: t.update(commands=7), "damaged$"),
    ],
)
def test_inconsistent_bytes_are_refused_without_naming_a_card(change, message):
    table = Table("kozel")
    step(table), step(table)
    fields = json.loads(gzip.decompress(table.to_bytes()))
    change(fields)
    with pytest.raises(TrickbitError, match=message):
        Table.from_bytes(gzip.compress(json.dumps(fields).encode()))


def test_oversized_bytes_are_refused(monkeypatch):
    monkeypatch.setattr(_log, "MOST_BYTES", 1000)
    with pytest.raises(TrickbitError, match="less than 1,000 bytes"):
        Table.from_bytes(gzip.compress(b" " * 10**6))


def test_the_sample_still_reads():
    table = Table.from_bytes(SAMPLE.read_bytes())
    assert (table.name, table.version, table.bots) == ("sample", 41, {3: "rules"})
    assert (table.view(0).number, table.data) == (3, {"names": ["Аня"]})


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda t: Table(), TypeError, "needs the rules"),
        (lambda t: Table("chess"), TrickbitError, "game"),
        (lambda t: Table("duel", seed=-1), TrickbitError, "seed"),
        (lambda t: Table("duel", bots={2: "rules"}), TrickbitError, "seat"),
        (lambda t: Table("duel", name=""), TrickbitError, "name"),
        (lambda t: t.view(-1), TrickbitError, "seat"),
        (lambda t: t.view(True), TypeError, "seat"),
        (lambda t: t.hand_over(0, "os:getcwd", command_id=1), TrickbitError, "bot"),
        (lambda t: t.resign(0, command_id=None), TypeError, "command_id"),
        (lambda t: t.resign(0, command_id="x" * 129), TrickbitError, "command_id"),
        (lambda t: t.resign(0, command_id="\ud800"), TrickbitError, "command_id"),
        (lambda t: t.resign(0, command_id=1, version=-1), TrickbitError, "version"),
        (lambda t: t.update_data({"a": float("nan")}), TrickbitError, "JSON"),
        (lambda t: t.update_data({"a": "x" * 70_000}), TrickbitError, "65,536"),
        (lambda t: Table.from_bytes("text"), TypeError, "bytes"),
    ],
)
def test_bad_input(call, error, message):
    table = Table("duel")
    with pytest.raises(error, match=message):
        call(table)
    assert (table.version, table.data) == (0, {})
