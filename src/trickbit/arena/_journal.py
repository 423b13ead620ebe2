"""The file from which a tournament resumes: a line of settings, then a line for each pair."""

import json
import os
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from trickbit._base import checks, executors, files
from trickbit._base.errors import TrickbitError
from trickbit._base.version import __version__
from trickbit.arena._play import Game, Pair

FORMAT, VERSION = "trickbit-arena-journal", 2
_LONGEST_LINE = 1 << 20


class Identity(NamedTuple):
    """The fingerprints of an entrant's team, and whether its name alone would find it again."""

    hashes: list[str]
    is_named: bool


class Kept(NamedTuple):
    """The pairs already played, and the versions of trickbit that played them."""

    pairs: list[Pair]
    made_by: list[str]


def resume(path: Path, settings: Mapping[str, Any], fingerprints: Mapping[str, Identity]) -> Kept:
    """Reads a journal or starts one, and drops a line that was cut short.

    `fingerprints` has, by label, those of the entrants that are not built in.
    """
    if not path.exists() or not path.stat().st_size:
        head = {
            "format": FORMAT,
            "version": VERSION,
            **settings,
            "fingerprints": {label: known.hashes for label, known in fingerprints.items()},
        }
        files.write(path, json.dumps(head) + "\n")
        return Kept([], [])
    pairs = []
    makers: dict[str, None] = {}  # a set that keeps its order
    with path.open("r+b") as file:
        _check_head(path, line := file.readline(_LONGEST_LINE), settings, fingerprints)
        number = 1
        while line.endswith(b"\n") and (line := file.readline(_LONGEST_LINE)):
            number += 1
            if not line.strip():
                continue
            try:
                pairs.append(_pair(fields := json.loads(line)))
                makers[str(fields.get("made_by", checks.FIRST_RELEASE))] = None
            except (ValueError, TypeError, LookupError, RecursionError):
                if line.endswith(b"\n") or len(line) == _LONGEST_LINE:
                    raise TrickbitError(
                        f"{path}: line {number} is damaged; delete it to have that pair replayed"
                    ) from None
                file.truncate(file.tell() - len(line))
                return Kept(pairs, list(makers))
        if line:
            file.write(b"\n")
    return Kept(pairs, list(makers))


def append(path: files.StrPath, pairs: Iterable[Pair]) -> None:
    lines = []
    for pair in pairs:
        games = [asdict(game) for game in pair]
        lines.append(
            json.dumps({"games": games, "crc": _checksum(games), "made_by": __version__}) + "\n"
        )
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


def _check_head(
    path: Path, line: bytes, settings: Mapping[str, Any], fingerprints: Mapping[str, Identity]
) -> None:
    try:
        head = json.loads(line)
    except (ValueError, RecursionError):
        head = None
    if not isinstance(head, dict) or head.pop("format", None) != FORMAT:
        raise TrickbitError(f"{path} is not an arena's journal")
    version = checks.format_version(head.pop("version", None), VERSION, path)
    stored = head.pop("fingerprints", None)
    executors.require_same(head, settings, path)
    for label, known in fingerprints.items():
        # Format 1 has the bots' names alone.
        is_same = isinstance(stored, dict) and stored.get(label) == known.hashes
        if not (known.is_named if version == 1 else is_same):
            raise TrickbitError(
                f"{path} may belong to another run: nothing shows that {label} has the code, the "
                "arguments and the files that it had then"
            )
