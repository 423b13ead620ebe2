"""The playout of examples/native, written against the public .pxd, beside the built-in one."""

import importlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harness import on_path
from trickbit import kozel

GAMES = 20_000
STATE = kozel.State(kozel.batch.deal(1, seed=1)[0], rules=kozel.Rules(catch_penalty=0))

pytestmark = pytest.mark.benchmark(group="scalar playouts, 20,000")


def test_users_cython(benchmark, tmp_path, monkeypatch):
    pytest.importorskip("Cython")
    folder = shutil.copytree(Path(__file__).parents[1] / "examples/native", tmp_path / "native")
    subprocess.run([sys.executable, "setup.py", "build_ext", "--inplace"], cwd=folder, check=True)
    monkeypatch.syspath_prepend(folder)
    benchmark(importlib.import_module("playouts").mean_points, STATE, GAMES)


def test_built_in(benchmark):
    with on_path("scalar"):
        benchmark(kozel.batch.playouts, STATE, GAMES, seed=1)
