"""Builds and runs each C++ test program under the address and undefined-behaviour sanitizers."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import trickbit

COMPILER = shlex.split(os.environ.get("CXX", "c++"))
FLAGS = ["-std=c++20", "-O1", "-Wall", "-Wextra", "-Werror", "-Wno-psabi", "-pthread"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
PROGRAMS = sorted(Path(__file__).with_name("cpp").glob("test_*.cpp"))


@pytest.mark.compiles
@pytest.mark.skipif(sys.platform == "win32" or not shutil.which(COMPILER[0]), reason="no compiler")
@pytest.mark.parametrize("source", PROGRAMS, ids=lambda source: source.stem)
def test_program(source, tmp_path):
    program = tmp_path / source.stem
    include = f"-I{trickbit.get_include()}"
    subprocess.run([*COMPILER, *FLAGS, *SANITIZERS, include, source, "-o", program], check=True)
    assert subprocess.run([program], timeout=600).returncode == 0
