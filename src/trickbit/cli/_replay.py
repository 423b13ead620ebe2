"""`trickbit replay`: check a record and print its score sheet."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path

from trickbit import _games, records
from trickbit._game.events import DealBegan, DealEnded, Event
from trickbit._game.sheet import ScoreSheet
from trickbit.cli._options import Json, RecordFile
from trickbit.cli._output import say, say_blocks, say_json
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
    sheet = _games.named(record.game).ScoreSheet(record.replay(), names_in(record))
    winner = sheet.match.winner
    if record.resigned is not None:
        winner = 1 - record.rules.side(record.resigned)
    (_say_summary if as_json else _say_sheet)(record, sheet, winner)


def read_record(file: Path) -> records.Record:
    """The record in a file, or on stdin."""
    if str(file) == "-":
        return records.loads(sys.stdin.buffer.read(LARGEST + 1))
    return records.load(file)


def names_in(record: records.Record) -> list[str]:
    """A name for each seat, on one line."""
    role = _games.named(record.game).role.title()
    given = record.players or [""] * record.rules.seats
    return [" ".join(name.split()) or f"{role} {seat}" for seat, name in enumerate(given)]


def _say_summary(record: records.Record, sheet: ScoreSheet, winner: int | None) -> None:
    happened = record.events
    say_json(
        {
            "game": record.game,
            "rules": record.rules,
            "players": record.players,
            "date": record.to_json().get("date"),
            "comment": record.comment,
            "deal_comments": record.deal_comments,
            "winner": winner,
            "resigned": record.resigned,
            "payout": sheet.payout(),
            "results": [event.result for event in happened if isinstance(event, DealEnded)],
            "events": happened,
        }
    )


def _say_sheet(record: records.Record, sheet: ScoreSheet, winner: int | None) -> None:
    document = record.to_json()
    options = ", ".join(f"{key} = {json.dumps(value)}" for key, value in document["rules"].items())
    say(f"{record.game.title()}: {options}".removesuffix(": "), "bold")
    say(f"{sheet.side(0)} against {sheet.side(1)}. A * marks the lead.")
    if "date" in document:
        say(f"Played on {document['date'].replace('T', ' at ')}.")
    _say_comment(record.comment)
    if "start" in document:
        say(sheet.resumed())
    comments = record.deal_comments
    for number, deal in _by_deal(record.events).items():
        say_blocks(sheet.deal(deal))
        _say_comment(comments.get(number))
    say()
    if record.resigned is not None:
        say(f"{sheet.names[record.resigned]} resigned.")
    if winner is not None:
        verdict = f"{sheet.side(winner)} won."
    else:
        verdict = "The match is drawn." if sheet.match.is_over else "The match is unfinished."
    say_blocks(sheet.ending(verdict))


def _say_comment(comment: str | None) -> None:
    """Each line is marked, so that none can pass for a line of the sheet."""
    for line in (comment or "").splitlines():
        say(f"> {line}")


def _by_deal(happened: Iterable[Event]) -> dict[int, list[Event]]:
    deals: dict[int, list[Event]] = {}
    for event in happened:
        if isinstance(event, DealBegan):
            current = deals.setdefault(event.number, [])
        current.append(event)
    return {number: deal for number, deal in deals.items() if len(deal) > 1}
