import pytest

from trickbit import tricks
from trickbit.cli._parts import TRICK_GAMES
from trickbit.tricks._presets import PRESETS

BELOTE = ["JS AH 7D", "9S TH 8D", "AS KH AD", "7S 8H TD"]
OWN = 'teams = [0, 1]\ntrumps = "AS KS"\nsuits = ["AH KH"]\npoints = {KS = 4, KH = 3}\n'


def moves(state):
    return {str(card): value for card, value in tricks.solve(state, all_moves=True).moves.items()}


def test_every_ready_made_game_is_listed():
    assert (*PRESETS, "tricks") == TRICK_GAMES


@pytest.mark.parametrize("game", ["belote", "euchre", "schafkopf", "skat"])
def test_what_deal_prints_is_solved(cli, game):
    hands = cli("deal", game, "--seed", "7", "--json").json["hands"]
    assert {len(hand.split()) for hand in hands} == {
        {"bridge": 13, "euchre": 5, "skat": 10, "sueca": 10}.get(game, 8)
    }
    declarer = [1] * PRESETS[game].has_declarer
    options = ["--game", game, "--trump", "NT", "--leader", "2", *["--declarer=1"] * len(declarer)]
    found = cli("solve", " | ".join(hands), *options, "--json").json
    assert found["moves"] == moves(tricks.State(hands, PRESETS[game].rules(None, *declarer), 2))


def test_hands_as_they_are_now_and_a_changed_rule(cli):
    options = ["-g", "belote", "-t", "S", "--played", "TH", "--set", "sweep=0", "--json"]
    found = cli("solve", BELOTE[0], "9S 8D", *BELOTE[2:], *options).json
    rules = tricks.belote("S").replace(sweep=0)
    assert found["moves"] == moves(tricks.State(BELOTE, rules, 1, "TH"))


def test_bridge_is_read_as_pbn_and_counted_in_tricks(cli):
    deal = '[Deal "E:K3..2. 2.A..2 4.K.A. AQ.2.."]'
    shown = cli("solve", "-g", "bridge", "-t", "nt", "--leader", "2", deal).out
    assert "The tricks that team 0 ends with" in shown
    assert "seat 0" in shown
    unquoted = ["E:K3..2.", "2.A..2", "4.K.A.", "AQ.2.."]
    assert cli("solve", "-g", "bridge", "-t", "nt", "--leader", "S", *unquoted).out == shown


def test_a_game_from_a_file(cli, tmp_path):
    (path := tmp_path / "own.toml").write_text(OWN)
    found = cli("solve", "-g", "tricks", "--rules", str(path), "AS KH", "KS AH", "--json").json
    assert found["moves"] == {"AS": 4, "KH": 4}


def test_random_play_shares_out_all_the_points(cli):
    options = ["--trump", "H", "--declarer", "0", "-n", "10000", "--seed", "1", "--json"]
    alone, others = cli("simulate", "schafkopf", *options).json["mean_points"]
    assert alone + others == pytest.approx(120)
    assert 28 < alone < 32


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["solve", "-g", "belote", *BELOTE], "needs --trump"),
        (["solve", "-g", "skat", "-t", "S", *BELOTE[:3]], "needs --declarer"),
        (["solve", "-g", "skat", "-t", "S", *BELOTE], "3 hands, not 4"),
        (["solve", "-g", "belote", "-t", "S", "--declarer", "0", *BELOTE], "--declarer does not"),
        (["solve", "-g", "belote", "-t", "S", "--preset", "tula", *BELOTE], "--preset does not"),
        (
            ["solve", "-g", "belote", "-t", "S", "--set", "must_trump=no", *BELOTE],
            "needs must_trump",
        ),
        (["solve", "-g", "belote", "-t", "S", "--leader", "X", *BELOTE], "N, E, S or W"),
        (["solve", "-g", "tricks", *BELOTE], "--rules FILE"),
        (["solve", "--declarer", "0", *BELOTE], "--declarer does not"),
        (["simulate", "belote", "--matches"], "single deals"),
    ],
)
def test_refusals(cli, arguments, words):
    result = cli(*arguments)
    assert result.code == 2
    assert words in " ".join(result.err.split())
