"""Trains the networks of Kozel's and Duel's bots, and writes their headers of weights.

    pip install ".[train]"
    python benchmarks/fit/train.py
    pip install .  # compiles the new weights

It needs a C++ compiler. Each game takes one core. Run it again after an interruption, and it goes
on from its last checkpoint; to start afresh, delete the folder of checkpoints.
"""

from __future__ import annotations

import argparse
import multiprocessing
import signal
import sys
from pathlib import Path

import duel_training
import kozel_training
import torch
from toolkit import INCLUDE

# Each game has three files: the rounds in *_training.py, the network in PyTorch in *_model.py, and
# the bot's own features and integer network in *_bridge.cpp.
TRAINERS = {"kozel": kozel_training.train, "duel": duel_training.train}


def header_of(game: str, include: Path) -> Path:
    return include / "trickbit" / game / "bots" / "weights.hpp"


def train(game: str, folder: Path, scale: float, include: Path) -> None:
    torch.set_num_threads(1)
    # Checkpoints count their progress in rounds, and the number of those depends on the scale.
    folder = folder / f"{game}-{scale:g}"
    folder.mkdir(parents=True, exist_ok=True)
    if (folder / f"{game}.pt").exists():
        print(f"{game.title()}: going on from {folder}; delete it to start afresh", flush=True)
    else:
        print(f"{game.title()}: starting, with checkpoints in {folder}", flush=True)
    text = TRAINERS[game](folder, scale)
    header = header_of(game, include)
    header.parent.mkdir(parents=True, exist_ok=True)
    header.write_text(text, "utf-8")
    print(f"{game.title()}: wrote {header}", flush=True)


def work(game: str, folder: Path, scale: float, include: Path) -> None:
    # Ctrl-C ends the process at once and quietly. A checkpoint is never half written.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    train(game, folder, scale, include)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", choices=TRAINERS, help="one of the games")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the work")
    parser.add_argument(
        "--checkpoints",
        type=Path,
        default=INCLUDE.parents[1] / "build" / "train",
        help="a folder for the checkpoints, in place of build/train",
    )
    parser.add_argument(
        "--out",
        type=Path,
        default=INCLUDE,
        help="a folder for the headers, in place of cpp/include",
    )
    options = parser.parse_args()
    if not 0 < options.scale < float("inf"):
        parser.error("--scale must be a number above 0")
    games = [options.only] if options.only else list(TRAINERS)
    for folder in (options.checkpoints, *(header_of(game, options.out).parent for game in games)):
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            parser.error(f"cannot make {folder}: {error.strerror}")

    settings = options.checkpoints, options.scale, options.out
    spawn = multiprocessing.get_context("spawn")
    workers = [spawn.Process(target=work, args=(game, *settings), daemon=True) for game in games]
    try:
        for worker in workers:
            worker.start()
        for worker in workers:
            worker.join()
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from the last checkpoint.")
    sys.exit(any(worker.exitcode for worker in workers))


if __name__ == "__main__":
    main()
