import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from trickbit import Card, Hand, TrickbitError, __version__, bots, duel, kozel
from trickbit import dataset as module
from trickbit.dataset import dataset, load, load_table

SAMPLES = Path(__file__).parent / "samples"


def make(folder, n=10, game="kozel", **options):
    return dataset(game, folder, n, **{"shard_size": 4, "workers": 1} | options)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_kozel_shards_hold_the_seeds_deals_and_their_values(tmp_path):
    rules, terms = kozel.Rules.preset("tula"), {"barred_teams": [0], "objective": "penalty"}
    paths = make(tmp_path, game=rules, seed=3, trump="H", all_moves=True, **terms)
    assert [len(np.load(path)["value"]) for path in paths] == [4, 4, 2]
    data = load(tmp_path)
    assert data["index"].tolist() == list(range(10))
    assert (data["hands"] == kozel.batch.deal(10, 3, 0, "H", rules)).all()
    assert (data["value"] == kozel.batch.solve(data["hands"], 0, "H", rules, **terms)).all()
    for row in range(10):
        values = {
            card: data["moves"][row, int(card)] for card in Hand.from_bits(data["legal"][row])
        }
        assert max(values.values()) == values[Card(data["best"][row])] == data["value"][row]


def test_duel_values_are_those_of_plain_minimax(tmp_path):
    def value(state):
        if state.is_over:
            return state.points[0] - state.points[1]
        return (min if state.turn else max)(after(state, card) for card in state.legal())

    def after(state, card):
        (state := state.copy()).play(card)
        return value(state)

    make(tmp_path, game="duel", cards=3, all_moves=True)
    data = load(tmp_path)
    assert len(np.unique(data["hands"], axis=0)) == 10
    for hands, best, moves in zip(data["hands"], data["value"], data["moves"], strict=True):
        state = duel.State(hands, 0)
        assert best == value(state)
        assert [moves[int(c)] for c in state.legal()] == [after(state, c) for c in state.legal()]


@pytest.mark.slow
def test_processes_write_the_same_bytes(tmp_path):
    make(tmp_path / "one"), make(tmp_path / "two", workers=2)
    assert contents(tmp_path / "one") == contents(tmp_path / "two")


def test_a_run_resumes_grows_and_repairs_itself(tmp_path, monkeypatch):
    make(tmp_path / "whole", 14)
    folder, solved, solve = tmp_path / "parts", [], module._solve
    monkeypatch.setattr(module, "_solve", lambda s: solved.append(s.number) or solve(s))

    def interrupt(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        make(folder, progress=interrupt)
    with pytest.raises(TrickbitError, match=r"shard-000001\.npz is missing"):
        load(folder)
    paths = make(folder)
    assert solved == [0, 1, 2]
    shutil.copy(paths[0], paths[1])
    paths[0].write_bytes(paths[0].read_bytes().replace(b"<u8", b">u8"))
    make(folder, 14)
    assert solved[3:] == [0, 1, 2, 3]
    assert contents(folder) == contents(tmp_path / "whole")


def test_no_damage_to_a_shard_goes_unnoticed(tmp_path):
    (path,) = make(tmp_path, 1)
    whole, good = path.read_bytes(), load(tmp_path)
    for i in range(0, len(whole), 3):
        path.write_bytes(whole[:i] + bytes([whole[i] ^ 0x88]) + whole[i + 1 :])
        try:
            np.testing.assert_equal(load(tmp_path), good)
        except TrickbitError:
            continue


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seed": 1}, "its seed is 0, not 1"),
        ({"game": "duel"}, "its game is 'kozel'"),
        ({"trump": "H"}, "its trump is 'C'"),
        ({"n": 9}, "a dataset of 10 deals"),
        ({"n": 0}, "n must be"),
        ({"cards": 3}, "kozel has no option 'cards'"),
        ({"game": "duel", "cards": 27}, "cards must be"),
        ({"game": "duel", "trump": "H"}, "duel has no option 'trump'"),
        ({"played": 3}, "its played is None"),
        ({"played": 32}, "played must be from 0 to 31"),
        ({"played": (5, 4)}, "fewest cards first"),
        ({"played": 4, "bot": "clever"}, "bot must be one of"),
        ({"bot": "rules"}, "give played too"),
        ({"objective": "tricks"}, "objective"),
        ({"barred_teams": [2]}, "barred"),
    ],
)
def test_other_or_bad_settings_change_nothing(tmp_path, options, message):
    make(tmp_path)
    before = contents(tmp_path)
    with pytest.raises(TrickbitError, match=message):
        make(tmp_path, **options)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(("game", "options"), [(kozel, {}), (duel, {"cards": 8})])
def test_positions_from_mid_deal(tmp_path, game, options):
    name = game.Rules.game
    make(tmp_path, 40, name, played=(9, 15), bot="rules", all_moves=True, **options)
    make(tmp_path / "few", 5, name, played=(9, 15), bot="rules", shard_size=5, **options)
    data, bot = load(tmp_path), bots.make(name, "rules")
    assert np.array_equal(load(tmp_path / "few")["history"], data["history"][:5])
    assert set(np.count_nonzero(data["history"], axis=1)) >= set(range(9, 16))
    for row, history in enumerate(data["history"]):
        state = game.State(data["dealt"][row], 0)
        for card in history[history > 0]:
            assert bot.choose(state.view(state.turn)) == Card(card)
            state.play(card)
        assert [hand.bits for hand in state.hands] == data["hands"][row].tolist()
        assert (state.turn, state.legal().bits) == (data["turn"][row], data["legal"][row])
        assert game.solve(state).value == data["value"][row]


def test_no_illegal_card_is_the_best_in_the_flat_table(tmp_path):
    make(tmp_path, 30, objective="penalty", played=(16, 24), all_moves=True)
    data, table = load(tmp_path), load_table(tmp_path)
    assert (data["value"] < 0).any()
    assert {column.shape for column in table.values()} == {(30,)}
    assert table["hands_2"].tolist() == data["hands"][:, 2].tolist()
    cards = [name.removeprefix("move_") for name in table if name.startswith("move_")]
    values = np.column_stack([table[f"move_{card}"] for card in cards])
    assert Hand(cards) == kozel.Rules().deck
    assert np.array_equal(values.max(1), table["value"])
    for row, legal in zip(values, data["legal"], strict=True):
        assert Hand(np.array(cards)[row > -np.inf].tolist()).bits == legal


@pytest.mark.parametrize(
    ("version", "options"), [(1, {"cards": 4}), (2, {"cards": 4, "played": (1, 5)})]
)
def test_the_samples_still_read_and_are_still_what_is_written(tmp_path, version, options):
    make(tmp_path, 3, "duel", all_moves=True, **options)
    sample, fresh = load(SAMPLES / f"dataset-v{version}"), load(tmp_path)
    del sample["best"], fresh["best"]  # any of equal cards will do
    np.testing.assert_equal(sample, fresh)
    manifest = tmp_path / "dataset.json"
    assert json.loads(manifest.read_text())["made_by"] == [__version__]
    manifest.write_text(manifest.read_text().replace('"version": 2', '"version": 3'))
    with pytest.raises(TrickbitError, match="format version 3"):
        load(tmp_path)


def test_a_dataset_of_format_1_grows_and_names_both_its_makers(tmp_path, monkeypatch):
    folder = shutil.copytree(SAMPLES / "dataset-v1", tmp_path / "old")
    monkeypatch.setattr(module, "__version__", "9.0")
    for n, makers in [(3, ["0.1.0"]), (6, ["0.1.0", "9.0"])]:
        make(folder, n, "duel", cards=4, all_moves=True)
        assert json.loads((folder / "dataset.json").read_text())["made_by"] == makers
        assert len(load_table(folder)["move_RJ"]) == n
