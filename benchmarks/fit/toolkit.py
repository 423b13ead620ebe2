"""What the training of both games needs: a bridge to the bot's C++, and checkpoints."""

from __future__ import annotations

import ctypes
import os
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

# The checkout's headers, not the installed ones, since the weights are written for these.
INCLUDE = Path(__file__).resolve().parents[2] / "cpp" / "include"


def compiled(source: Path, folder: Path) -> ctypes.CDLL:
    """The `extern "C"` functions of a C++ file, built into `folder`."""
    library = folder / f"{source.stem}.so"
    compiler = shlex.split(os.environ.get("CXX", "c++"))
    flags = ["-std=c++20", "-O3", "-DNDEBUG", "-shared", "-fPIC", f"-I{INCLUDE}"]
    subprocess.run([*compiler, *flags, source, "-o", library], check=True)
    return ctypes.CDLL(str(library.resolve()))


@dataclass(frozen=True)
class Checkpoint:
    """A file that holds the last dictionary that was saved whole."""

    path: Path

    def load(self) -> dict[str, Any] | None:
        # It is the script's own file, and may hold NumPy's arrays as well as tensors.
        return torch.load(self.path, weights_only=False) if self.path.exists() else None

    def save(self, contents: dict[str, Any]) -> None:
        unfinished = self.path.with_suffix(".part")
        torch.save(contents, unfinished)
        unfinished.replace(self.path)
