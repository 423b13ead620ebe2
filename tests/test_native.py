"""Compiles and runs examples/native against the installed package."""

import importlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import trickbit
from trickbit import duel, envs, kozel

EXAMPLES = Path(__file__).parents[1] / "examples" / "native"

PROBES = """
from trickbit.native cimport DuelState, duel_state

from trickbit cimport native

def observed(state, card, int seat):
    cdef uint8_t[19 * 64] planes
    cdef native.KozelDeal kozel
    cdef native.KozelView view
    cdef native.DuelDeal duel
    if state.game == "duel":
        duel = native.duel_deal(state)
        duel.play(int(card))
        native.duel_observe(&duel, seat, planes)
        return planes[: 8 * 64]
    kozel = native.kozel_deal(state)
    kozel.play(int(card))
    view = kozel.view(seat)
    native.kozel_observe(&view, planes)
    return planes[: 19 * 64]

cdef uint8_t kozel_lowest(const KozelState& now, void* unused) noexcept nogil:
    return native.lowest(now.legal())

cdef uint8_t duel_lowest(const DuelState& now, void* unused) noexcept nogil:
    return native.lowest(now.legal())

def played_low(state):
    cdef KozelState kozel
    cdef DuelState duel
    if state.game == "duel":
        duel = duel_state(state)
        play_out(duel, duel_lowest, NULL)
        return duel.points[0], duel.points[1]
    kozel = kozel_state(state)
    play_out(kozel, kozel_lowest, NULL)
    return kozel.points[0], kozel.points[1]

def kozel_facts(state):
    cdef KozelState now = kozel_state(state)
    return now.legal(), now.turn, now.is_over(), (now.points[0], now.points[1])

def duel_facts(state):
    cdef DuelState now = duel_state(state)
    return now.legal(), now.turn, now.is_over(), (now.points[0], now.points[1])
"""

pytestmark = [
    pytest.mark.compiles,
    pytest.mark.skipif(sys.platform == "win32" or not shutil.which("c++"), reason="no compiler"),
]


def played_low(state):
    while not state.is_over:
        state.play(min(state.legal()))
    return state.points


def test_cython(tmp_path, monkeypatch, rng):
    pytest.importorskip("Cython")
    pytest.importorskip("setuptools")
    folder = shutil.copytree(EXAMPLES, tmp_path / "native")
    with open(folder / "playouts.pyx", "a") as source:
        source.write(PROBES)
    subprocess.run([sys.executable, "setup.py", "build_ext", "--inplace"], cwd=folder, check=True)
    monkeypatch.syspath_prepend(folder)
    module = importlib.import_module("playouts")

    rules = kozel.Rules.preset("tula").replace(catch_penalty=0)
    hands = kozel.batch.deal(1, seed=1, trump="D", rules=rules)[0]
    states = {
        module.kozel_facts: kozel.State(hands, 2, "D", rules, barred_teams=[1]),
        module.duel_facts: duel.State(duel.batch.deal(1, seed=1)[0]),
    }
    start = states[module.kozel_facts]
    wanted = kozel.batch.playouts(start, 100_000, seed=1).mean()
    assert module.mean_points(start, 100_000) == pytest.approx(wanted, abs=0.5)
    for facts, state in states.items():
        while not state.is_over:
            card = rng.choice(list(state.legal()))
            planes = module.observed(state, card, 1)
            assert module.played_low(state) == played_low(state.copy())
            state.play(card)
            assert planes == envs.observe(state.view(1)).tobytes()
            assert facts(state) == (state.legal().bits, state.turn, state.is_over, state.points)
        with pytest.raises(TypeError, match="expected a"):
            facts(state.view(0))

    # Some of these end in a catch.
    for hands in kozel.batch.deal(300, seed=2):
        first = max(kozel.State(hands).hands[0])
        for state in (kozel.State(hands), kozel.State(hands, first_lead=first)):
            assert module.played_low(state) == played_low(state.copy())

    view = kozel.State(hands).view(0)
    means = kozel.batch.move_values(view, kozel.batch.sample(view, 5, seed=3)).mean(axis=0)
    found = importlib.import_module("advice").mean_values(view, 5, seed=3)
    assert found == pytest.approx(dict(zip(view.legal(), means, strict=True)))


@pytest.mark.skipif(not shutil.which("cmake"), reason="no CMake")
def test_cmake(tmp_path):
    package = f"-Dtrickbit_DIR={Path(trickbit.get_include()).parent}"
    subprocess.run(["cmake", "-S", EXAMPLES, "-B", tmp_path, package], check=True)
    subprocess.run(["cmake", "--build", tmp_path], check=True)
    printed = subprocess.check_output([tmp_path / "solve"], text=True)
    wanted = kozel.batch.solve(kozel.batch.deal(5, seed=1, trump="H"), trump="H")
    assert list(map(int, printed.split())) == wanted.tolist()
