import json
import subprocess
import sys

import pytest

from trickbit.arena import _run, arena
from trickbit.dataset import load

ARENA = "arena", "kozel", "rules", "random", "-j1", "-n", "6"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path / "nothing")  # so that sys.path is put back


def test_arena_prints_what_the_function_returns(cli):
    results = arena("kozel", ["rules", "random"], 6, workers=1)
    assert cli(*ARENA, "--json").json == results.to_json()
    assert f"{results.pairings[0].wins}-{results.pairings[0].losses}" in cli(*ARENA).out


def test_arena_finds_a_bot_in_the_working_folder(cli, tmp_path):
    (tmp_path / "my_own.py").write_text("class Bot:\n    def choose(self, view): return 1 / 0\n")
    out = cli("arena", "duel", "my_own:Bot", "random", "-j1", "-n1").out
    assert "Bot forfeited 2 of its games" in out
    assert "ZeroDivisionError" in out


NOISY = """
import atexit, os, sys
print("imported")
atexit.register(print, "leaving")
os.chdir("..")
class Bot:
    def choose(self, view):
        os.write(1, b"thinking")
        sys.stdout.close()
        return view.legal()[0]
"""


@pytest.mark.slow
def test_a_bot_disturbs_neither_the_output_nor_its_files(tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY)
    words = "arena kozel noisy:Bot random -n2 -j1 --unit deal --json -o r.json"
    run = subprocess.run([sys.executable, "-m", "trickbit", *words.split()], capture_output=True)
    assert json.loads(run.stdout) == json.loads((tmp_path / "r.json").read_text())
    assert json.loads(run.stdout)["pairings"][0]["forfeits"] == [0, 0]
    assert b"thinking" in run.stderr


@pytest.mark.slow
@pytest.mark.parametrize("code", ["1 / 0", "raise SystemExit", "import os; os._exit(0)"])
def test_a_module_that_cannot_be_loaded_is_bad_input(cli, tmp_path, code):
    (tmp_path / "broken.py").write_text(code)
    result = cli("arena", "duel", "broken:Bot", "random", "-j1")
    assert (result.code, "cannot load the bot 'broken:Bot'" in result.err) == (2, True)


def test_arena_resumes_beside_its_output(cli, tmp_path, monkeypatch):
    play = _run.play_batch

    def interrupted(batch):
        if batch.pairs[0]:
            raise KeyboardInterrupt
        return play(batch)

    with monkeypatch.context() as patch:
        patch.setattr(_run, "play_batch", interrupted)
        first = cli(*ARENA, "-o", "r.json")
    assert (first.code, "same command to resume" in first.err) == (130, True)
    assert "1 of 6 pairs are done" in cli(*ARENA, "-o", "r.json").err
    assert json.loads((tmp_path / "r.json").read_text()) == cli(*ARENA, "--json").json
    assert [path.name for path in tmp_path.iterdir()] == ["r.json"]


@pytest.mark.parametrize(
    "words",
    [("-o", "r.txt"), ("-o", "no/r.csv"), ("-o", "r.csv", "--journal", "r.csv"), ("serch",)],
)
def test_arena_refuses_before_it_plays(cli, tmp_path, words):
    assert cli(*ARENA, *words).code == 2
    assert not any(tmp_path.iterdir())


def test_dataset(cli):
    words = "dataset", "duel", "-n", "5", "--shard-size", "2", "--cards", "4", "-j1", "-o", "d"
    assert cli(*words).out == "d holds 5 solved deals in 3 shards.\n"
    assert len(cli(*words, "--json").json["shards"]) == 3
    assert load("d")["hands"].shape == (5, 2)
    assert cli(*words, "--seed", "1").code == 2
    assert cli(*words[:-1], "mid", "--played", "2-5", "--bot", "rules").code == 0
    assert load("mid")["history"].shape == (5, 5)
    assert "as in 8-24" in cli(*words, "--played", "some").err
