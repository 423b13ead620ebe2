import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import entrants
import numpy as np
import pytest

from trickbit import TrickbitError, duel, kozel
from trickbit.arena import Entrant, _run, arena
from trickbit.arena._statistics import mean_error, share_interval

SAMPLES = Path(__file__).parents[1] / "samples"
games = pytest.mark.parametrize("game", ["kozel", "duel"])


def run(game="kozel", bots=("rules", "random"), pairs=4, **options):
    return arena(game, bots, pairs, **{"workers": 1} | options)


@games
def test_the_games_are_those_of_the_seeded_matches(game):
    for result in run(game, [entrants.Lowest, "entrants:Lowest"]).games:
        match = {"kozel": kozel, "duel": duel}[game].Match(seed=result.seed)
        while not match.is_over:
            match.play(match.legal_actions()[0])
        own, other = result.side, 1 - result.side
        if game == "kozel":
            margin = match.penalties[other] - match.penalties[own]
        else:
            margin = match.points[own] - match.points[other]
        assert (result.score, result.margin) == (match.winner == own, margin)


@games
@pytest.mark.parametrize("unit", ["match", "deal"])
def test_duplicate_deals_cancel_luck_exactly(game, unit):
    results = run(game, ["random", "random"], 8, unit=unit)
    (pairing,) = results.pairings
    assert (pairing.b, pairing.share, pairing.margin) == ("random (2)", 0.5, 0)
    assert len({game.margin for game in results.games}) > 2
    assert pairing.low < 0.5 < pairing.high


def test_each_seat_has_its_own_bot_and_budget():
    made = []

    class Spy:
        def __init__(self, game, seed, count, think_ms=7):
            made.append((game, count, think_ms, seats := set()))
            self.seats = seats

        def choose(self, view):
            self.seats.add(view.seat)
            assert view.number == 2
            return view.legal()[0]

    results = run("kozel", [Spy, Entrant(Spy, think_ms=3)], 1, count=9, unit="deal")
    assert results.pairings[0].forfeits == (0, 0)
    assert sorted((m[2], *m[3]) for m in made) == [(t, seat) for t in (3, 7) for seat in range(4)]
    assert {m[:3] for m in made} == {("kozel", 9, 7), ("kozel", None, 3)}


def test_a_round_robin_with_choices_that_are_not_cards():
    rules = kozel.Rules().replace(trump="leader", redeal_on_request=True)
    pairings = run(rules, ["rules", "random", "search,count=200,label=s"], 2).pairings
    assert [(p.a, p.b, p.games, p.forfeits) for p in pairings] == [
        ("rules", "random", 4, (0, 0)),
        ("rules", "s", 4, (0, 0)),
        ("random", "s", 4, (0, 0)),
    ]


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("Raises", r"raised RuntimeError('=1+1\n\x1b[2J')"),
        ("Exits", "raised SystemExit(3)"),
        ("Revokes", "Legal:"),
        ("Silent", "chose None"),
    ],
)
def test_a_faulty_bot_forfeits_with_the_cause(bot, cause):
    results = run(bots=["random", f"entrants:{bot}"])
    (pairing,) = results.pairings
    assert (pairing.wins, pairing.forfeits, pairing.margin) == (8, (0, 8), None)
    assert all(cause in game.forfeit for game in results.games)
    assert f"{bot} forfeited 8 of its games" in str(results)


@pytest.mark.slow
@games
def test_results_do_not_depend_on_the_executor(game):
    bots, options = ["search", "random"], {"count": 300, "unit": "deal", "seed": np.uint8(3)}
    alone = run(game, bots, **options)
    with ThreadPoolExecutor(3) as threads:
        assert run(game, bots, executor=threads, **options) == alone
    assert run(game, bots, workers=2, **options).to_json() == alone.to_json()
    assert run(game, bots, **options | {"seed": 4}).games != alone.games


def test_an_interrupted_run_resumes_without_loss_or_repeats(tmp_path, monkeypatch):
    journal, played, play = tmp_path / "journal", [], _run.play_batch
    whole = run(pairs=30)
    monkeypatch.setattr(_run, "play_batch", lambda batch: played.extend(batch.pairs) or play(batch))

    def interrupt(done, total):
        if done > 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(pairs=25, journal=journal, progress=interrupt)
    assert 3 < len(played) < 25
    assert run(pairs=30, journal=journal) == whole
    assert played == list(range(30))
    assert run(pairs=10, journal=journal).games == whole.games[:20]


@pytest.mark.parametrize("lost", [1, 2, 100])
def test_a_journal_cut_in_mid_line_resumes(tmp_path, lost):
    whole = run(journal=(journal := tmp_path / "journal"))
    journal.write_bytes(journal.read_bytes()[:-lost])
    assert run(pairs=6, journal=journal).games[:8] == whole.games
    assert run(pairs=6, journal=journal) == run(pairs=6)
    assert len(journal.read_bytes().splitlines()) == 7


def test_a_foreign_or_damaged_journal_is_refused_and_left_alone(tmp_path):
    run(journal=(journal := tmp_path / "journal"))
    text = journal.read_text()
    for options, content, message in [
        ({"seed": 1}, text, "its seed is 0, not 1"),
        ({"game": kozel.Rules().replace(target=6)}, text, "its target is 12, not 6"),
        ({"count": 5}, text, "its count is None, not 5"),
        ({}, text.replace('"pair": 1', '"pair": 2'), "line 3 is damaged"),
        ({}, text.replace('"version": 1', '"version": 2'), "format version 2"),
        ({}, "my notes", "not an arena's journal"),
    ]:
        journal.write_text(content)
        with pytest.raises(TrickbitError, match=message):
            run(journal=journal, **options)
        assert journal.read_text() == content


def test_the_samples_still_read_and_write(tmp_path):
    journal = shutil.copy(SAMPLES / "arena-journal-v1.jsonl", tmp_path)
    done = []
    bots = ["entrants:Lowest", "random"]
    results = run("duel", bots, 2, journal=journal, progress=lambda n, total: done.append(n))
    assert done == [2]
    for name in ("arena-v1.json", "arena-v1.csv"):
        results.save(tmp_path / name)
        assert (tmp_path / name).read_text() == (SAMPLES / name).read_text()


def test_labels_stay_text_in_files_and_plots(tmp_path):
    results = run(bots=[Entrant("rules", label='=A1,"Ия" $\\x$'), "entrants:Raises"])
    results.save(tmp_path / "r.csv"), results.save(tmp_path / "r.json")
    rows = list(csv.DictReader((tmp_path / "r.csv").read_text("utf-8").splitlines()))
    assert [row["a"] for row in rows] == ['\'=A1,"Ия" $\\x$'] * 8
    assert json.loads((tmp_path / "r.json").read_text()) == results.to_json()
    pytest.importorskip("matplotlib")
    axes = results.plot(tmp_path / "r.png").axes[0]
    assert list(axes.lines[1].get_xdata()) == [results.pairings[0].low, 1]
    assert (tmp_path / "r.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "chances", [(0.5, 0, 0.5), (0.05, 0.9, 0.05), (0, 0.06, 0.94), (0.1, 0.4, 0.5)]
)
@pytest.mark.parametrize("pairs", [10, 100])
def test_the_share_interval_covers(chances, pairs, rng):
    truth = chances[1] / 2 + chances[2]
    intervals = [share_interval(rng.choices([0, 0.5, 1], chances, k=pairs)) for _ in range(1000)]
    assert sum(low <= truth <= high for low, high in intervals) >= 925


def test_intervals_have_their_textbook_values():
    assert share_interval([1] * 8 + [0] * 2) == pytest.approx((0.4794, 0.9541), abs=1e-4)
    assert mean_error([1, 2, 3, 4, 5]) == pytest.approx(2.776 * 0.5**0.5, rel=0.003)
    assert mean_error([0, 2] * 15) == pytest.approx(2.045 / 29**0.5, rel=0.001)
    assert mean_error([1, 2, 3, 4]) is None


@pytest.mark.slow
def test_a_dead_worker_is_reported():
    with pytest.raises(ChildProcessError, match="worker process died"):
        run(bots=["entrants:Crashes", "random"], workers=2)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_workers_end_with_the_command(tmp_path, name):
    shutil.copy(entrants.__file__, tmp_path)
    words = [sys.executable, "-m", "trickbit", "arena", "duel", "entrants:Sleeps", "random", "-j2"]
    with subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.PIPE) as child:
        while not any(tmp_path.glob("*.asleep")) and child.poll() is None:
            time.sleep(0.05)
        child.send_signal(getattr(signal, name))
        child.communicate(timeout=30)  # the pipe closes only when the sleepers have gone too
    assert child.returncode == {"SIGINT": 130, "SIGKILL": -9}[name]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"bots": ["rules"]}, TrickbitError, "from 2"),
        ({"bots": "rules random"}, TypeError, "sequence"),
        ({"bots": ["rules", entrants.Lowest()]}, TypeError, "name or factory"),
        ({"bots": ["rules", "serch"]}, TrickbitError, "search"),
        ({"bots": ["rules", "nowhere:Bot"]}, TrickbitError, "cannot load"),
        ({"bots": ["rules", "entrants:os"]}, TrickbitError, "a class or a function"),
        ({"bots": ["rules", "search,cuont=1"]}, TrickbitError, "count"),
        ({"bots": ["rules", "search,count=many"]}, TrickbitError, "cannot be 'many'"),
        ({"bots": ["rules", "search,think_ms=inf"]}, TrickbitError, "finite"),
        ({"bots": ["rules", lambda: None], "workers": 2}, TrickbitError, "workers=1"),
        ({"pairs": 0}, TrickbitError, "pairs"),
        ({"pairs": 10**9}, TrickbitError, "pairs"),
        ({"unit": "trick"}, TrickbitError, "unit"),
        ({"count": 0}, TrickbitError, "count"),
        ({"executor": 4}, TypeError, "executor"),
    ],
)
def test_bad_input(options, error, message):
    with pytest.raises(error, match=message):
        run(**options)
