"""Every script in examples/ runs. One that knows `--quick` is given it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import trickbit

SCRIPTS = sorted(Path(__file__).parents[1].glob("examples/*.py"))
OPTIONAL = {
    "dask",
    "distributed",
    "gymnasium",
    "matplotlib",
    "numba",
    "open_spiel",
    "pettingzoo",
    "pyspiel",
}


@pytest.mark.slow
@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.name)
def test_example_runs(script, tmp_path):
    quick = ["--quick"] if "--quick" in script.read_text(encoding="utf-8") else []
    package = {"PYTHONPATH": str(Path(trickbit.__file__).parents[1]), "PYTHONUTF8": "1"}
    run = subprocess.run(
        [sys.executable, script, *quick],
        cwd=tmp_path,
        env=os.environ | package,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    missing = re.search(r"No module named '(\w+)", run.stderr)
    if run.returncode and missing and missing[1] in OPTIONAL:
        pytest.skip(f"needs {missing[1]}")
    assert run.returncode == 0, run.stderr
    assert run.stdout.strip()
