import random
from fractions import Fraction

import numpy as np
import pytest

import trickbit
from trickbit import Hand, arrays, duel, kozel


def test_info(cli, path):
    assert cli("info", "--json").json["simd"] == path
    assert f"trickbit {trickbit.__version__}\nvector path  {path}" in cli("info").out


@pytest.mark.parametrize(
    ("arguments", "winner", "points", "caught"),
    [
        (["AS 10S JD KS"], 2, 27, None),
        (["KS", "AH", "10S", "7D"], 2, 25, None),
        (["KS AH 10S 7D", "-t", "D"], 3, 25, None),
        (["QC 7C"], None, 0, 0),
        (["7C AS KS QC"], None, 0, 3),
        (["QC AS 7C KS"], 2, 18, None),
        (["7C AS KS QC", "--set", "catch_penalty=0"], 0, 18, None),
    ],
)
def test_score_kozel(cli, arguments, winner, points, caught):
    found = cli("score", *arguments, "--json").json
    assert (found["winner"], found["points"], found["caught"]) == (winner, points, caught)
    assert found["sentence"] in cli("score", *arguments).out


@pytest.mark.parametrize(
    ("trick", "gains", "words"),
    [
        ("9H KD", [4, 6, 0, 4], "higher by 4, and of the other suit of the same colour"),
        ("9H 2H", [9, 1, 7, 0], "lower by 7, and of the same suit"),
        ("9H 9S", [8, 2, 0, 0], "equal in value, and of the other colour"),
        ("AH BJ", [0, 0, 0, 0], "joker"),
    ],
)
def test_score_duel(cli, trick, gains, words):
    found = cli("score", "-g", "duel", trick, "--json").json
    assert [found[field] for field in duel.Score._fields] == gains
    assert words in cli("score", "-g", "duel", trick).out


@pytest.mark.parametrize("game", [kozel, duel])
def test_deal_gives_the_librarys_deals(cli, tmp_path, game):
    arguments = "deal", game.Rules.game, "-n", 3, "--seed", 5, "--start", 2
    expected = game.batch.deal(5, 5)[2:]
    lines = cli(*arguments).out.splitlines()
    assert (arrays.from_hands([line.split("|") for line in lines]) == expected).all()
    objects = cli(*arguments, "--json").json_lines
    assert (arrays.from_hands([line["hands"] for line in objects]) == expected).all()
    assert cli(*arguments, "-o", tmp_path / "deals.npy").code == 0
    assert (np.load(tmp_path / "deals.npy") == expected).all()


@pytest.mark.parametrize("suffix", ["txt", "csv", "jsonl", "npy"])
def test_check_reads_what_deal_writes(cli, tmp_path, suffix):
    file = tmp_path / f"deals.{suffix}"
    cli("deal", "-n", 4, "--seed", 1, "-t", "H", "-o", file)
    lines = cli("check", "-f", file, "--json").json_lines
    expected = kozel.batch.deal(4, 1, trump="H").ravel()
    assert [Hand(line["hand"]) for line in lines] == arrays.to_hands(expected)
    assert {line["trump"] for line in lines} == ({"H"} if suffix in ("csv", "jsonl") else {"C"})


def test_deal_tells_the_seed_that_it_drew(cli):
    first = cli("deal")
    assert cli("deal", "--seed", first.err.split()[-1]).out == first.out


def test_a_failed_deal_leaves_the_old_file(cli, tmp_path):
    (file := tmp_path / "deals.npy").write_text("old")
    assert cli("deal", "-o", file, "--redeal", "min_points=100").code == 2
    assert [found.read_text() for found in tmp_path.iterdir()] == ["old"]


def test_odds(cli):
    found = cli("odds", "--redeal", "min_points=0,suit_length=0", "--json").json
    four_queens = Fraction(8 * 7 * 6 * 5, 32 * 31 * 30 * 29)
    assert Fraction(found["hand_exact"]) == four_queens
    assert Fraction(found["reasons"]["FOUR_QUEENS"]["deal_exact"]) == 4 * four_queens
    assert "0.1947%" in cli("odds").out
    assert "never" in cli("odds", "--redeal", "none").out
    assert "No deal stands" in cli("odds", "--redeal", "min_points=31").out


def play_out(state, chance):
    while not state.is_over:
        state.play(chance.choice(list(state.legal())))
    return state


@pytest.mark.slow
def test_simulated_kozel_deals_agree_with_states_played_one_by_one(cli):
    found = cli("simulate", "-n", 200_000, "--seed", 1, "--json").json
    chance = random.Random(1)
    ends = [play_out(kozel.State(h, barred_teams=[1]), chance) for h in kozel.batch.deal(3000, 2)]
    for team in (0, 1):
        caught = np.mean([end.caught_team == team for end in ends])
        assert found["caught"][team] == pytest.approx(caught, abs=0.015)
        for cost in (2, 4, 6):
            share = np.mean([end.penalties[team] == cost and not end.caught for end in ends])
            assert found[f"penalty_{cost}"][team] == pytest.approx(share, abs=0.03)
    assert sum(found["wins"]) + found["eggs"] == pytest.approx(1)


@pytest.mark.slow
def test_simulated_duel_deals_agree_with_states_played_one_by_one(cli):
    found = cli("simulate", "duel", "-n", 50_000, "--seed", 1, "--json").json
    chance = random.Random(1)
    ends = [play_out(duel.State(hands), chance) for hands in duel.batch.deal(3000, 2)]
    margins = [end.points[end.players[0]] - end.points[end.players[1]] for end in ends]
    assert found["mean_margin"] == pytest.approx(np.mean(margins), abs=2)
    assert found["margin_deviation"] == pytest.approx(np.std(margins), abs=2)


@pytest.mark.parametrize("game", ["kozel", "duel"])
@pytest.mark.parametrize("size", [["-n", 1000], ["--matches", "-n", 5]])
def test_a_seed_fixes_a_simulation(cli, game, size):
    def run(*more):
        return cli("simulate", game, *size, *more, "--json").json | {"seconds": 0, "seed": 0}

    assert run("--seed", 3) == run("--seed", 3, "-j", 2) != run("--seed", 4)
    assert "wins" in cli("simulate", game, *size).out


def test_simulated_matches_follow_the_rules(cli):
    found = cli("simulate", "duel", "--matches", "-n", 9, "--set", "target=50", "--json").json
    assert found["most_deals"] == 1
    assert sum(found["wins"]) == pytest.approx(1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("score 9H KD", "add --game duel"),
        ("score AS KS QS 2S", "2S"),
        ("score -g duel AS", "2 cards, not 1"),
        ("score -g duel AS KS -t H", "--trump does not apply to Duel"),
        ("deal -o deals.xlsx", "must end in"),
        ("deal -o missing/deals.csv", "deals.csv"),
        ("deal duel -p tula", "--preset does not apply to Duel"),
        ("deal --start -1", "start"),
        ("deal -j 0", "workers"),
        ("deal --seed -1", "--seed must be from 0"),
        ("simulate --matches -t H", "--set trump"),
        ("odds -p tulla", "unknown preset"),
        ("odds --set targt=3", "'target'"),
        ("odds --set target", "KEY=VALUE"),
        ("odds --set target=x", "target must be an integer"),
        ("odds --redeal min_points=500", "from 0 to 120"),
        ("odds --redeal strict", "'strict'"),
        ("odds -p tula --rules x.toml", "not both"),
    ],
)
def test_bad_input(cli, arguments, message):
    code, out, err = cli(*arguments.split())
    assert (code, out) == (2, "")
    assert message in err


def test_options_apply_on_top_of_a_rules_file(cli, tmp_path):
    kozel.Rules(trump="hearts", redeal=kozel.Redeal(min_points=0)).save(tmp_path / "rules.toml")
    found = cli("odds", "--rules", tmp_path / "rules.toml", "--redeal", "suit_length=0", "--json")
    assert (found.json["trump"], list(found.json["reasons"])) == ("H", ["FOUR_QUEENS"])


@pytest.mark.slow
def test_demo(cli, path):
    code, out, err = cli("demo", "--seed", 2)
    assert (code, err) == (0, "")
    assert f"on the {path} path" in out
    assert (out.count(": re-deal"), out.count(": stands")) == (3, 1)
    assert "wins the match" in out
    assert "wins, and is paid" in out
