import csv
import dataclasses
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import entrants
import numpy as np
import pytest

from trickbit import TrickbitError, __version__, bots, duel, kozel
from trickbit.arena import Entrant, Results, _run, arena
from trickbit.arena._results import margin_text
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
        paid = match.payout * (1 if match.winner == own else -1) if game == "duel" else None
        assert result.payout == paid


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
        ({}, text.replace('"version": 2', '"version": 3'), "format version 3"),
        ({}, "my notes", "not an arena's journal"),
    ]:
        journal.write_text(content)
        with pytest.raises(TrickbitError, match=message):
            run(journal=journal, **options)
        assert journal.read_text() == content


@pytest.mark.parametrize("version", [1, 2])
def test_the_samples_still_read(tmp_path, version):
    journal = shutil.copy(SAMPLES / f"arena-journal-v{version}.jsonl", tmp_path)
    done = []
    bots = ["entrants:Lowest", "random"]
    # A bot's fingerprint holds its bytecode, which differs between versions of Python.
    bots = bots if version == 1 else ["rules", "random"]
    results = run("duel", bots, 2, journal=journal, progress=lambda n, total: done.append(n))
    assert (done, results.made_by) == ([2], ("0.1.0",))
    assert results == run("duel", bots, 2)
    loaded = Results.load(SAMPLES / f"arena-v{version}.json")
    assert (loaded.settings, loaded.pairings) == (results.settings, results.pairings)
    assert loaded.made_by == ("0.1.0",)
    results.save(tmp_path / "r.csv")
    old, new = (
        p.read_text().splitlines() for p in (SAMPLES / f"arena-v{version}.csv", tmp_path / "r.csv")
    )
    assert all(row.startswith(start) for start, row in zip(old, new, strict=True))


def test_results_load_back(tmp_path):
    results = run("duel", ["rules", "random", "entrants:Raises"], 2)
    results.save(path := tmp_path / "r.json")
    loaded, text = Results.load(path), path.read_text()
    assert (loaded, loaded.to_json(), str(loaded)) == (results, results.to_json(), str(results))
    assert loaded.made_by == (__version__,)
    assert loaded.pairings[0].payout == sum(game.payout for game in results.games[:4]) / 4
    for content, message in [
        (text[:-9], "not valid JSON"),
        ("9" * 5000, "not valid JSON"),
        ("[]", "not an arena's results"),
        (text.replace('"version": 2', '"version": 3'), "format version 3"),
        (text.replace('"version": 2', '"version": 2.0'), "must be an integer, not 2.0"),
        (text.replace('"b": "', '"b": "x'), r"games\[0\]: 'x.*' is not among the entrants"),
        (text.replace('"side": 1', '"side": 0'), r"games\[1\]: the games do not come in pairs"),
        (text.replace('"score": 1.0', '"score": 2'), "its score must be"),
        (text.replace('"pair": 1', '"pair": "1"'), "pair must be an integer"),
        (text.replace('"unit"', '"units"'), "'unit' is missing"),
    ]:
        path.write_text(content)
        with pytest.raises(TrickbitError, match=rf"r\.json: .*{message}"):
            Results.load(path)


def test_a_small_margin_shows():
    results = run(pairs=5, unit="deal")
    pairing = dataclasses.replace(results.pairings[0], margin=0.0104, margin_error=0.0042)
    assert margin_text(pairing) == "+0.0104 ± 0.0042"
    assert margin_text(dataclasses.replace(pairing, margin_error=2.5)) == "+0.01 ± 2.50"


def indexed(index):
    return lambda: entrants.Indexed(index)


def defined(index):
    """A class as a notebook's cell makes it, each time under the same name."""
    exec(
        f"class Bot:\n def choose(self, view): return view.legal()[{index}]",
        names := {"__name__": "cell"},
    )
    return names["Bot"]


def with_helper(index):
    """The factory and the class stay the same, and only a function that they call changes."""
    source = f"""
def place(): return {index}
class Bot:
    def choose(self, view): return [view.legal()[place()] for _ in "1"][0]
def make(): return Bot()
"""
    exec(source, names := {"__name__": "notebook"})
    return names["make"]


class Maker:
    def __init__(self, index):
        self.index = index

    def __call__(self):
        return entrants.Indexed(self.index)


@pytest.mark.parametrize(
    "entry",
    [
        lambda index: partial(bots.make, name=["rules", "random"][index]),
        lambda index: partial(entrants.Indexed, index),
        lambda index: Entrant(entrants.Indexed, label="x", options={"index": index}),
        lambda index: Entrant("rules", label="x", partner=indexed(index)),
        lambda index: Maker(index).__call__,
        indexed,
        defined,
        with_helper,
        Maker,
    ],
)
def test_a_journal_tells_apart_bots_of_one_name(tmp_path, entry, monkeypatch):
    options = {"pairs": 1, "unit": "deal", "journal": tmp_path / "journal"}
    first = run(bots=[entry(0), "rules"], **options)
    monkeypatch.setattr(_run, "play_batch", None)
    assert run(bots=[entry(0), "rules"], **options) == first
    with pytest.raises(TrickbitError, match="another run"):
        run(bots=[entry(-1), "rules"], **options)


def test_a_journal_notices_a_new_checkpoint_and_trusts_no_bare_name(tmp_path):
    (checkpoint := tmp_path / "weights").write_text("0")
    entries, journal = [f"entrants:Indexed,checkpoint={checkpoint}", "rules"], tmp_path / "journal"
    assert run(bots=entries, journal=journal) == run(bots=entries, journal=journal)
    checkpoint.write_text("-1")
    with pytest.raises(TrickbitError, match="the files that it had"):
        run(bots=entries, journal=journal)
    old = shutil.copy(SAMPLES / "arena-journal-v1.jsonl", tmp_path)
    run("duel", [entrants.Lowest, "random"], 2, journal=old)
    with pytest.raises(TrickbitError, match="another run"):
        run("duel", [partial(entrants.Lowest), "random"], 2, journal=old)


def test_a_budget_that_a_bot_refuses_leaves_no_journal_in_the_way(tmp_path):
    with pytest.raises(TrickbitError, match="think_ms"):
        run(bots=["search,think_ms=1e9", "rules"], journal=tmp_path / "journal")
    assert not list(tmp_path.iterdir())


def outcomes(results):
    return [(game.score, game.margin, game.moves) for game in results.games]


def test_a_bot_has_options_of_its_own():
    results = run(bots=["entrants:Indexed,index=-1", "rules"])
    assert results.pairings[0].a == "Indexed,index=-1"
    assert (
        outcomes(results)
        == outcomes(run(bots=[indexed(-1), "rules"]))
        != outcomes(run(bots=[indexed(0), "rules"]))
    )


@games
def test_a_bot_that_takes_many_views_plays_the_same_games(game):
    sizes, made = [], []

    class Counted(entrants.Many):
        def __init__(self):
            made.append(self)

        def choose_many(self, views):
            sizes.append(len(views))
            return super().choose_many(views)

    wanted = outcomes(run(game, [entrants.Lowest, "random"], 12, unit="deal"))
    assert outcomes(run(game, [Counted, "random"], 12, unit="deal")) == wanted
    assert (max(sizes), len(made)) == (24, 1)
    both = run(game, [Counted, entrants.Many], 2)
    assert outcomes(both) == outcomes(run(game, [entrants.Lowest] * 2, 2))


def test_too_few_answers_forfeit_every_game_that_was_asked_about():
    class Short:
        def choose_many(self, views):
            return [view.legal()[0] for view in views[1:]]

    results = run(bots=[Short, "rules"])
    assert results.pairings[0].forfeits == (8, 0)
    assert "must have 8 items" in results.games[0].forfeit


def test_a_shared_bot_is_built_once_for_a_run():
    made = []

    def factory():
        made.append(1)
        return entrants.Lowest()

    for runs in (1, 2):
        results = run(bots=[Entrant(factory, shared=True), "rules", "random"], unit="deal")
        assert (len(made), results.pairings[0].forfeits) == (runs, (0, 0))


def test_a_partner_takes_each_seat_in_turn():
    seats = {"own": [], "partner": []}

    def spy(name):
        class Spy(entrants.Lowest):
            def choose(self, view):
                if len(view.history) < 4:
                    seats[name].append(view.seat)
                return super().choose(view)

        return Spy

    results = run(
        bots=[Entrant(spy("own"), partner=spy("partner")), entrants.Lowest], pairs=2, unit="deal"
    )
    assert results.pairings[0].a == "Spy with Spy"
    assert seats == {"own": [0, 1, 2, 3], "partner": [2, 3, 0, 1]}
    assert run(bots=["rules,partner=rules", "rules"]).pairings[0].margin == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "workers", "cause"),
    [
        ("sleeps", 1, "no answer within 0.3 s"),
        ("loops", 1, "no answer within 0.3 s"),
        ("interrupts", 1, "raised KeyboardInterrupt"),
        ("raises_nonsense", 1, "raised Mute"),
        ("holds_the_gil", 2, "no answer within 0.3 s"),
        ("crashes", 2, "ended its process"),
    ],
)
def test_a_bot_that_lapses_loses_those_games_alone(fault, workers, cause):
    options = {"pairs": 3, "unit": "deal", "move_limit": 0.3 if "answer" in cause else None}
    results = run(bots=["rules", f"entrants:Lapses,fault={fault}"], workers=workers, **options)
    sound = run(bots=["rules", entrants.Lowest], **options)
    assert 0 < results.pairings[0].forfeits[1] < 3
    for game, wanted in zip(results.games, sound.games, strict=True):
        if game.forfeit:
            assert (game.score, game.side, cause in game.forfeit) == (1, 1, True)
        else:
            assert (game.score, game.margin) == (wanted.score, wanted.margin)


@pytest.mark.parametrize("limit", [None, float("inf")])
def test_a_bots_changes_to_the_process_are_undone(tmp_path, monkeypatch, limit):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "elsewhere").mkdir()
    before = os.getcwd(), sys.stdout, sys.getrecursionlimit()
    meddler = Entrant(entrants.Meddles, options={"folder": tmp_path / "elsewhere"})
    results = run(bots=[meddler, "rules"], journal="journal", unit="deal", move_limit=limit)
    assert results.pairings[0].forfeits == (0, 0)
    assert (os.getcwd(), sys.stdout, sys.getrecursionlimit()) == before
    assert len(Path("journal").read_text().splitlines()) == 5


@pytest.mark.parametrize("label", ["a;=2+2;b", 'a;"+1', "a; @x", "a,-1", "a|＝1", ' "=1'])
def test_no_separator_makes_a_formula_of_a_label(tmp_path, label):
    run(bots=[Entrant("rules", label=label), "rules"], pairs=1).save(path := tmp_path / "r.csv")
    for separator in ",;|\t":
        rows = csv.reader(path.read_text("utf-8").splitlines(), delimiter=separator)
        cells = [cell.strip(' "') for row in rows for cell in row]
        assert not [c for c in cells if c.startswith(tuple("=+-@＝")) and not c[1:].isdigit()]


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
def test_a_worker_that_cannot_start_is_reported(monkeypatch):
    typed = type("Typed", (entrants.Lowest,), {"__module__": "entrants"})
    monkeypatch.setattr(entrants, "Typed", typed, raising=False)  # no other process has it
    with pytest.raises(ChildProcessError, match="worker process died"):
        run(bots=[typed, "random"], workers=2)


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
        (
            {"bots": ["rules", "entrants:Indexed,indx=1"]},
            TrickbitError,
            "nearest valid key is 'index'",
        ),
        ({"bots": ["rules", "entrants:Indexed,seed=1"]}, TrickbitError, "gives a bot its seed"),
        ({"bots": ["rules", "search,name=rules"]}, TrickbitError, "unknown key"),
        ({"bots": ["rules", "search,count=1,count=2"]}, TrickbitError, "once"),
        ({"bots": ["rules", "rules,partner=clever"]}, TrickbitError, "no bot 'clever'"),
        ({"bots": ["rules", "rules,partner=random"], "game": "duel"}, TrickbitError, "no partner"),
        ({"move_limit": 0}, TrickbitError, "move_limit"),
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
