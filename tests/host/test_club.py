"""Chosen deals, a caller's bots, evidence, time-outs, rematches and spectators."""

import copy
import itertools
import pickle
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hosting import LASTING, everything, step

from trickbit import Hand, IllegalMove, Table, TrickbitError, duel, host, kozel, piquet
from trickbit.host import _referee

SAMPLES = Path(__file__).parents[1] / "samples"
QUEENS = [
    "QC QS QH QD AC AS 7H 7D",
    "JC TC KC AH 8H 9S 8S 8D",
    "JS 9C 8C TH KH TS 9D AD",
    "JH JD 7C 9H KS 7S KD TD",
]


class Lowest:
    def choose(self, view):
        return view.legal()[0]


class Highest:
    def choose(self, view):
        return view.legal()[-1]


def hands(table):
    return [table.view(seat).hand for seat in range(table.seats)]


def finish(table):
    while not table.is_over:
        step(table)


def test_a_repeat_says_so_and_equals_the_first_answer():
    table = Table("duel")
    seat, card, first = step(table)
    for each in (table, Table.from_bytes(table.to_bytes())):
        again = each.submit(seat, card, command_id=0)
        assert (first.is_repeat, again.is_repeat) == (False, True)
        assert (again, again.to_json()) == (first, first.to_json())
        assert not any(update.is_repeat for update in each.snapshot(0).updates)


@pytest.mark.parametrize("seed", [None, 5])
def test_chosen_deals_come_first_also_after_reopening(tmp_path, seed):
    deals = kozel.batch.deal(2, seed=1)
    with Table(LASTING, seed, tmp_path / "t.db", deals=deals) as table:
        assert hands(table) == [Hand.from_bits(int(bits)) for bits in deals[0]]
    with Table(path=tmp_path / "t.db") as table:
        while table.view(0).number == 1:
            step(table)
        assert hands(table) == [Hand.from_bits(int(bits)) for bits in deals[1]]
        finish(table)
        assert everything(Table.from_bytes(table.to_bytes())) == everything(table)


def test_a_seeded_table_deals_chosen_deals_as_a_match_does():
    rules = kozel.Rules(trump="face_up", redeal=None)
    assert Table(rules, 3, deals=[QUEENS]).view(0) == kozel.Match(rules, 3, [QUEENS]).view(0)
    cards = [str(card) for card in piquet.Rules().deck][::-1]
    deal = [cards[:12], cards[12:24], cards[24:]]
    recorded = Table("piquet", deals=[deal]).record(host=True).to_json()["deals"][0]
    assert recorded["talon"].split() == cards[24:]


@pytest.mark.parametrize(
    ("deals", "error", "message"),
    [
        ("QC", TypeError, "iterable of deals"),
        ([QUEENS, QUEENS[:3]], TrickbitError, r"deals\[1\]: hands must have 4"),
        ([[QUEENS[0]] * 4], TrickbitError, r"deals\[0\]: seats 0 and 1 both"),
        (itertools.repeat(QUEENS), TrickbitError, "1,000 chosen deals"),
    ],
)
def test_bad_deals_are_refused_before_a_table_is_made(tmp_path, deals, error, message):
    with host.Store(tmp_path / "t.db") as store:
        with pytest.raises(error, match=message):
            store.create("t", "kozel", deals=deals)
        assert not len(store)


def test_the_host_gets_the_evidence_of_a_rejected_deal():
    stands = kozel.batch.deal(1, seed=1)[0]
    (rejected,) = Table("kozel", deals=[QUEENS, stands]).rejections()
    assert (rejected.number, rejected.hands) == (1, tuple(map(Hand, QUEENS)))
    assert [[found.code for found in seat] for seat in rejected.evidence] == [
        ["four_queens"], [], [], []
    ]  # fmt: skip
    assert rejected.evidence[0][0].cards == Hand("QC QS QH QD")
    assert Table("kozel", deals=[stands]).rejections() == Table("duel").rejections() == ()


def test_a_bot_of_the_callers_plays_and_is_given_again_after_reopening(tmp_path):
    path = tmp_path / "t.db"
    with Table("duel", path=path, bots={0: Lowest()}) as table:
        table.hand_over(1, Lowest(), command_id=1)
        assert table.bots == {0: "own:Lowest", 1: "own:Lowest"}
        for each in (copy.copy(table), pickle.loads(pickle.dumps(table)), table):
            lowest = each.view(each.turn).legal()[0]
            assert each.play_bot().events[0].card == lowest
    with Table(path=path) as table:
        with pytest.raises(TrickbitError, match=r"own:Lowest.*seat_bot"):
            table.play_bot()
        table.seat_bot(table.turn, Lowest())
        assert table.play_bot().version == 3
    with Table(path=path, bots={0: Lowest(), 1: Lowest()}) as table:
        assert [table.play_bot().version for _ in range(2)] == [4, 5]


def test_an_object_never_plays_in_the_name_of_another(tmp_path):
    path = tmp_path / "t.db"
    with Table("duel", path=path, bots={0: Lowest(), 1: Lowest()}) as table:
        seat = table.turn
        with Table(path=path) as elsewhere:
            elsewhere.hand_over(seat, Highest(), command_id=1)
        with Table(path=path, bots={seat: Lowest()}) as reopened:
            for each in (table, reopened):
                with pytest.raises(TrickbitError, match=r"own:Highest.*seat_bot"):
                    each.play_bot()
        highest = table.view(seat).legal()[-1]
        assert table.hand_over(seat, Highest(), command_id=1).is_repeat
        assert table.play_bot().events[0].card == highest
    with pytest.raises(TypeError, match="bots must map seats"):
        Table(path=path, bots=[Lowest()])


def test_a_bot_that_has_left_its_seat_is_not_pickled_with_the_table():
    class Local(Lowest):
        pass

    table = Table("duel", bots={0: Local()})
    table.take_back(0, command_id=1)
    assert everything(pickle.loads(pickle.dumps(table))) == everything(table)


def test_a_bots_illegal_card_and_a_wrong_bot_change_nothing():
    class Cheat:
        def choose(self, view):
            return min(view.hands[1 - view.seat])

    table = Table("duel", bots={0: Cheat(), 1: Cheat()})
    with pytest.raises(IllegalMove):
        table.play_bot()
    for wrong in (Lowest, 7):
        with pytest.raises(TypeError, match="choose"):
            table.hand_over(0, wrong, command_id=1)
    with pytest.raises(TrickbitError, match="no bot"):
        table.hand_over(0, "own:Cheat", command_id=1)
    with pytest.raises(TrickbitError, match="no bot of your own"):
        Table("duel").seat_bot(0, Lowest())
    assert table.version == 0


def test_a_time_out_hands_over_only_the_turn_that_it_was_set_for():
    table = Table("duel")
    step(table)
    seat = table.turn
    assert table.time_out(0) is None
    table.hand_over(1 - seat, command_id="away")  # another seat's command buys no time
    assert table.time_out(1, "rules").events == (
        host.TimedOut(seat),
        host.HandedOver(seat, "rules"),
    )
    assert table.time_out(1) is table.time_out(3) is None
    table.play_bot()
    table.take_back(seat, command_id="back")
    assert table.time_out(3) is None
    assert everything(Table.from_bytes(table.to_bytes())) == everything(table)
    with pytest.raises(TrickbitError, match="version"):
        table.time_out(6)


def test_a_seat_that_comes_back_gains_no_time():
    table = Table("duel")
    seat = table.turn
    table.hand_over(seat, "rules", command_id="away")
    table.take_back(seat, command_id="back")
    assert table.time_out(0, "rules").version == 3
    for each in (table, Table.from_bytes(table.to_bytes())):
        with pytest.raises(host.OutOfTurn, match="the bot makes this move"):
            each.take_back(seat, command_id="stall")
        each.play_bot()
        assert each.take_back(seat, command_id="stall").version == 5


def test_a_log_may_hold_a_return_straight_after_a_time_out():
    table = Table("duel")
    table.time_out(0)
    table._referee.apply(_referee.Command(table.turn, "back", "take_back", None))
    assert Table.from_bytes(table.to_bytes()).bots == {}


def test_a_seat_is_taken_back_between_matches():
    table = Table("duel")
    seat = table.turn
    table.time_out(0)
    table.resign(1 - seat, command_id="enough")
    series = table.series
    assert table.take_back(seat, command_id="back").events == (host.TakenBack(seat),)
    assert (table.is_over, table.series) == (True, series)
    table.rematch(1 - seat, command_id="again")
    assert table.bots == Table.from_bytes(table.to_bytes()).bots == {}


@pytest.mark.parametrize(("trump", "has_choices"), [("clubs", False), ("leader", True)])
def test_nonsense_is_told_of_choices_only_when_one_is_due(trump, has_choices):
    table = Table(kozel.Rules(trump=trump), seed=7)
    with pytest.raises(TrickbitError, match="хрю") as raised:
        table.submit(table.turn, "хрю", command_id=1)
    assert ("trump:H" in str(raised.value)) == has_choices


def test_a_timer_of_the_last_match_does_nothing_in_the_rematch():
    table = Table("duel", seed=1, bots={0: "rules"})
    dealt = []
    for match in range(4):
        before = table.version
        table.resign(1, command_id=f"enough {match}")
        assert table.time_out(before) is None
        table.rematch(0, command_id=f"again {match}")
        assert table.time_out(before) is table.time_out(before + 1) is None
        assert table.bots == {0: "rules"}  # it has held the seat from the start
        dealt.append((table.turn, table.view(0).hand))
    assert {turn for turn, _ in dealt} == {0, 1}
    assert len(set(dealt)) == 4


def test_a_resigned_duel_pays_the_first_two_terms():
    table = Table("duel", start=duel.Start(deal=2, points=(100, 150), bonus=(7, 11)))
    table.resign(1, command_id=1)
    assert table.view(1).payout == duel.Payout(150, 7, 0, 300, 21, 0, 321)
    assert table.spectate().view.payout.total == 321


@pytest.mark.parametrize("seed", [None, 2])
def test_a_rematch_keeps_the_series_and_the_earlier_matches(tmp_path, seed):
    with host.Store(tmp_path / "t.db") as store:
        table = store.create("t", duel.Rules(target=40), seed=seed)
        dealt = hands(table)
        with pytest.raises(host.OutOfTurn, match="not over"):
            table.rematch(0, command_id="again")
        finish(table)
        winner, record, ended = table.winner, table.record(), table.version
        update = table.rematch(0, command_id="again")
        assert (update.version, update.events[0]) == (ended + 1, host.RematchBegan(0, 2))
        assert table.rematch(0, command_id="again").is_repeat
        assert (table.events(1), table.record(match=1)) == (update.events, record)
        assert (table.winner, store.count(is_over=False)) == (None, 1)
        assert hands(table) != dealt
        table.resign(1 - winner, command_id="enough")
        assert table.series == host.Series(2, ((2, 0), (0, 2))[winner], 0)
    with Table(path=tmp_path / "t.db", name="t") as reopened:
        assert (reopened.series.wins[winner], reopened.record(match=1)) == (2, record)
        with pytest.raises(TrickbitError, match="match"):
            reopened.record(match=3)


def test_whoever_asks_for_a_rematch_gets_the_seat_back(monkeypatch):
    monkeypatch.setattr(_referee, "MOST_MATCHES", 2)
    table = Table("kozel", bots={3: "rules"})
    for seat in (0, 1):
        table.hand_over(seat, "random", command_id=1)
    table.resign(2, command_id=1)
    table.rematch(0, command_id=2)
    assert table.bots == {1: "random", 3: "rules"}
    table.resign(2, command_id=2)
    with pytest.raises(TrickbitError, match="2 matches at most"):
        table.rematch(0, command_id=3)


def test_a_spectator_has_no_hand_to_look_at():
    table = Table("kozel")
    _, card, update = step(table)
    seen = table.spectate(0)
    assert (seen.version, seen.events, seen.view.trick) == (1, update.events, (card,))
    assert pickle.loads(pickle.dumps(seen)) == seen
    for name in ("hand", "deal", "reasons", "legal"):
        assert not hasattr(seen.view, name)
    with pytest.raises(AttributeError):
        seen.view.turn = 0


def test_an_older_store_is_marked_as_newer_only_when_it_is_written_to(tmp_path):
    def format_version():
        with closing(sqlite3.connect(path)) as db:
            return db.execute("PRAGMA user_version").fetchone()[0]

    path = shutil.copy(SAMPLES / "store-v1.sqlite", tmp_path)
    with host.Store(path) as store:
        table = store.open(store.tables(is_over=False)[0].name)
        assert (table.series, format_version()) == (host.Series(), 1)
        table.resign(0, command_id="new")
        table.rematch(0, command_id="newer")
        assert format_version() == 2


def test_the_samples_of_version_2_open(tmp_path):
    saved = Table.from_bytes((SAMPLES / "table-v2.json.gz").read_bytes())
    with Table(path=shutil.copy(SAMPLES / "store-v2.sqlite", tmp_path)) as stored:
        for table in (saved, stored):
            assert (table.version, table.series) == (4, host.Series(2, (0, 1), 0))
            assert sorted(table.bots.values()) == ["own:Lowest", "rules"]
            assert table.rejections(match=1)[0].hands[0] == Hand(QUEENS[0])
