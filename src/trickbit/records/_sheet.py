"""A record's score sheet, in the current language."""

from collections.abc import Iterable, Iterator, Sequence

from trickbit import _games
from trickbit._base.blocks import Block, Line
from trickbit._base.language import said, tr
from trickbit._game.events import DealBegan, Event, seat_names
from trickbit._game.sheet import ScoreSheet
from trickbit.records._record import Record


def names_in(record: Record, players: Sequence[str] | None = None) -> list[str]:
    """A name for each seat, on one line. `players` stand in for those of the record."""
    game, rules = _games.named(record.game), record.rules
    given = list(players or record.players or [""] * rules.seats)
    # The terminal stores "You", "Left" and the like, which each reader gets in his own language.
    for seat in range(rules.seats):
        if (at_the_terminal := game.Narrator(rules, seat).names) == given:
            return at_the_terminal
    # The server stores "Seat 1" for a seat without a name. An equal message can be translated.
    stored = {name: name for name in seat_names(rules.seats)}
    pairs = zip(given, game.seat_names(rules.seats), strict=True)
    return [stored.get(name) or " ".join(name.split()) or unnamed for name, unnamed in pairs]


def sheet_of(record: Record, players: Sequence[str] | None = None) -> ScoreSheet:
    """The game's layout of the record's match."""
    match = record.replay()
    winner = match.winner if record.resigned is None else 1 - record.rules.side(record.resigned)
    return _games.named(record.game).ScoreSheet(match, names_in(record, players), winner)


def blocks(record: Record, players: Sequence[str] | None = None) -> Iterator[Block]:
    """The whole sheet."""
    document, sheet = record.to_json(), sheet_of(record, players)
    yield Line(tr(_games.named(record.game).heading), "bold")
    if settings := [f"{said(label)}: {said(value)}." for label, value in sheet.settings()]:
        yield Line(" ".join(settings), wrap=True)
    yield tr(
        "{first} against {second}. A * marks the lead.", first=sheet.side(0), second=sheet.side(1)
    )
    if "date" in document:
        day, _, time = document["date"].partition("T")
        template = "Played on {day}."
        if time:
            template = "Played on {day} at {time}."
        yield tr(template, day=day, time=time)
    yield from _quoted(record.comment)
    if "start" in document:
        yield sheet.resumed()
    comments = record.deal_comments
    for number, deal in _by_deal(record.events).items():
        yield from sheet.deal(deal)
        yield from _quoted(comments.get(number))
    yield ""
    if record.resigned is not None:
        yield tr("{who} resigned.", who=sheet.names[record.resigned])
    if sheet.winner is not None:
        verdict = tr("{who} won.", who=sheet.side(sheet.winner))
    elif sheet.match.is_over:
        verdict = tr("The match is drawn.")
    else:
        verdict = tr("The match is unfinished.")
    yield from sheet.ending(verdict)


def _quoted(comment: str | None) -> list[str]:
    """Each line is marked, so that none can pass for a line of the sheet."""
    return [f"> {line}" for line in (comment or "").splitlines()]


def _by_deal(happened: Iterable[Event]) -> dict[int, list[Event]]:
    deals: dict[int, list[Event]] = {}
    for event in happened:
        if isinstance(event, DealBegan):
            current = deals.setdefault(event.number, [])
        current.append(event)
    return {number: deal for number, deal in deals.items() if len(deal) > 1}
