import io
import json
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

from trickbit import Hand, Suit, arrays, kozel
from trickbit.cli.kozel import _entries, _handfiles

POOR = "AS 7S 8S 7H 8H 7D 8D 9D"
GOOD = "TD QS 7S 8S 7H 8H 7D 8D"
QUEENS = "Дт Дп Дч Дб Тп 10ч 9б 8б"
HEARTS = "AH TH KH 9H 8H QH JH 7D"
DEAL = [
    "QC QS AS TS KS 9H 8H 7D",
    "7C JC AH TH 9S 8S 8D 9D",
    "QH QD AC TC KH 7H 7S AD",
    "JS JH JD KC 9C 8C TD KD",
]
SAMPLE = Path(__file__).parents[1] / "samples" / "hands.csv"


def hands_in(result):
    assert result.code == 0, result.err
    return [Hand(line["hand"]) for line in result.json_lines]


def saved(array):
    np.save(stream := io.BytesIO(), array)
    return stream.getvalue()


def test_a_verdict_echoes_the_hand_and_gives_the_evidence(cli):
    assert cli("check", POOR) == (
        0,
        "A♠ 8♠ 7♠ 8♥ 7♥ 9♦ 8♦ 7♦, 11 points: re-deal (trump ♣)\n"
        "  FEW_POINTS: The hand has 11 card points, fewer than 13.\n",
        "",
    )
    assert (
        cli("check", *GOOD.split()).out == "Q♠ 8♠ 7♠ 8♥ 7♥ 10♦ 8♦ 7♦, 13 points: stands (trump ♣)\n"
    )


def test_json(cli):
    assert cli("check", QUEENS, "--json").json == {
        "reasons": ["FOUR_QUEENS"],
        "redeal": True,
        "hand": str(Hand(QUEENS)),
        "points": 33,
        "trump": "C",
        "evidence": [
            {
                "reason": "FOUR_QUEENS",
                "cards": "QC QS QH QD",
                "sentence": "The hand has all four queens (Q♣ Q♠ Q♥ Q♦).",
            }
        ],
    }


def test_the_option_that_decides_is_named(cli):
    counted = cli("check", HEARTS, "-t", "♥").out
    assert "re-deal" in counted
    assert "count_trump_suit is on" in counted
    uncounted = cli("check", HEARTS, "-t", "H", "--redeal", "count_trump_suit=false").out
    assert "stands" in uncounted
    assert "count_trump_suit is off" in uncounted


def test_a_deal_has_the_teams_reason(cli):
    lines = cli("check", *DEAL, "--preset", "clubs32", "--json").json_lines
    assert [(line["seat"], line["redeal"], line["reasons"]) for line in lines] == [
        (0, True, ["TEAM_QUEENS"]),
        (1, True, []),
        (2, True, ["TEAM_QUEENS"]),
        (3, True, []),
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["AS", "7S", "XX"], "unknown card 'XX' at character 7"),
        (["AS 7S"], "8 cards"),
        ([POOR.replace("9D", "as")], "AS is repeated"),
        ([POOR.replace("9D", "2D")], "2D"),
        ([POOR, "oops"], "unknown card 'oops'"),
        (["Дт", "T♠"], "ambiguous"),
        ([DEAL[0] + " 7C", DEAL[1][3:], *DEAL[2:]], "seat 0: a whole hand has 8"),
        (DEAL[:3], "24 cards are neither a hand of 8 nor a deal of 32"),
        ([POOR, "--file", "x"], "not both"),
        (["--file", "no such file"], "no such file"),
        ([SAMPLE], "write --file"),
        ([], "stdin: found no hands"),
    ],
)
def test_bad_input(cli, arguments, message):
    code, out, err = cli("check", *arguments)
    assert (code, out) == (2, "")
    assert message in err


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"]
)
def test_the_sample_as_people_save_it(cli, encoding, newline):
    text = "Вечер, 3 марта\n\n" + SAMPLE.read_text(encoding="utf-8") + ",,\n"
    data = text.replace(",", ";").replace("\n", newline).encode(encoding)
    result = cli("check", "--json", stdin=data)
    assert [(line["line"], line["trump"], line["reasons"]) for line in result.json_lines] == [
        (4, "C", ["FEW_POINTS"]),
        (5, "H", ["LONG_SUIT"]),
        (6, "C", ["FOUR_QUEENS"]),
        (7, "D", []),
    ]
    assert "line 1 is skipped" in result.err


@pytest.mark.parametrize(
    "text",
    [
        POOR.replace(" ", ","),
        POOR.replace(" ", "\t") + "\t\t",
        POOR.replace(" ", ""),
        f"1. {POOR}",
        f"#1,{POOR}",
        f"Anna: {POOR}  # the same as QC",
        f"# {GOOD}\n{POOR}",
        f"Hands as of Thursday\nsep=;\n{POOR}",
        f'7,2024-03-01,"{POOR.replace(" ", ", ")}","said ""no"",\nas ever"',
        f'{POOR},a 5" card',
        str(POOR.split()),
        f"```text\n{POOR}\0\n```\n",
        f'{{"hand": "{POOR}"}}',
        f"hand\n{POOR}\nhand\n\x1a",
    ],
)
def test_layouts_of_a_hand(cli, text):
    assert hands_in(cli("check", "--json", stdin=text)) == [Hand(POOR)]


@pytest.mark.parametrize(
    "text",
    [
        " ".join(DEAL),
        " / ".join(DEAL),
        "seat 4,seat 3,seat 2,seat 1\n" + ",".join(reversed(DEAL)),
        "3;" + ";".join(DEAL) + ";note",
        ",".join(DEAL).replace(" ", ","),
        " | ".join(hand.replace(" ", ", ") for hand in DEAL),
    ],
)
def test_layouts_of_a_deal(cli, text):
    assert hands_in(cli("check", "--json", stdin=text)) == list(map(Hand, DEAL))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (POOR.replace("7H", "7X"), "line 1: unknown card '7X' at character 10"),
        (POOR.replace(" ", "").replace("AS", "XX"), "line 1: unknown card"),
        (POOR.replace(" ", ",").replace("AS", "1S"), "line 1: a whole hand has 8 cards"),
        (f"{POOR}\n\nAX 8X 7X 8Y 7Y 9Z 8Z 7Z", "line 3: unknown card 'AX'"),
        (f"{POOR}\n{'A' * 5000}", "line 2 is longer than the limit of 4096"),
        (f'{POOR},"note\n{GOOD}', "line 1: a quotation mark is never closed"),
        (f"hand,trump\n{POOR},X", "line 2: column 'trump': unknown suit"),
        (f"hand,trump\n{POOR}", "line 2: the trump is column 2"),
        (f"name,hand\nAnna,absent\nGleb,{POOR}", "line 2: unknown card"),
        ("words\n" * 30, "found no hands"),
        ('{"hand": 3}', "line 1: "),
        ('{"hands": ' + "[" * 4000, "line 1: not a whole JSON object"),
        (b"PK\x03\x04", "workbook"),
        (saved(np.zeros(3, np.int64)), "dtype uint64, not int64"),
        (saved(np.array([None])), "dtype uint64, not object"),
        (saved(np.ones(1, np.uint64)), "index 0: bit 0"),
        (saved(kozel.batch.deal(2, 1))[:-9], "ends after 6 of its 8 hands"),
        (saved(kozel.batch.deal(2, 1)) * 2, "more data follows"),
        (saved(kozel.batch.deal(2, 1))[:30], "cannot read this .npy file"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_bad_files(cli, data, message):
    code, _, err = cli("check", stdin=data)
    assert code == 2
    assert message in err


@pytest.mark.parametrize(
    "store", [np.asarray, np.ravel, np.asfortranarray, lambda deals: deals.astype(">u8")]
)
def test_arrays(cli, tmp_path, store):
    deals = kozel.batch.deal(30, 1, rules=kozel.Rules(redeal=None))
    np.save(tmp_path / "deals.npy", store(deals))
    result = cli("check", "--file", tmp_path / "deals.npy", "--json")
    assert hands_in(result) == arrays.to_hands(deals.ravel())
    flags = [sum(kozel.Reason[name] for name in line["reasons"]) for line in result.json_lines]
    assert flags == kozel.batch.check_redeal(deals).ravel().tolist()


def test_keep_going(cli):
    result = cli("check", "--keep-going", "--json", stdin=f"{POOR}\nAS\n{GOOD}")
    assert result.code == 2
    assert ["error" in line for line in result.json_lines] == [False, True, False]
    assert "could not read 1 of 3 rows" in result.err


def test_summary(cli):
    assert cli("check", "-f", SAMPLE, "--summary", "--json").json == {
        "rows": 4,
        "redeals": 3,
        "reasons": {"FEW_POINTS": 1, "FOUR_QUEENS": 1, "LONG_SUIT": 1},
    }
    assert "75.00%" in cli("check", "-f", SAMPLE, "--summary").out


def test_reading_keeps_memory_flat():
    def peak(head, row, rows):
        stream = io.BufferedReader(io.BytesIO((head + row * rows).encode()))
        reading = _entries.Reading(kozel.Rules(), Suit.CLUBS, False)
        tracemalloc.start()
        assert sum(1 for _ in _handfiles.entries(stream, reading))
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    assert peak("", f"{POOR}\n", 200_000) < 1_500_000
    assert peak("name,hand\n", f'"{"x" * 3000}",{POOR}\n', 1000) < 1_500_000
    assert peak("", json.dumps({"hand": POOR, "id": "x" * 3000}, indent=1), 1000) < 1_500_000
