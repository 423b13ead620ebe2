"""`trickbit replay`: check a record and print its score sheet."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from trickbit import Card, duel, events, kozel, records
from trickbit.cli._options import Json
from trickbit.cli._output import say, say_json, say_table
from trickbit.records._format import LARGEST

Trick = events.TrickTaken | events.Caught | events.TrickScored


def replay(
    file: Annotated[Path, typer.Argument(metavar="RECORD", help="A JSON record, or - for stdin.")],
    as_json: Json = False,
) -> None:
    """Check a record's every move, and print its score sheet.

    A damaged, inconsistent or newer record is refused with the place and the cause.

    Examples:
        trickbit replay match.json
        trickbit replay match.json --json
    """
    piped = str(file) == "-"
    record = records.loads(sys.stdin.buffer.read(LARGEST + 1)) if piped else records.load(file)
    (_say_summary if as_json else _say_sheet)(record)


def _payout(record: records.Record) -> duel.Payout | None:
    match = record.replay()
    return match.payout_terms if isinstance(match, duel.Match) else None


def _winner(record: records.Record) -> int | None:
    if record.resigned is not None:
        return 1 - record.resigned % 2
    winner: int | None = record.to_json().get("winner")
    return winner


def _say_summary(record: records.Record) -> None:
    happened, payout = record.events, _payout(record)
    say_json(
        {
            "game": record.game,
            "rules": record.rules.to_dict(),
            "players": record.players,
            "winner": _winner(record),
            "resigned": record.resigned,
            "payout": payout and payout.to_json(),
            "results": [e.result.to_json() for e in happened if isinstance(e, events.DealEnded)],
            "events": [event.to_json() for event in happened],
        }
    )


def _say_sheet(record: records.Record) -> None:
    is_duel, document = record.game == "duel", record.to_json()
    word = "Player" if is_duel else "Seat"
    given = record.players or [""] * record.rules.seats
    names = [" ".join(name.split()) or f"{word} {seat}" for seat, name in enumerate(given)]
    sides = names if is_duel else [f"Team {t} ({names[t]}, {names[t + 2]})" for t in (0, 1)]
    options = ", ".join(f"{key} = {json.dumps(value)}" for key, value in document["rules"].items())
    say(f"{record.game.title()}: {options}", "bold")
    say(f"{sides[0]} against {sides[1]}. A * marks the lead.")

    match = record.replay()
    start = match.start
    if "start" in document:
        score = start.points if isinstance(start, duel.Start) else start.penalties
        say(f"Resumed at deal {start.deal}, from {score[0]}-{score[1]}.")
    tally = [*start.points, *start.bonus] if isinstance(start, duel.Start) else []
    for deal in _by_deal(record.events):
        _say_deal(deal, names, tally)

    say()
    if record.resigned is not None:
        say(f"{names[record.resigned]} resigned.")
    winner = _winner(record)
    verdict = "The match is unfinished." if winner is None else f"{sides[winner]} won."
    if isinstance(match, kozel.Match) and "winner" in document:
        verdict += " Penalties: {}-{}.".format(*match.penalties)
    say(verdict, "bold")
    if payout := _payout(record):
        say_payout(payout)


def sentence(event: events.Event, names: Sequence[str]) -> str:
    """An event's own sentence, but with suit signs as in the tables around it."""
    if not isinstance(event, events.TrumpSet) or event.seat is None or not event.face_up:
        return event.describe(names)
    cards = " ".join(card.show() for card in event.face_up)
    return f"{names[event.seat]} turned up {cards}: {event.trump.name.lower()} are trumps."


def say_payout(payout: duel.Payout) -> None:
    """Duel's payout, term by term."""
    rows = [
        ("the loser's points", f"2 × {payout.loser_points}", payout.for_points),
        ("the winner's bonus", f"3 × {payout.winner_bonus}", payout.for_bonus),
        ("the cards left in both hands", f"−{payout.unplayed_value}", payout.for_unplayed),
        ("total", "", payout.total),
    ]
    say_table(["payout", ">", ">"], rows)


def _by_deal(happened: Iterable[events.Event]) -> list[list[events.Event]]:
    deals: list[list[events.Event]] = []
    for event in happened:
        if isinstance(event, events.DealBegan):
            deals.append([])
        deals[-1].append(event)
    return [deal for deal in deals if len(deal) > 1]


def _say_deal(deal: list[events.Event], names: list[str], tally: list[int]) -> None:
    """One deal. `tally` is Duel's running points and bonus, and is brought up to date."""
    rows: list[list[object]] = []
    table: list[events.Played] = []
    points, closing = [0, 0], []
    for event in deal:
        if isinstance(event, events.DealBegan):
            say()
            say(f"Deal {event.number}", "bold")
        elif isinstance(event, events.Played):
            table.append(event)
        elif isinstance(event, Trick):
            cards = _by_seat(event.leader, event.cards, len(names))
            rows.append([len(rows) + 1, *cards, *_scored(event, names, tally or points)])
            table.clear()
        elif isinstance(event, events.DealEnded):
            closing.append(event)
        elif isinstance(event, events.TrumpSet | events.Redealt | events.Fined):
            say(sentence(event, names))
    if table:
        unfinished = _by_seat(table[0].seat, [played.card for played in table], len(names))
        rows.append([len(rows) + 1, *unfinished])
    scores = [">points", ">bonus", ">total", ">total bonus"]
    headers = scores if tally else ["taken by", ">points", ">teams"]
    if rows:
        say_table([">trick", *(f" {name}" for name in names), *headers], rows)
    for event in closing:
        say(event)


def _by_seat(leader: int, cards: Sequence[Card], seats: int) -> list[str]:
    cells = [""] * seats
    for index, card in enumerate(cards):
        cells[(leader + index) % seats] = (" " if index else "*") + card.show()
    return cells


def _scored(trick: Trick, names: list[str], tally: list[int]) -> list[object]:
    if isinstance(trick, events.Caught):
        return ["nobody: Q♣ is caught"]
    if isinstance(trick, events.TrickTaken):
        tally[trick.winner % 2] += trick.points
        return [names[trick.winner], trick.points, "{}-{}".format(*tally)]
    for index, gain in enumerate((*trick.points, *trick.bonus)):
        tally[index] += gain
    return ["{}-{}".format(*pair) for pair in (trick.points, trick.bonus, tally[:2], tally[2:])]
