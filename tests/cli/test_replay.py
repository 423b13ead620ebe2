import json
from pathlib import Path

from trickbit import duel
from trickbit.records import Record

KOZEL, DUEL = (Path(__file__).parents[1] / f"samples/record-v1-{g}.json" for g in ("kozel", "duel"))


def lines(result):
    assert result.code == 0, result.err
    return [" ".join(line.split()) for line in result.out.splitlines()]


def test_the_kozel_sheet_goes_trick_by_trick(cli):
    sheet = lines(cli("replay", KOZEL))
    assert "5 A♥ K♦ 8♦ *10♦ Anna 25 25-59" in sheet
    assert "Vera turned up J♣ K♠: spades are trumps." in sheet
    assert "2 *A♥ 10♥ Q♣ 6♣ nobody: Q♣ is caught" in sheet
    assert sheet[-1] == "Team 1 (Борис, Gleb) won. Penalties: 6-0."


def test_the_duel_sheet_works_out_the_payout(cli):
    assert lines(cli("replay", "-", stdin=DUEL.read_bytes()))[-4:] == [
        "the loser's points 2 × 231 462",
        "the winner's bonus 3 × 167 501",
        "the cards left in both hands −350 -350",
        "total 613",
    ]


def test_json_has_the_results_and_events(cli):
    summary = cli("replay", DUEL, "--json").json
    assert (summary["winner"], summary["payout"]["total"]) == (1, 613)
    assert summary["results"][-1]["totals"] == [231, 309]
    assert summary["events"][-1] == {"type": "match_won", "winner": 1}


def test_a_resigned_match_with_a_card_on_the_table_and_odd_names(cli):
    match = duel.Match(seed=1, start=duel.Start(deal=2, points=(100, 150)))
    match.play(card := match.legal_actions()[0])
    record = Record.of(match, players=["[red]\x1b[2J", "B\nob"], resigned=0)
    sheet = lines(cli("replay", "-", stdin=record.dumps()))
    assert {f"1 *{card.show()}", "Resumed at deal 2, from 100-150."} <= set(sheet)
    assert sheet[-7:-5] == ["[red]\\x1b[2J resigned.", "B ob won."]
    assert sheet[-1] == "total 200"


def test_a_bad_record_gives_its_place_and_no_sheet(cli, tmp_path):
    document = json.loads(KOZEL.read_bytes())
    document["deals"][1]["actions"][1] = "8D 6S"
    (file := tmp_path / "bad.json").write_text(json.dumps(document))
    result = cli("replay", file)
    assert (result.code, result.out) == (2, "")
    assert "bad.json: deal 2, action 6 (trick 1)" in result.err
    assert cli("replay", tmp_path / "none.json").code == 2


def test_the_sheet_has_the_date_and_the_comments(cli):
    path = KOZEL.with_name("record-v2-kozel.json")
    sheet = lines(cli("replay", path))
    date = sheet.index("Played on 2026-03-01 at 19:30:00.")
    assert sheet[date + 1 : date + 3] == ["> Четверг.", "> В гостях"]
    assert sheet[-3] == "> Зря пошёл дамой"
    assert cli("replay", path, "--json").json["deal_comments"] == {"2": "Зря пошёл дамой"}


def test_direction_marks_are_spelt_out(cli):
    marks = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
    record = Record.of(duel.Match(seed=1), players=[f"a{marks}", "b"], comment=marks)
    out = cli("replay", "-", stdin=record.dumps()).out
    assert set(marks).isdisjoint(out)
    assert r"\u202e" in out
