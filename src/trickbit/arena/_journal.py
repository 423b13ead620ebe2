"""The file from which a tournament resumes: a line of settings, then a line for each pair."""

import json
import os
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from trickbit._base import checks, executors, files
from trickbit._base.errors import TrickbitError
from trickbit.arena._play import Game

FORMAT, VERSION = "trickbit-arena-journal", 1
_LONGEST_LINE = 1 << 20

Pair = tuple[Game, Game]


def resume(path: files.StrPath, settings: Mapping[str, Any]) -> list[Pair]:
    """The pairs already played. It starts a new journal, or drops a line that was cut short."""
    path = Path(path)
    if not path.exists() or not path.stat().st_size:
        files.write(path, json.dumps({"format": FORMAT, "version": VERSION, **settings}) + "\n")
        return []
    pairs = []
    with path.open("r+b") as file:
        _check_head(path, head := file.readline(_LONGEST_LINE), settings)
        line, number = head, 1
        while line.endswith(b"\n") and (line := file.readline(_LONGEST_LINE)):
            number += 1
            if not line.strip():
                continue
            try:
                pairs.append(_pair(json.loads(line)))
            except (ValueError, TypeError, LookupError, RecursionError):
                if line.endswith(b"\n") or len(line) == _LONGEST_LINE:
                    raise TrickbitError(
                        f"{path}: line {number} is damaged; delete it to have that pair replayed"
                    ) from None
                file.truncate(file.tell() - len(line))
                return pairs
        if line:
            file.write(b"\n")
    return pairs


def append(path: files.StrPath, pairs: Iterable[Pair]) -> None:
    lines = []
    for pair in pairs:
        games = [asdict(game) for game in pair]
        lines.append(json.dumps({"games": games, "crc": _checksum(games)}) + "\n")
    with Path(path).open("ab") as file:
        file.write("".join(lines).encode())
        file.flush()
        os.fsync(file.fileno())


def _checksum(games: object) -> int:
    return zlib.crc32(json.dumps(games, sort_keys=True).encode())


def _pair(line: Any) -> Pair:
    if line["crc"] != _checksum(line["games"]):
        raise ValueError
    first, second = (
        Game(**game | {"moves": tuple(game["moves"]), "seconds": tuple(game["seconds"])})
        for game in line["games"]
    )
    return first, second


def _check_head(path: Path, line: bytes, settings: Mapping[str, Any]) -> None:
    try:
        head = json.loads(line)
    except (ValueError, RecursionError):
        head = None
    if not isinstance(head, dict) or head.pop("format", None) != FORMAT:
        raise TrickbitError(f"{path} is not an arena's journal")
    checks.format_version(head.pop("version", None), VERSION, path)
    executors.require_same(head, settings, path)
