"""`trickbit replay`: check a record and print its score sheet."""

import sys
from pathlib import Path

from trickbit import records
from trickbit._game.events import DealEnded
from trickbit.cli._options import Json, RecordFile
from trickbit.cli._output import say_blocks, say_json
from trickbit.records import _sheet
from trickbit.records._format import LARGEST


def replay(
    file: RecordFile,
    as_json: Json = False,
) -> None:
    """Check a record's every move, and print its score sheet.

    A damaged, inconsistent or newer record is refused with the place and the cause.

    Examples:
        trickbit replay match.json
        trickbit replay match.json --json
    """
    record = read_record(file)
    if as_json:
        _say_summary(record)
    else:
        say_blocks(_sheet.blocks(record))


def read_record(file: Path) -> records.Record:
    """The record in a file, or on stdin."""
    if str(file) == "-":
        return records.loads(sys.stdin.buffer.read(LARGEST + 1))
    return records.load(file)


def _say_summary(record: records.Record) -> None:
    sheet, happened = _sheet.sheet_of(record), record.events
    say_json(
        {
            "game": record.game,
            "rules": record.rules,
            "players": record.players,
            "date": record.to_json().get("date"),
            "comment": record.comment,
            "deal_comments": record.deal_comments,
            "winner": sheet.winner,
            "resigned": record.resigned,
            "payout": sheet.payout(),
            "results": [event.result for event in happened if isinstance(event, DealEnded)],
            "events": happened,
        }
    )
