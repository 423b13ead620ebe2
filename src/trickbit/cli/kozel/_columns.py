"""A header selects the columns of a table, and an object's keys do the same in JSON."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from trickbit import Hand
from trickbit._base import card_words
from trickbit._base.checks import brief
from trickbit._base.errors import located
from trickbit._base.message import phrase
from trickbit._base.suit import as_suit
from trickbit.cli import _statements
from trickbit.cli.kozel import _labels
from trickbit.cli.kozel._entries import SEATS, Reading, Row, refusal
from trickbit.cli.kozel._rows import Cell, read_row


class Role(Enum):
    """What a column holds."""

    SEATS_HAND = auto()  # one of four columns, as "hand 1"
    COMPASS_HAND = auto()  # as "North"
    HAND = auto()  # a hand, or a whole deal
    CARD = auto()
    SUIT = auto()  # the ranks of one suit
    PLAYERS_HAND = auto()  # as "player 1"
    LIKELY_HAND = auto()  # as "dealt hand"
    TRUMP = auto()
    SEAT = auto()  # whose the row's one hand is
    LABEL = auto()
    UNKNOWN = auto()


# The cards are in the first of these roles that has so many columns. The others then hold names
# or numbers: "player 1" beside "hand 1", "N" for a row's number.
_CARD_ROLES = {
    Role.SEATS_HAND: 2,
    Role.COMPASS_HAND: 2,
    Role.HAND: 1,
    Role.CARD: 2,
    Role.SUIT: 3,
    Role.PLAYERS_HAND: 2,
    Role.LIKELY_HAND: 1,
}
BESIDE_CARDS = (Role.TRUMP, Role.SEAT, Role.LABEL)
_NAMES = {
    Role.SEATS_HAND: r"(?:seat|hand|cards|место|рука|карты) ?\d",
    Role.HAND: r"hands?|cards|рука|руки|карты|расклад",
    Role.CARD: r"(?:card|карта) ?\d\d?",
    Role.PLAYERS_HAND: r"(?:p|player|игрок) ?\d",
    Role.SEAT: r"seat|pos|position|direction|player|место|сторона|игрок",
    Role.LABEL: r"|id|no|number|index|line|seed|name|date|time|table|round|deal|board|dealer"
    r"|leader|lead|points|score|reasons|redeal|evidence"
    r"|номер|имя|фамилия|фио|дата|время|стол|раунд|партия|раздача|сдача|сдающий|ход|очки",
}


class Column(NamedTuple):
    """A column's name and role. `number` is the seat or the suit whose cards it holds."""

    name: str
    role: Role
    number: int = 0


def _column(name: str, names: Sequence[str]) -> Column:
    plain = re.sub(r"[\W_]+", " ", name).strip().lower()
    suit = card_words.suit_named(name.strip(" *"))
    has_compass = any(other.strip(" *").upper() in ("N", "Ю") for other in names)
    if _statements.TRUMP.search(name) and not re.fullmatch(_labels.RULE, plain):
        return Column(name, Role.TRUMP)
    if suit is not None and not has_compass:
        return Column(name, Role.SUIT, suit)
    for role, pattern in _NAMES.items():
        if re.fullmatch(pattern, plain):
            return Column(name, role, int(plain[-1]) if plain[-1:].isdigit() else 0)
    seat = _statements.seat_named(re.sub("hand|cards|рука|карты", "", plain))
    if seat is not None and re.fullmatch(rf"(?:\w+ )?{_statements.SEAT}(?: hand| cards)?", plain):
        return Column(name, Role.COMPASS_HAND, seat)
    is_likely = re.fullmatch(r"(?:\w+ )?(?:hand|cards|рука|карты)(?: \w+){0,2}", plain)
    return Column(name, Role.LIKELY_HAND if is_likely else Role.UNKNOWN)


class Columns:
    """The columns of a table, and how to read a row of it."""

    def __init__(self, names: Sequence[str]) -> None:
        columns = [_column(name.strip(), names) for name in names]
        counts = Counter(column.role for column in columns)
        # Such a name is as likely a title's, unless it is the only one and has known neighbours.
        if counts[Role.LIKELY_HAND] > 1 or not any(counts[role] for role in BESIDE_CARDS):
            del counts[Role.LIKELY_HAND]
        self.card_role = next((r for r, fewest in _CARD_ROLES.items() if counts[r] >= fewest), None)
        self.columns = [self._settled(column) for column in columns]

    def _settled(self, column: Column) -> Column:
        if column.role not in _CARD_ROLES or column.role is self.card_role:
            return column
        return column._replace(role=Role.UNKNOWN if self.card_role is None else Role.LABEL)

    def having(self, role: Role | None) -> list[int]:
        """The places of the columns with this role."""
        return [at for at, column in enumerate(self.columns) if column.role is role]

    def check(self, reading: Reading) -> None:
        """Refuses a header that does not say one thing, or has a column that cannot be used."""
        for role in (Role.HAND, Role.TRUMP):
            if len(found := self.having(role)) > 1:
                first, second = (brief(self.columns[at].name) for at in found[:2])
                template = "the columns {first} and {second} both name the {what}; keep one"
                what = role.name.lower()
                raise refusal("two_columns", template, first=first, second=second, what=what)
        if self.is_by_seat:
            seats = [self.columns[at].number for at in self.having(self.card_role)]
            if len(seats) != SEATS or len(set(seats)) != SEATS:
                raise refusal("seats", "the header must name four different seats, or one 'hand'")
        for column in self.columns:
            if re.fullmatch(_labels.RULE, column.name.lower()):
                raise _labels.rules_refusal(column.name)
            if reading.judges_teams and _labels.TEAM.search(column.name):
                raise _labels.teams_refusal(column.name)

    @property
    def is_by_seat(self) -> bool:
        """Whether each seat has a column."""
        return self.card_role in (Role.SEATS_HAND, Role.COMPASS_HAND, Role.PLAYERS_HAND)

    def in_seat_order(self) -> list[int]:
        """The places of the columns of cards. Those of seats are in the order of play."""
        places = self.having(self.card_role)
        if not self.is_by_seat:
            return places
        return sorted(places, key=lambda at: self.columns[at].number)

    def read(self, cells: Sequence[Cell], reading: Reading) -> Row:
        """The row that has these cells."""
        for at in self.having(Role.TRUMP):
            if text := self._cell(cells, at).text.strip():
                with located(phrase("column {name}", name=brief(self.columns[at].name))):
                    reading = reading.under(as_suit(text))
            elif not reading.is_trump_given:  # A merged cell is saved in its first row alone.
                template = "the column {name} is empty. Fill it in, or give --trump"
                raise refusal("empty_trump", template, name=brief(self.columns[at].name))
        others = [
            (column, cell)
            for column, cell in zip(self.columns, cells, strict=False)
            if column.role in (Role.SEAT, Role.LABEL, Role.UNKNOWN)
        ]
        if self.card_role is None:
            row = read_row(_joined([cell for c, cell in others if c.role is Role.UNKNOWN]), reading)
        else:
            row = self._hands([self._cell(cells, at) for at in self.in_seat_order()], reading)
        for column, cell in others:
            text = cell.text.strip()
            if column.role is Role.SEAT or (row.seat is None and _is_a_seat(text)):
                row = row._replace(seat=_seat(text, row.seat))
            if column.role is Role.UNKNOWN and self.card_role is not None:
                with located(phrase("column {name}", name=brief(column.name))):
                    _labels.pass_over(text, reading)
        return row

    def _cell(self, cells: Sequence[Cell], at: int) -> Cell:
        if at >= len(cells):
            template = "the {name} is column {column}, but the row has {count}"
            name = self.columns[at].name[:24]
            raise refusal("short_row", template, name=name, column=at + 1, count=len(cells))
        return cells[at]

    def _hands(self, cells: list[Cell], reading: Reading) -> Row:
        columns = [self.columns[at] for at in self.in_seat_order()]
        filled = [bool(cell.text.strip()) for cell in cells]
        if not (all(filled) if self.is_by_seat else any(filled)):
            name = brief(columns[filled.index(False)].name)
            raise refusal("empty_hand", "the column {name} is empty", name=name)
        if self.is_by_seat:
            hands = []
            for seat, cell in enumerate(cells):
                with located(phrase("seat {seat}", seat=seat)):
                    hands.append(Hand(reading.cards(cell.placed)))
            return Row(tuple(hands), reading.trump)
        if self.card_role is Role.SUIT:
            signs = [card_words.SUIT_SIGNS[column.number] for column in columns]
            groups = [f"{s}: {c.text.strip() or '-'}" for s, c in zip(signs, cells, strict=True)]
            return Row((Hand(reading.cards("; ".join(groups))),), reading.trump)
        return read_row(_joined(cells), reading, has_notes=False)


def _joined(cells: Sequence[Cell]) -> str:
    """A row of only these cells, each where it stood."""
    row = ""
    for cell in cells:
        row = (row and row + "\t").ljust(cell.start) + cell.text
    return row


def _is_a_seat(text: str) -> bool:
    """Whether a cell names a seat under any heading, as "North" does and a letter need not."""
    return len(text) > 1 and bool(re.fullmatch(_statements.SEAT, text, re.IGNORECASE))


def _seat(text: str, otherwise: int | None) -> int | None:
    seat = _statements.seat_named(f"seat {text}" if text.isdecimal() else text)
    return otherwise if seat is None else seat
