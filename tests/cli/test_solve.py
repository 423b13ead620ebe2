import pytest

from trickbit import duel, kozel

KOZEL = ["QC AS 8H", "7C TS AH", "JD KS TH", "QS 7D KH"]
DUEL = ["9H 4C KD", "RJ 7D 2H"]


def expected(solution):
    return {
        "value": solution.value,
        "best": str(solution.best),
        "moves": {str(card): value for card, value in solution.moves.items()},
        "line": [str(card) for card in solution.line],
    }


@pytest.mark.parametrize("objective", ["points", "penalty"])
def test_kozel_gets_every_option(cli, objective):
    options = "--leader 1 --trump H --barred 0 --barred 1 --points 30,25 --first-lead TS"
    more = ["--set", "catch_penalty=6", "--played", "TS KS", "--objective", objective]
    found = cli("solve", *KOZEL, *options.split(), *more, "--json").json
    rules = kozel.Rules(catch_penalty=6)
    state = kozel.State(KOZEL, 1, "H", rules, (0, 1), "TS", points=(30, 25), history="TS KS")
    solution = kozel.solve(state, objective, all_moves=True)
    facts = {"game": "kozel", "turn": 3, "team": 1, "objective": objective, "nodes": solution.nodes}
    assert found == facts | expected(solution)


def test_the_table_values_every_card(cli):
    hands = ["JD 8H", "QC QS", "7C 9H", "7D 8D"]
    shown = cli("solve", *hands, "--played", "JD", "--points", "40,60", "--objective", "penalty")
    rows = [line.split() for line in shown.out.splitlines()]
    assert ["Q♠", "+2", "best"] in rows
    assert ["Q♣", "-4", "6"] in rows
    assert ["1.", "(J♦)", "Q♠", "7♣"] in [row[:4] for row in rows]


@pytest.mark.parametrize(("options", "leader"), [([], 1), (["--leader", "0", "-g", "duel"], 0)])
def test_two_hands_are_duel(cli, options, leader):
    solution = duel.solve(duel.State(DUEL, leader), all_moves=True)
    facts = {"game": "duel", "turn": leader, "objective": "margin"}
    assert cli("solve", *DUEL, *options, "--json").json == facts | expected(solution)
    assert f"{solution.value:+}" in cli("solve", *DUEL, *options).out


def test_it_reads_what_deal_prints(cli):
    (value,) = kozel.batch.solve(kozel.batch.deal(1, seed=1))
    assert cli("solve", cli("deal", "--seed", "1").out, "--json").json["value"] == value


def test_without_the_red_joker_seat_0_leads(cli):
    assert cli("solve", "9H", "2H", "--json").json["turn"] == 0


def test_needs_turn_it_into_a_race(cli):
    winners = duel.race_moves(duel.State(DUEL), (20, 15))
    found = cli("solve", *DUEL, "--needs", "20,15", "--json").json
    assert found["moves"] == {str(card): seat for card, seat in winners.items()}
    assert found["winner"] == duel.solve_race(duel.State(DUEL), (20, 15))
    assert "neither" in cli("solve", *DUEL, "--needs", "900,900").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (KOZEL[:3], "4 hands, not 3"),
        ([*KOZEL, "--game", "duel"], "2 hands, not 4"),
        (["QC", "QC", "AS", "AH"], "QC"),
        ([*KOZEL, "--played", "AS AH"], "must follow"),
        ([*KOZEL, "--played", "QC 7C"], "over"),
        ([*KOZEL, "--points", "40"], "two numbers"),
        ([*KOZEL, "--points", "100,20"], "120"),
        ([*KOZEL, "--leader", "4"], "leader"),
        ([*KOZEL, "--needs", "1,1"], "--needs does not apply"),
        ([*DUEL, "--trump", "H"], "--trump does not apply"),
        ([*DUEL, "--preset", "tula"], "--preset does not apply"),
        ([*DUEL, "--set", "target=9"], "no rules change"),
        ([*DUEL, "--memory-limit", "0"], "--memory-limit"),
    ],
)
def test_bad_input_is_named(cli, arguments, cause):
    refused = cli("solve", *arguments)
    assert (refused.code, refused.out) == (2, "")
    assert cause in refused.err


def test_limits_are_passed_on(cli):
    hands = [
        " ".join(map(str, list(hand)[:12])) for hand in duel.State(duel.batch.deal(1, 1)[0]).hands
    ]
    refused = cli("solve", *hands, "--memory-limit", "1")
    assert (refused.code, "memory" in refused.err) == (1, True)
    whole = [str(hand) for hand in kozel.State(kozel.batch.deal(1, seed=4)[0]).hands]
    late = cli("solve", *whole, "--time-limit", "1e-9")
    assert (late.code, "time limit" in late.err) == (1, True)


def test_a_line_through_a_catch_says_so(cli):
    assert "through a catch" in cli("solve", "7C", "QC", "AH", "TH").out
    assert "through a catch" not in cli("solve", "7C", "AH", "QC", "TH").out


def test_bench_times_every_row(cli, monkeypatch):
    monkeypatch.setattr("trickbit.cli._bench._ITEMS", 2000)
    monkeypatch.setattr("trickbit.cli.duel._bench._CARDS", 6)
    found = cli("bench", "--seconds", "0.001", "--workers", "2", "--json").json
    assert found["workers"] == 2
    assert len(found["rows"]) == 9
    assert all(0 < row["seconds_each"] < 60 for row in found["rows"])
    shown = cli("bench", "--seconds", "0.001").out
    assert all(row["work"] in shown for row in found["rows"])
    assert all(cli("bench", "--seconds", bad).code == 2 for bad in ("0", "nan", "inf"))


@pytest.mark.parametrize(("game", "hands"), [(kozel, KOZEL), (duel, DUEL)])
@pytest.mark.parametrize("leader", [0, 1])
def test_hands_may_be_as_dealt_or_as_they_are(cli, game, hands, leader):
    state = game.State(hands, leader)
    while not state.is_over:
        options = ["--played", " ".join(map(str, state.history)), "--json"]
        wanted = cli("solve", *hands, "--leader", leader, *options).json
        assert cli("solve", *state.hands, "--leader", leader, *options).json == wanted
        if state.trick:
            assert cli("solve", *state.hands, *options).json == wanted
        state.play(max(state.legal()))


def test_hands_that_fit_neither_way_are_refused(cli):
    code, _, err = cli("solve", *KOZEL, "--played", "9D")
    assert (code, "9D of --played is in no hand" in err) == (2, True)


def test_a_deal_in_pbn_and_in_words(cli):
    wanted = cli("solve", *KOZEL, "--json").json
    assert cli("solve", "E:T.A..7 K.T.J. Q.K.7. A.8..Q", "--json").json == wanted
    assert (
        cli("solve", "♣Q ♠A ♥8", "кочерга, 10 пик и туз червей", *KOZEL[2:], "--json").json
        == wanted
    )


@pytest.mark.parametrize(
    "typed",
    [
        ["N: QC AS 8H", "E: 7C TS AH", "S: JD KS TH", "W: QS 7D KH", "козырь черви"],
        [*KOZEL, "козырь", "черви"],
        ["S: JD KS TH", "West: QS 7D KH", "N: QC AS 8H", "E: 7C TS AH, trump: H"],
        ["козырь черви, Юг: JD KS TH; Запад: QS 7D KH; Север: QC AS 8H; Восток: 7C TS AH"],
        ["trump H\nseat 1: 7C TS AH\nseat 0: QC AS 8H\nseat 2: JD KS TH\nseat 3: QS 7D KH"],
        ["N:A.8..Q E:T.A..7 S:K.T.J. W:Q.K.7. hearts are trumps", "--trump", "♥"],
        ["S:K.T.J.", "Q.K.7.", "A.8..Q", "T.A..7", "--trump", "H"],
        ["S: A H: 8 C: Q", "S: T H: A C: 7", *KOZEL[2:], "--trump", "H"],
    ],
)
def test_seats_and_the_trump_may_stand_among_the_hands(cli, typed):
    wanted = cli("solve", *KOZEL, "--trump", "H", "--json").json
    assert wanted != cli("solve", *KOZEL, "--json").json
    assert cli("solve", *typed, "--json").json == wanted


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (["N: QC", "E: 7C", "E: JD", "W: QS"], "a seat of its own"),
        (["E: QC", "7C", "JD", "QS"], "label every hand or none"),
        (["seat 1: QC", "seat 2: 7C", "seat 3: JD", "seat 4: QS"], "from 'seat 0:' on"),
        ([*KOZEL, "trump H", "--trump", "S"], "name the trump H, but --trump is 'S'"),
        ([*KOZEL, "trump H", "trump S"], "more than one trump"),
    ],
)
def test_seats_or_trumps_in_doubt_are_refused(cli, typed, words):
    result = cli("solve", *typed)
    assert result.code == 2
    assert words in " ".join(result.err.split())
