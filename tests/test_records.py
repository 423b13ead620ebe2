import datetime
import json
import pickle
import re
from pathlib import Path

import pytest
from houses import any_match, play_on

from trickbit import Hand, TrickbitError, duel, events, kozel, records
from trickbit.records import Record

SAMPLES = Path(__file__).parent / "samples"
GONE = object()


def sample(game):
    return json.loads((SAMPLES / f"record-v1-{game}.json").read_text(encoding="utf-8"))


def changed(document, path, value):
    *parents, last = (int(key) if re.fullmatch(r"-?\d+", key) else key for key in path.split("."))
    target = document
    for key in parents:
        target = target[key]
    if value is GONE:
        del target[last]
    else:
        target[last] = value
    return document


def test_the_samples_keep_their_meaning():
    record = records.load(SAMPLES / "record-v1-kozel.json")
    match = record.replay()
    assert [(r.points, r.totals) for r in match.results] == [((46, 74), (2, 0)), ((13, 0), (6, 0))]
    assert (match.winner, record.players[1], record.to_json()) == (1, "Борис", sample("kozel"))
    record = records.load(SAMPLES / "record-v1-duel.json")
    assert (record.replay().payout, record.to_json()) == (2 * 231 + 3 * 167 - 350, sample("duel"))


@pytest.mark.parametrize("game", ["kozel", "duel"])
def test_a_hosts_record_gives_the_match_back(game, rng):
    for _ in range(40):
        match = play_on(any_match(rng, game), rng, rng.choice([rng.randrange(80), 10**6]))
        record = Record.of(match, host=True)
        assert records.loads(record.dumps()) == record == pickle.loads(pickle.dumps(record))
        again = record.replay()
        assert (again.events, again.actions) == (match.events, match.actions)
        assert [again.view(seat) for seat in (0, 1)] == [match.view(seat) for seat in (0, 1)]
        assert pickle.loads(pickle.dumps(again)).hands == match.hands
        assert tuple((now.turn, action) for now, action in record.moves()) == match.actions


def test_a_players_copy_has_the_results_but_no_rejected_deal_and_no_hand_in_play(rng):
    hidden_hands = 0
    for _ in range(70):
        match = play_on(any_match(rng, "kozel"), rng, rng.choice([rng.randrange(80), 10**6]))
        record = Record.of(match)
        text, deals = record.dumps(), Record.of(match, host=True).to_json()["deals"]
        secret = [shuffle for deal in deals for shuffle in deal.get("rejected", [])]
        secret += [] if match.is_over else deals[-1:]
        hidden_hands += len(secret)
        assert not any(hand in text for shuffle in secret for hand in shuffle["hands"])
        assert "claim" not in text
        ended = [event.result for event in record.events if isinstance(event, events.DealEnded)]
        assert (tuple(ended), record.to_json().get("winner")) == (match.results, match.winner)
    assert hidden_hands > 50


@pytest.mark.parametrize(
    "match",
    [
        lambda: kozel.Match(seed=1, start=kozel.Start(deal=4, penalties=(2, 6), leader=3, eggs=1)),
        lambda: duel.Match(seed=1, start=duel.Start(deal=4, points=(380, 390), bonus=(5, 6))),
    ],
)
def test_a_resumed_match_keeps_its_start(match, rng):
    match = play_on(match(), rng)
    again = Record.of(match).replay()
    assert (again.start, again.results) == (match.start, match.results)


def test_a_record_can_be_written_by_hand():
    hands = ["Т♦ Д♣ В♠ Т♠ 7♠ 7♥ 8♦ 8♣", "7c,10s,8s,8h,10d,kc,qs,9d", "AHTH9SKDQHJC9C7D"]
    hands.append(["KS", "KH", "9H", "QD", "JH", "JD", "AC", "TC"])
    deal = {"hands": hands, "actions": "A♦ 10♦ 7♦ Q♦; K♠"}
    record = Record({"format": "trickbit-record", "version": 1, "game": "Kozel", "deals": [deal]})
    assert (record.replay().state.points, record.replay().turn) == ((0, 24), 0)
    assert record.to_json()["deals"][0]["actions"] == ["AD TD 7D QD", "KS"]


def test_whole_numbers_may_be_written_with_a_point():
    text = re.sub(r"(?<=[ \[])(\d+)(?=[,\]\n])", r"\1.0", Record(sample("duel")).dumps())
    assert "613.0" in text
    assert records.loads(text) == Record(sample("duel"))


def test_duels_exchanged_hands_may_be_left_out():
    assert Record(changed(sample("duel"), "deals.2.hands", GONE)) == Record(sample("duel"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1251"])
def test_any_common_encoding_is_read(encoding):
    record = Record(sample("kozel"))
    assert records.loads(record.dumps().replace("\n", "\r\n").encode(encoding)) == record


@pytest.mark.parametrize(
    ("game", "path", "value", "message"),
    [
        ("kozel", "format", GONE, "not a record"),
        ("kozel", "version", 3, "version 3, and this trickbit reads up to 2"),
        ("kozel", "version", True, "version must be an integer"),
        ("kozel", "game", "chess", "game must be one of kozel, duel"),
        ("kozel", "player", [], "nearest valid key is 'players'"),
        ("kozel", "players.0", 7, "name 0 must be text"),
        ("kozel", "players.0", "x" * 201, "longer than 200"),
        ("kozel", "rules.targt", 6, "^rules: unknown key 'targt'"),
        ("kozel", "start", {"deal": 0}, "^start: deal must be from 1"),
        ("kozel", "deals", {}, "deals must be a list"),
        ("kozel", "deals.1.hands", GONE, '^deal 2: "hands" is missing'),
        ("kozel", "deals.1.hands.0", "KC 8S", "^deal 2: seat 0: a whole hand has 8"),
        ("kozel", "deals.1.hands.0", [10], "^deal 2: a hand must be text"),
        ("kozel", "deals.1.actions.1", "8D 6S", r"^deal 2, action 6 \(trick 1\): seat 3 .* 6S"),
        ("kozel", "deals.1.actions.1", "8D 1X", "^deal 2: item 2 of actions: unknown card '1X'"),
        ("kozel", "deals.1.actions.2", "AH TH QC 6C AC", "AC comes after the match has ended"),
        ("kozel", "deals.1.actions.0", "claim", "action 1: .* no reason"),
        ("kozel", "deals.0.actions.-1", GONE, "^deal 1: it stops unfinished after 32 actions"),
        ("kozel", "deals.1.face_up", GONE, '^deal 2: "face_up" is missing'),
        ("kozel", "deals.1.face_up", "KS JC", "^deal 2: face_up is KS JC, but"),
        ("kozel", "deals.0.face_up", "JC", "^deal 1: face_up is given"),
        ("kozel", "deals.1.trump", "H", "^deal 2: trump is given as H, but it is S"),
        ("kozel", "deals.1.score", [4, 0], r"^deal 2: .* but the play gives \[6, 0\]"),
        ("kozel", "deals.0.rejected.0.actions", "trump:H" + " waive" * 4, "listed as rejected"),
        ("kozel", "deals.0.redeals", 1, "not both"),
        ("kozel", "deals.1.redeals", 10**6, "redeals must be from 0"),
        ("kozel", "deals.1", GONE, "winner is given as 1, but nobody has won"),
        ("kozel", "winner", 0, "winner is given as 0, but the play gives 1"),
        ("kozel", "resigned", 0, "played to its end"),
        ("kozel", "rules.target", 2, "^deal 2: the match was over before this"),
        ("duel", "payout", 0, "the play gives 613"),
        ("duel", "deals.1.hands", GONE, 'deal 2 is a fresh shuffle, so it needs "hands"'),
        ("duel", "deals.0.trump", "H", "unknown key 'trump'"),
        ("duel", "deals.0.actions.0", "waive", "^deal 1: item 1 of actions: .*'waive'"),
    ],
    ids=lambda value: "gone" if value is GONE else ascii(value)[:24],
)
def test_a_damaged_record_is_refused_with_the_place_and_cause(game, path, value, message):
    with pytest.raises(TrickbitError, match=message):
        Record(changed(sample(game), path, value))


def test_hands_that_do_not_stand_or_do_not_repeat_are_refused():
    document = sample("duel")
    document["deals"][2]["hands"].reverse()
    with pytest.raises(TrickbitError, match=r"^deal 3: this deal repeats an earlier one"):
        Record(document)
    poor = sample("kozel")["deals"][0]["rejected"][0]["hands"]
    top = {"format": "trickbit-record", "version": 1, "game": "kozel"}
    top |= {"rules": {"ranks": "689TJQKA"}, "deals": [{"hands": poor, "actions": "AD"}]}
    assert kozel.points(Hand(poor[2])) == 8
    with pytest.raises(TrickbitError, match=r"dealt again, not played \(seat 2: FEW_POINTS\)"):
        Record(top)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ('{"format": "trickbit-', "line 1, column 12: the record is cut short"),
        ('{\n"a": 1,,}', "line 2, column 8: not valid JSON"),
        ('{"game": 1, "game": 2}', "'game' is given twice"),
        ('{"game": 1,}', "(?i)comma"),
        ("[]", "must be an object"),
        ("[" * 100_000, "nests at most 8 deep"),
        ("9" * 5000, "too long"),
        ('"' + '\\"' * 100_000, "cut short"),
        (" " * (4 * 2**20 + 1), "at most 4,194,304 bytes"),
        (b"\xff\xfe\x00\xd8", "must be text"),
    ],
    ids=lambda value: ascii(value)[:16],
)
def test_bad_text_is_refused(text, message):
    with pytest.raises(TrickbitError, match=message):
        records.loads(text)


@pytest.mark.parametrize("game", ["kozel", "duel"])
def test_any_value_anywhere_is_read_or_refused(game, rng):
    def paths(value, prefix=""):
        keys = value if isinstance(value, dict) else range(len(value[:2]))
        for key in keys:
            yield f"{prefix}{key}"
            if isinstance(value[key], dict | list):
                yield from paths(value[key], f"{prefix}{key}.")

    refused = 0
    for path in paths(sample(game)):
        for value in rng.sample([GONE, None, True, -1, 1.5, "", "AS", [], [[]], {}, {"a": 1}], 5):
            try:
                record = Record(changed(sample(game), path, value))
            except TrickbitError:
                refused += 1
            else:
                assert records.loads(record.dumps()) == record
    assert refused > 80


def test_a_date_and_comments_are_kept_through_load_and_save(tmp_path):
    path = SAMPLES / "record-v2-kozel.json"
    record = records.load(path)
    assert record.date == datetime.datetime(2026, 3, 1, 19, 30)
    assert (record.comment, record.deal_comments) == ("Четверг.\nВ гостях", {2: "Зря пошёл дамой"})
    assert record.events == Record(sample("kozel")).events
    pickle.loads(pickle.dumps(record)).save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_text("utf-8") == path.read_text("utf-8")


def test_only_a_record_with_notes_is_of_version_2():
    match = duel.Match(seed=1)
    bare, dated = Record.of(match), Record.of(match, date=datetime.date(2026, 3, 1))
    assert (bare.to_json()["version"], bare.date, bare.comment) == (1, None, None)
    assert dated.to_json() == bare.to_json() | {"version": 2, "date": "2026-03-01"}
    assert Record(bare.to_json() | {"date": "2026-03-01"}) == dated


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("date", "01/02/2026", "written as 2026-03-01"),
        ("date", "2026-02-30", "date must be a real day"),
        ("date", 20260301, "date must be text"),
        ("comment", "x" * 10_001, "comment is longer than 10,000"),
        ("deals.1.comment", "\ud800", "deal 2: comment is not valid Unicode"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_bad_notes_are_refused(path, value, message):
    with pytest.raises(TrickbitError, match=message):
        Record(changed(sample("kozel"), path, value))


def test_a_record_takes_cards_as_people_write_them():
    document = sample("kozel")
    for deal in document["deals"]:
        hands = [Hand(hand) for hand in deal["hands"]]
        holdings = [[[str(c)[0] for c in h if str(c)[1] == suit] for suit in "SHDC"] for h in hands]
        deal["hands"] = [".".join(map("".join, hand)) for hand in holdings]
        tricks = [line.replace("6C", "кочерга").replace(" ", ", ") for line in deal["actions"]]
        deal["actions"] = [f"{number}. {trick}." for number, trick in enumerate(tricks, 1)]
    assert Record(document) == Record(sample("kozel"))
