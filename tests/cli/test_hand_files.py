"""The grammar of files of hands: everything on a line is used, passed over safely, or refused."""

import json
import random

import pytest

from trickbit import Hand, kozel
from trickbit.cli.kozel import _lines, _rows_core

POOR = "AS 8S 7S 8H 7H 9D 8D 7D"
GOOD = "TD QS 7S 8S 7H 8H 7D 8D"
SHORT = "10D QS 7S 8S 7H 8H 7D"
HEARTS = "AH TH KH 9H 8H QH JH 7D"
# North and South hold the four queens.
N, E = "QC QS AS 7S 8S 7H 8H 7D", "7C JC JS AC KS TH AD TD"
S, W = "QH QD AH TS 9S 9H 8D 9D", "JH JD TC KC 9C 8C KH KD"
PBN = {N: "AQ87.87.7.Q", E: "KJ.T.AT.AJ7", S: "T9.AQ9.Q98.", W: ".KJ.KJ.KT98"}


def read(cli, text, *options):
    result = cli("check", "--json", *options, stdin=text)
    assert result.code == 0, result.err
    return [(Hand(line["hand"]), line["trump"]) for line in result.json_lines]


@pytest.mark.parametrize(
    "text",
    [
        f"player,hand\nKC,{POOR}",
        f"player  hand\n KC   {POOR}",
        f"стол игрок рука\n7 Аня: {POOR}",
        f"player,hand,lead\nC,{POOR},7S",
        f"lead;Рука;очки\nтуз пик;{POOR};11",
        f"name,hand\nAnna,{POOR.replace(' ', ',')}",
        f"N,hand\n1,{POOR}",
        f"#,hand,note\n1,{POOR},a fine day, and warm",
        f"player 1,player 2,hand\nKC,AS,{POOR}",
        f"| **name** | **hand** |\n|:--|--:|\n| KC | {POOR} |",
        "id,card1,card2,card3,card4,card5,card6,card7,card8\n7," + POOR.replace(" ", ","),
        "name,♠,♥,♦,♣\nAnna,A87,87,987,",
        "п;ч;б;т\nТ87;87;987;-",
        f"name,hand\nСтол 1\nAnna,{POOR}\nИтого,1\n,\n",
        f"Стол 1\n25.12.2026\n1. {POOR}\n-----\nВсего рук: 1",
        f"Kozel club, table 2, round 7, 3rd night\n{POOR}",
        f"KC: {POOR}",
        f"Игрок 1 {POOR}",
        f"Table C\n{POOR}",
        f"Name,Dealt Hand,First lead\nKC,{POOR},7S",
        f"Игрок 2 — {POOR}",
        f"Стол 1: Анна: {POOR}.",
        f"18:30 | Anna | {POOR} | 11",
        f"7 {POOR}",
        f"1024 {POOR}",
        "7," + POOR.replace(" ", ","),
        "7,A♠,8♠,7♠,8♥,7♥,9♦,8♦,7♦,11",
        "8,♠A87 ♥87 ♦987,9",
        "1. " + POOR.replace(" ", ", "),
        "♠A87 | ♥87 | ♦987 | ♣-",
        "♠: A87 ♥: 87 ♦: 987 ♣: -",
        "Anna: S: A87 H: 87 D: 987",
        "S: A87.87.987.",
        "Т, 8, 7 пик, 8, 7 червей, 9, 8, 7 бубей",
        "Анна: пики: туз, 8, 7; черви: 8, 7; буби: 9, 8, 7",
        "987 ♦ 87 ♥ A87 ♠",
        json.dumps({"Hand": POOR.split(), "player": "C", "evidence": "trump hearts"}),
        json.dumps({"hands": [POOR]}, indent=2),
        f'```json\n[{{"hand": "{POOR}"}}]\n```',
        f"Козырев: {POOR}",
        f"В.Ч.: {POOR}",
        f"K.C.;{POOR}",
        "Игрок;♠;♥;♦;♣\nБоря;Т,8,7;8,7;9,8,7;",
        'Пики,Черви,Бубны,Трефы\n"7,8 Т",8 7,987,нет',
        json.dumps({"hand": POOR, "trump": None}),
        f"# rules: default; the trump is clubs\n{POOR}",
        f"# {HEARTS}; trump H\n{POOR}",
        json.dumps([{"рука": POOR, "id": 1}], indent=2, ensure_ascii=False),
    ],
)
def test_one_hand(cli, text):
    assert read(cli, text) == [(Hand(POOR), "C")]


@pytest.mark.parametrize(
    "text",
    [
        f"имя,Козырная масть,рука\nА,ч,{HEARTS}",
        f"hand\tTrump Suit\n{HEARTS}\thearts",
        f"trump,c1,c2,c3,c4,c5,c6,c7,c8\nH,{HEARTS.replace(' ', ',')}",
        f"| trump | hand |\n|---|---|\n| H | {HEARTS} |",
        f"{HEARTS}; козырь ч",
        f"{HEARTS} (trump: ♥)",
        f"{HEARTS}, черви козыри",
        f"trump=H {HEARTS}",
        f"Козырь: червы\n{HEARTS}",
        f"Стол 2, козыри — черви\n\nname,hand\nAnna,{HEARTS}",
        f"Hearts are trumps\n{HEARTS}",
        f"trump;H;\n{HEARTS};;",
        f"Trump: S\nhand,trump\n{HEARTS},H",
        json.dumps({"hand": HEARTS, "Trump": "H"}),
        json.dumps({"hand": HEARTS, "trump": 2}),
        f'{{"hand": "{HEARTS}",\n "trump": "H"}}',
        json.dumps([{"hand": HEARTS, "deal": {"козырь": "черви"}}]),
    ],
)
def test_a_stated_trump_is_used(cli, text):
    assert read(cli, text) == [(Hand(HEARTS), "H")]


def test_a_comma_in_a_suits_column_moves_no_card(cli):
    text = "Игрок;♠;♥;♦;♣\nБоря;8,9;9;Т 10 К 9 7;"
    assert read(cli, text) == [(Hand("8S 9S 9H AD TD KD 9D 7D"), "C")]


def test_a_trump_holds_until_the_next(cli):
    text = f"{POOR}\nTrump: H\n{GOOD}\n{GOOD}; trump D\n{POOR}\nTrump: S\n{GOOD}"
    assert [trump for _, trump in read(cli, text)] == [*"CHDHS"]
    assert "--trump is not" in cli("check", "-t", "C", stdin=text).err
    assert cli("check", f"{HEARTS}; козырь ч", "--json").json["trump"] == "H"
    assert cli("check", f"{HEARTS}; козырь ч", "-t", "S").code == 2


@pytest.mark.parametrize(
    "text",
    [
        f"H,{HEARTS}",
        f"{HEARTS};черви",
        f"♥: {HEARTS}",
        f"Черви\n{HEARTS}",
        f"suit H\n{HEARTS}",
        f"Стол 1, ч\n{HEARTS}",
        f"Козырь: Х\n{HEARTS}",
        f"# trump: H\n{HEARTS}",
        f"{HEARTS}  # козырь черви",
        f"# trump: H, lead 7S\n{HEARTS}",
        f"# Козырь в этой игре черви\n{HEARTS}",
        f"hand,name\n{HEARTS},Anna,trump H",
        f"Сдача;Козырь;Игрок;Рука\n;;Боря;{HEARTS}",
        f"Игрок;Игра;Рука\nАня;♥;{HEARTS}",
        f"hand,game\n{HEARTS},hearts",
        f"Trump: H or S\n{HEARTS}",
        f"Trump: H\nКозырь: Х\n{HEARTS}",
        f"Trump: H\n# trump: S\n{HEARTS}",
        f"Trump: H\nS,{HEARTS}",
        f"масть,рука\nч,{HEARTS}",
        f"hand,note\n{HEARTS},we played hearts",
        json.dumps({"hand": HEARTS, "atout": "H"}),
    ],
)
def test_what_may_be_a_trump_is_refused_unless_one_is_given(cli, text):
    code, _, err = cli("check", stdin=text)
    assert (code, "--trump" in err) == (2, True)
    assert read(cli, text, "--trump", "H") == [(Hand(HEARTS), "H")]


@pytest.mark.parametrize(
    "text",
    [
        f"North,South,East,West\n{N},{S},{E},{W}",
        f"id;W;S;N;E\n1;{W};{S};{N};{E}",
        f"Север\tЮг\tЗапад\tВосток\n{N}\t{S}\t{W}\t{E}",
        f"С,Ю,З,В\n{N},{S},{W},{E}",
        f"Игрок 1,Игрок 3,Игрок 2,Игрок 4\n{N},{S},{E},{W}",
        f"north_hand,south_hand,east_hand,west_hand\n{N},{S},{E},{W}",
        f"North,hand 1,South,hand 3,East,hand 2,West,hand 4\nKC,{N},AS,{S},Bo,{E},Al,{W}",
        f"N: {N} | S: {S} | E: {E} | W: {W}",
        f"S: {S} N: {N} E: {E} W: {W}",
        f"Игрок 1: {N}; Игрок 3: {S}; Игрок 2: {E}; Игрок 4: {W}",
        f"Anna: {N}, Boris: {E}, Vera: {S}, Gleb: {W}",
        f"E:{PBN[E]} {PBN[S]} {PBN[W]} {PBN[N]}",
        f'[Deal "N:{PBN[N]} {PBN[E]} {PBN[S]} {PBN[W]}"]',
        f"{N}\n{E}\n{S}\n{W}",
        f"1: {N} | 3: {S} | 2: {E} | 4: {W}",
        f"Рука 1: {N}\nРука 3: {S}\nРука 2: {E}\nРука 4: {W}",
        f"P1,P3,P2,P4\n{N},{S},{E},{W}",
        f"Игрок 1: {N}\nИгрок 3: {S}\n\nИгрок 2: {E}\nИгрок 4: {W}",
        f"North\n{N}\nSouth:\n{S}\nEast\n{E}\nWest\n{W}",
        f"deal,seat,hand\n1,N,{N}\n1,S,{S}\n1,E,{E}\n1,W,{W}",
        f"seat,hand\n0,{N}\n2,{S}\n1,{E}\n3,{W}",
        f"North\n{N}\n{E}\n{S}\n{W}",
        f"Аня (С): {N}\nБоря (Ю): {S}\nВера (В): {E}\nГлеб (З): {W}",
        f"1;2;3;4\n{N};{E};{S};{W}",
        f"N E S W\n{N},{E},{S},{W}",
        f"P1: {N}\nP3: {S}\nP2: {E}\nP4: {W}",
        f"Anna (N): {N}\nBoris (S): {S}\nVera (E): {E}\nGleb (W): {W}",
        f"name,hand\nNorth,{N}\nSouth,{S}\nEast,{E}\nWest,{W}",
        f"direction,hand\nN,{N}\nS,{S}\nE,{E}\nW,{W}",
        f"# North\n{N}\n# South\n{S}\n{E} # East\n{W} # West",
        json.dumps({"hands": {"N": N, "S": S, "E": E, "W": W}}),
    ],
)
def test_seats_go_to_their_places(cli, text):
    result = cli("check", "--json", "-p", "clubs32", stdin=text)
    found = [(Hand(line["hand"]), line["reasons"]) for line in result.json_lines]
    queens = ["TEAM_QUEENS"]
    assert found == [(Hand(N), queens), (Hand(E), []), (Hand(S), queens), (Hand(W), [])], result.err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"player,hand\nKC,{SHORT}", "has 7"),
        (f"KC: {SHORT}", "has 7"),
        (f"KC,{SHORT}", "'KC' is ambiguous"),
        (f"KC — {SHORT}", "'KC' is ambiguous"),
        (f"9,{SHORT.replace(' ', ',')}", "has 7"),
        ("♠A87 ♥87 ♦98,7", "has 7"),
        ("player,hand\nAnna,", "the column 'hand' is empty"),
        (f"N,E,S,W\n{N},,{S},{W}", "the column 'E' is empty"),
        (f"AX 8X 7X 8Y 7Y 9Z 8Z 7Z\n{GOOD}", "line 1"),
        (f"AX KX QX JX AY KY QY JY\n{GOOD}", "line 1"),
        (f"AS KS\n{GOOD}", "line 1"),
        (f"AX8X7X8Y7Y9Z8Z7Z\n{GOOD}", "line 1"),
        (f"ax kx qx jx ay ky qy jy\n{GOOD}", "line 1"),
        (f"Козырь: Т♥\n{GOOD}", "may name the trump"),
        (f"Мы: {N}\nМы: {S}", "may say who are partners"),
        (f"Anna: 7S\n{GOOD}", "line 1"),
        (f"A87.87.98X.\n{GOOD}", "line 1"),
        (f"987.87.987\n{GOOD}", "line 1"),
        (f"A 8 7 8 7 9 8 7\n{GOOD}", "line 1"),
        (f"тус пек, 8 пек, 7 пек, 8 чирв, 7 чирв, 9 буп, 8 буп, 7 буп\n{GOOD}", "line 1"),
        (f"Anna: {POOR}; Boris: {GOOD}", "line 1"),
        (f"{HEARTS}\nКозырь: ч", "line 2: no hand follows this trump"),
        (f"{HEARTS}; trump H; козырь п", "more than one trump"),
        (f"hand,trump,козырь\n{HEARTS},H,п", "both name the trump"),
        (f'{{"hand": "{HEARTS}", "trump": "H", "trump": "S"}}', "both name the trump"),
        (f"North,South\n{N},{S}", "four different seats"),
        (f"N: {N} | S: {S} | Eest: {E} | W: {W}", "four different seats"),
        (f"hand,preset\n{POOR},tula", "'preset' may set the rules"),
        (f"Правила: тула\n{POOR}", "may set the rules"),
        (f"# rules: tula\n{POOR}", "may set the rules"),
        (f"Tula rules\n{POOR}", "may set the rules"),
        (f"team_queens = false\n{POOR}", "may set the rules"),
        (json.dumps({"hand": POOR, "rules": {"target": 6}}), "'rules' may set the rules"),
        (json.dumps({"hand": POOR, "hands": [N, E]}), "a list of four"),
        (f'// Thursday\n[{{"hand": "{HEARTS}",\n"trump": "H"}}]', "line 2: this is JSON"),
        (f'Thursday\n{{\n"hand": "{HEARTS}"\n}}', "line 2: this is JSON"),
        (f"# N,S,E,W\n{N},{S},{E},{W}", "may say who are partners"),
        (f"С Ю В З\n{N},{S},{E},{W}", "may say who are partners"),
        (f"Мы;Мы;Они;Они\n{N};{S};{E};{W}", "may say who are partners"),
        (f"1;3;2;4\n{N};{S};{E};{W}", "may say who are partners"),
        (f"В.Ч.: {SHORT}", "has 7"),
        (f"player hand\nKC {SHORT}", "has 7"),
        (f"В Ч;{SHORT}", "is ambiguous"),
        (f"Аня: Тп\n{GOOD}", "line 1"),
        (f"Аня — туз пик\n{GOOD}", "line 1"),
        (f"Anna: four queens\n{GOOD}", "line 1"),
        (f"Аня: четыре дамы, две семерки, две восьмерки\n{GOOD}", "line 1"),
        (f"NS,NS,EW,EW\n{N},{S},{E},{W}", "may say who are partners"),
        (f"# seat0 seat2 seat1 seat3\n{N},{S},{E},{W}", "may say who are partners"),
        (json.dumps({"hands": [N, S, E, W], "seats": [0, 2, 1, 3]}), "may say who are partners"),
        (f"team,hand\n1,{N}", "'team' may say who are partners"),
        (f"# North, South, East, West\n{N},{S},{E},{W}", "may say who are partners"),
        (f"N: {N}\nE: {E}\nS: {S}\nW: {W.replace('KD', '7D')}", "seats 0 and 3 both hold"),
        (f'[{{"hand": "{POOR}"}},\n', "the JSON array is not whole"),
        (f'[{{"hand": "{POOR}"}},\n 7]', "line 2: not a whole JSON object"),
        ('{"hand": 1' + "0" * 4000 + "}", "line 1"),
    ],
    ids=lambda value: value[:40],
)
def test_what_cannot_be_read_surely_is_refused(cli, text, message):
    code, _, err = cli("check", "-p", "clubs32", stdin=text)
    assert code == 2
    assert message in err


def test_a_single_hand_under_a_teams_rule_is_noted(cli):
    result = cli("check", "-p", "clubs32", stdin=f"{N}\n{N}")
    assert (result.out.count("stands"), result.err.count("judge a team's cards")) == (2, 1)


def test_the_top_card_is_that_of_the_deck(cli):
    hand = "кочерга Дт Тп 10п 9ч 8ч 8б 9б"
    assert "6C" in cli("check", hand, "-p", "shoha32", "--json").json["hand"]
    assert "7C" in cli("check", hand, "--json").json["hand"]


@pytest.mark.parametrize("preset", ["default", "clubs32", "tula"])
@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "{0} | {1} | {2} | {3}"),
        ("", "{0}"),
        ("name;W;trump;N;S;E;cost\n", "Анна;{3};{trump};{0};{2};{1};1.5"),
        ("trump\thand\n", " {trump} \t{1}"),
    ],
)
def test_clean_rows_mean_the_same_in_cpp_and_in_python(cli, monkeypatch, preset, header, row):
    rules, rng = kozel.Rules.preset(preset).replace(redeal=None), random.Random(1)
    rows = []
    for deal in kozel.batch.deal(60, 1, rules=rules).tolist():
        hands = [rng.choice([str, Hand.show])(Hand.from_bits(word)) for word in deal]
        text = row.format(*hands, trump=rng.choice("CSHD♥"))
        if rng.random() < 0.3:
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice([*"789AKSH ,|#", ""]) + text[at + 1 :]
        rows.append(text + rng.choice(["\n", "\r\n"]))
    options = [("--json",), ("--json", "--summary")]
    data = header + "".join(rows)
    monkeypatch.setattr(_lines, "_CHUNK", 1000)
    fast = [cli("check", "-p", preset, "--keep-going", *more, stdin=data) for more in options]
    monkeypatch.setattr(_rows_core, "take_rows", lambda *_: (0, 0))
    slow = [cli("check", "-p", preset, "--keep-going", *more, stdin=data) for more in options]
    assert fast == slow
    assert fast[1].json["rows"] > 20


@pytest.mark.parametrize("name", ["Trump", "hand", "trump H trump S"])
@pytest.mark.parametrize("end", ["", "."], ids=["clean", "not clean"])
def test_a_hand_without_a_digit_is_no_header(cli, name, end):
    court = "AS KS QS JS AH KH QH JH"
    found = read(cli, f"name,hand\n{name},{court}{end}\nAnna,{POOR}")
    assert found == [(Hand(court), "C"), (Hand(POOR), "C")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251"])
def test_a_chunk_may_end_anywhere(cli, monkeypatch, encoding):
    monkeypatch.setattr(_lines, "_CHUNK", 3)
    lines = f"Козырь: ч\r\n{POOR}\r\n\r\n{GOOD}".encode(encoding)
    assert [line["line"] for line in cli("check", "--json", stdin=lines).json_lines] == [2, 4]
    document = json.dumps([{"рука": POOR}] * 2, indent=1, ensure_ascii=False).encode(encoding)
    assert [line["line"] for line in cli("check", "--json", stdin=document).json_lines] == [2, 5]
