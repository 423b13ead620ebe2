"""Builds and runs the C++ test programs."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import trickbit
from trickbit._core import job

COMPILER = shlex.split(os.environ.get("CXX", "c++"))
FLAGS = ["-std=c++20", "-O1", "-Wall", "-Wextra", "-Werror", "-Wno-psabi", "-pthread"]
# These take far longer to compile than to run.
LIGHTLY_OPTIMISED = ["test_tricks_solver"]
FOLDER = Path(__file__).with_name("cpp")
PROGRAMS = {source.stem: source for source in sorted(FOLDER.glob("test_*.cpp"))}
ON_EVERY_PATH = [name for name, source in PROGRAMS.items() if b"kAvx512" in source.read_bytes()]

pytestmark = [
    pytest.mark.compiles,
    pytest.mark.skipif(
        sys.platform == "win32" or not shutil.which(COMPILER[0]), reason="no compiler"
    ),
]


def exit_code(name, folder, *flags):
    program, include = folder / name, f"-I{trickbit.get_include()}"
    subprocess.run([*COMPILER, *FLAGS, *flags, include, PROGRAMS[name], "-o", program], check=True)
    return subprocess.run([program], timeout=600).returncode


@pytest.mark.parametrize("name", PROGRAMS)
def test_under_sanitizers(name, tmp_path):
    sanitizers = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    level = ["-Og"] if name in LIGHTLY_OPTIMISED else []
    assert exit_code(name, tmp_path, *sanitizers, *level) == 0


@pytest.mark.skipif(job.paths()[-1] != "avx2", reason="for a CPU with AVX2 but not AVX-512")
@pytest.mark.skipif(not Path("/usr/include/simde").is_dir(), reason="needs the SIMDe headers")
@pytest.mark.parametrize("name", ON_EVERY_PATH)
def test_with_emulated_avx512(name, tmp_path):
    assert exit_code(name, tmp_path, "-mavx2", "-include", FOLDER / "emulate_avx512.hpp") == 0
