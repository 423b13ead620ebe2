"""Builds the C++ baselines, and switches the vector path."""

import ctypes
import os
import platform
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np

import trickbit
from trickbit._core import job

BASELINES = Path(__file__).with_name("baselines")


@cache
def library(name: str) -> ctypes.CDLL:
    """A file of baselines/, compiled. On x86-64 the compiler may use AVX2 and BMI2."""
    flags = ["-std=c++20", "-O2", "-DNDEBUG", "-shared", "-fPIC", f"-I{trickbit.get_include()}"]
    flags += ["-march=x86-64-v3"] * (platform.machine() == "x86_64")
    compiler = shlex.split(os.environ.get("CXX", "c++"))
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder, "baselines.so")
        subprocess.run([*compiler, *flags, BASELINES / name, "-o", built], check=True)
        return ctypes.CDLL(str(built))


def call(file: str, function: str, *arguments: np.ndarray | int) -> int:
    """Calls a baseline with contiguous arrays as pointers and integers as `size_t`."""
    converted = [
        a.ctypes.data_as(ctypes.c_void_p) if isinstance(a, np.ndarray) else ctypes.c_size_t(a)
        for a in arguments
    ]
    return getattr(library(file), function)(*converted)


@contextmanager
def on_path(name: str) -> Iterator[None]:
    before = trickbit.simd()
    job.cap_path(name)
    try:
        yield
    finally:
        job.cap_path(before)
