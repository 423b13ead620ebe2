"""A user's Cython, written against the public .pxd, beside the package's own calls."""

import importlib
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from states import played_on

from harness import on_path
from trickbit import kozel, native

GAMES = 20_000
STATE = kozel.State(kozel.batch.deal(1, seed=1)[0], rules=kozel.Rules(catch_penalty=0))

MORE = """
from libc.stdint cimport int8_t, uint64_t
from trickbit cimport native

def plain_loop(state, int n):
    cdef KozelState start = kozel_state(state), game
    cdef FastRandom random = FastRandom(0, 0)
    cdef double total = 0
    for _ in range(n):
        game = start
        while not game.is_over():
            game.play(random.pick(game.legal()))
        total += game.points[0]
    return total / n

def solve_all(uint64_t[:, ::1] packed, int8_t[::1] values):
    cdef native.KozelSolver* solver = native.kozel_solver_new()
    cdef KozelState* states = <KozelState*>&packed[0, 0]
    cdef Py_ssize_t i
    for i in range(len(values)):
        values[i] = native.kozel_solve(solver, states + i, native.POINTS, native.ON_TURN)
    native.kozel_solver_free(solver)
"""


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    pytest.importorskip("Cython")
    folder = tmp_path_factory.mktemp("native")
    example = Path(__file__).parents[1] / "examples/native"
    shutil.copy(example / "setup.py", folder)
    (folder / "timed.pyx").write_text((example / "playouts.pyx").read_text() + MORE)
    subprocess.run([sys.executable, "setup.py", "build_ext", "--inplace"], cwd=folder, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        return importlib.import_module("timed")


@pytest.mark.benchmark(group="scalar playouts, 20,000")
class TestPlayouts:
    def test_cython_play_out(self, benchmark, compiled):
        benchmark(compiled.mean_points, STATE, GAMES)

    def test_cython_plain_loop(self, benchmark, compiled):
        benchmark(compiled.plain_loop, STATE, GAMES)

    def test_built_in(self, benchmark):
        with on_path("scalar"):
            benchmark(kozel.batch.playouts, STATE, GAMES, seed=1)


@pytest.mark.benchmark(group="endings of three tricks, mid-trick")
class TestEndings:
    @pytest.fixture
    def endings(self):
        states = kozel.States.deal(kozel.batch.deal(5000, seed=1))
        return played_on(states, 21, np.random.default_rng(1))

    def test_states(self, benchmark, endings):
        benchmark(kozel.batch.solve, endings)

    def test_cython(self, benchmark, compiled, endings):
        packed = np.stack([native.pack(state) for state in endings])
        values = np.empty(len(endings), np.int8)
        benchmark(compiled.solve_all, packed, values)
        assert np.array_equal(values, kozel.batch.solve(endings))
