"""The counting in examples/fairness.py, on matches whose answers are known."""

import runpy
import shutil
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

ROOT = Path(__file__).parents[1]
fairness = SimpleNamespace(**runpy.run_path(str(ROOT / "examples" / "fairness.py")))


def test_the_cards_part_is_the_variance_that_a_pair_shares():
    rng = np.random.default_rng(1)
    cards, play = rng.normal(0, 3, (20_000, 1)), rng.normal(0, 4, (20_000, 2))
    assert fairness.cards_part(cards + play) == pytest.approx(9 / 25, abs=0.02)
    assert fairness.cards_swing(cards + play) == pytest.approx(3, abs=0.1)
    skill = np.array([5, -5])
    assert fairness.cards_part(cards + play + skill) == pytest.approx(9 / 50, abs=0.02)


def test_a_partie_is_read_from_its_totals():
    totals = [[10, 20], [110, 25], [120, 45], [150, 55], [220, 60], [230, 80]]
    partie = fairness.Story(totals, 0, 410, [None, 0, None, None, 0, None], rubicon=True)
    assert (partie.leader(1), partie.leader(), partie.leader(6)) == (1, 0, None)
    assert (partie.first_to_pique(), partie.buried(), partie.paid_to(1)) == (0, 1, -410)
    assert partie.margin_after_pique(0) == (150 - 85) / 4


@pytest.mark.parametrize(
    ("piques", "buried"),
    [([1, None, 1, 0, 0, 0], 0), ([0, 1, 0, 0, None, None], None), ([0, *[None] * 5], None)],
)
def test_a_burial_is_judged_without_looking_ahead(piques, buried):
    assert fairness.Story([[0, 0]] * 6, None, 0, piques).buried() == buried


def test_a_buried_player_who_wins_by_a_rubicon_is_not_rubiconed():
    totals = [[0, 40], [0, 80], [90, 85], [120, 85], [150, 90], [160, 95]]
    partie = fairness.Story(totals, 0, 355, [1, 1, 0, None, None, None], rubicon=True)
    column = fairness.measure_matches([[partie, partie]])
    keys = "buried_wins", "buried_rubicon", "buried_pays", "leader_wins", "leader_later"
    assert [column[key].value for key in keys] == [1, 0, -355, 0, -145]


def test_a_share_counts_a_pair_as_one_trial():
    found = fairness.share([[True, True]] * 5 + [[False, False]] * 5 + [[]])
    assert found[:3] == pytest.approx((0.5, 0.2366, 0.7634), abs=1e-4)  # Wilson's for 5 of 10


def test_a_journal_resumes_after_a_line_that_was_cut_short(tmp_path):
    path = tmp_path / "journal"
    path.write_text('"kept"\n"cut')
    assert fairness.journalled(path, str, 3) == ["kept", "1", "2"]
    assert fairness.journalled(path, None, 3) == ["kept", "1", "2"]


@pytest.mark.slow
def test_every_table_and_plot_of_both_pages_is_written(tmp_path):
    pytest.importorskip("matplotlib")
    (tmp_path / "ru").mkdir()
    for name in fairness.LANGUAGES:
        shutil.copy(ROOT / "docs" / name, tmp_path / name)
    figures = {
        (game, equal): fairness.measure(game, equal, fairness.QUICK[game], tmp_path)
        for game, equal in fairness.COLUMNS
    }
    fairness.write(figures, tmp_path)
    for name, language in fairness.LANGUAGES.items():
        text = (tmp_path / name).read_text("utf-8")
        assert all(
            fairness.table(rows, figures, language) in text for rows in fairness.TABLES.values()
        )
        assert fairness.PLOTS["leader"][language] in (tmp_path / name).with_suffix(
            ".svg"
        ).read_text("utf-8")
