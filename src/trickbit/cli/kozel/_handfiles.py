"""Reads a file of hands or deals in flat memory, and accounts for every line of it.

A line is blank, a comment, a JSON object, a header, a statement of the trump, a title or a row.
`_rows` reads a row, or `_columns` if a header stands above it. Runs of clean rows go to C++.
"""

import io
import re
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from trickbit import TrickbitError
from trickbit._base import card_words, files
from trickbit._base.checks import brief
from trickbit._base.errors import located
from trickbit._base.message import phrase
from trickbit.cli import _statements
from trickbit.cli._output import warn
from trickbit.cli.kozel import _array_rows, _json_rows, _labels, _rows, _rows_core
from trickbit.cli.kozel._columns import BESIDE_CARDS, Columns, Role
from trickbit.cli.kozel._entries import SEATS, Block, Entry, Reading, Row, refusal
from trickbit.cli.kozel._lines import MAX_LINE, Lines

_FOREIGN = {
    b"PK\x03\x04": phrase("a workbook or a zip archive"),
    b"\xd0\xcf\x11\xe0": phrase("a workbook"),
    b"\x1f\x8b": phrase("compressed"),
}
_COMMENT = re.compile(r'^\s*#(?!\d|\s*[,;\t|]).*|\s#\s[^"]*$')
_OPEN_QUOTE = re.compile(r'(?:^|[\t;,])"')
_BLANK = re.compile(r"""[\s;,|"'\[\]:+=*_─—-]*|\s*(?:```|~~~)\w*\s*""")
_JSON_OBJECT = re.compile(r'\{\s*(?:"|$)')
_GAP = r"[\s,;:|]+"  # ends a cell under a header that only spaces part
_PADDING = str.maketrans("\0\x1a\ufeff", "   ")
_HEADING = re.compile(
    r"(?i)\W*(?:totals?|sum|count|table|round|всего|итого?|сумма|стол|раунд|тур)\b"
)
_BLOCK = 4096  # rows
_MOST_NOTES = 20


def entries(stream: io.BufferedReader, reading: Reading) -> Iterator[Entry | Block]:
    """The hands or deals of a text, CSV, JSON or `.npy` file, told apart by content."""
    head = stream.peek(files.HEAD)[: files.HEAD]
    if head.startswith(_array_rows.MAGIC):
        return _array_rows.blocks(stream, reading.trump)
    for magic, kind in _FOREIGN.items():
        if head.startswith(magic):
            template = "this file is {kind}; give its hands as text, CSV or .npy"
            raise refusal("foreign_file", template, kind=kind)
    lines = Lines(stream, files.encoding_of(head))
    found: Iterator[Entry | Block]
    if _json_rows.is_document(lines):
        objects = _json_rows.objects(lines)
        found = (_entry(number, _json_rows.read_object, text, reading) for number, text in objects)
    else:
        found = _Text(lines, reading).entries()
    return _joined_into_deals(found) if reading.judges_teams else found


def _entry(number: int, read: Callable[[str, Reading], Row], text: str, reading: Reading) -> Entry:
    """A fault in a row does not spoil the rows after it, so it is given and not raised."""
    try:
        return Entry("line", number, read(text, reading))
    except TrickbitError as error:
        return Entry("line", number, error)


class _Text:
    """A text file, and what its lines so far have said about the rows to come."""

    def __init__(self, lines: Lines, reading: Reading) -> None:
        self.lines, self.reading = lines, reading
        self.table: Columns | None = None
        self.delimiter = ""
        self.seat: int | None = None  # of a title such as "North", for the next hand
        self.unused_trump: int | None = None  # the line of a trump that no hand has followed
        self.titles = 0
        self.words = np.empty(_BLOCK * SEATS, np.uint64)
        self.trumps = np.empty(_BLOCK, np.uint8)
        self.clean_formats = self._clean_formats()

    def entries(self) -> Iterator[Entry | Block]:
        while self.lines.has_line():
            if found := self._clean_rows() or self._line():
                self.seat = self.unused_trump = None
                yield found
        if self.unused_trump is not None:
            template = "line {line}: no hand follows this trump. Put it first, or give --trump"
            raise refusal("unused_trump", template, line=self.unused_trump)

    def _clean_formats(self) -> list[tuple[str, str, int]]:
        """The columns, delimiter and number of hands of each kind of row that C++ may read."""
        if self.table is None:
            formats = [("0123", delimiter, SEATS) for delimiter in _rows.DELIMITERS]
            formats.append(("0", ",", 1))
        elif self.delimiter == " ":
            formats = []
        elif self.table.is_by_seat or self.table.card_role is Role.HAND:
            codes = {Role.TRUMP: "t", Role.UNKNOWN: "?"}
            columns = [codes.get(column.role, "-") for column in self.table.columns]
            places = self.table.in_seat_order()
            for seat, at in enumerate(places):
                columns[at] = str(seat)
            formats = [("".join(columns), self.delimiter, len(places))]
        else:
            formats = []
        # Where teams are judged, single hands must be seen one by one, to be joined into deals.
        return [found for found in formats if found[2] == SEATS or not self.reading.judges_teams]

    def _clean_rows(self) -> Block | None:
        lines, size = self.lines, self.reading.rules.hand_size
        for columns, delimiter, width in self.clean_formats:
            hands = self.words[: _BLOCK * width].reshape(_BLOCK, width)
            row_format = columns.encode(), ord(delimiter), size, MAX_LINE
            count, end = _rows_core.take_rows(
                lines.data, lines.at, *row_format, self.reading.trump, hands, self.trumps
            )
            if count:
                block = Block("line", lines.number, hands[:count], self.trumps[:count])
                lines.skip(end, count)
                return block
        return None

    def _line(self) -> Entry | None:
        number = self.lines.number
        row, comment = self._row()
        if row.lstrip().startswith("{") and row.strip() != "{":
            return _entry(number, _json_rows.read_object, row, self.reading)
        # These faults end the reading, since the rows after them would be misjudged.
        with located(phrase("line {number}", number=number)):
            if self.table is None and _JSON_OBJECT.search(row):
                raise refusal("bad_json", "this is JSON amid other text; give the JSON alone")
            if comment:
                self._take_comment(comment)
            if _BLANK.fullmatch(row):
                return None
            is_row = _labels.has_a_hand(row)
            if not is_row and (self._take_header(row) or self._take_title(row, number)):
                return None
        return _entry(number, self._read, row, self.reading)

    def _row(self) -> tuple[str, str]:
        """The next row and its comment. A quoted cell may run over several lines."""
        first = self.lines.number
        row = self.lines.take().translate(_PADDING)
        if comment := _COMMENT.search(row):
            row = row[: comment.start()]
        while row.count('"') % 2 and _OPEN_QUOTE.search(row):
            if not self.lines.has_line():
                template = "line {line}: a quotation mark is never closed"
                raise refusal("open_quote", template, line=first)
            row += "\n" + self.lines.take()
            self.lines.limit(len(row), first)
        return row, comment[0] if comment else ""

    def _take_comment(self, comment: str) -> None:
        _labels.pass_over_comment(comment, self.reading)
        seat = _statements.seat_named(comment.strip("#: \t"))
        if seat is not None and _labels.is_label(comment):
            self.seat = seat

    def _take_header(self, row: str) -> bool:
        if _labels.has_a_card(row):
            return False
        for delimiter in _rows.DELIMITERS:
            names = [cell.text for cell in _rows.split(row, re.escape(delimiter))]
            if len(names) > 1 and _is_header(table := Columns(names), row):
                break
        else:
            table, delimiter = Columns(row.split()), " "
            if not _is_spaced_header(table):
                return False
        table.check(self.reading)
        self.table, self.delimiter = table, delimiter
        self.clean_formats = self._clean_formats()
        return True

    def _take_title(self, row: str, number: int) -> bool:
        trump, rest = _statements.stated_trump(row)
        if not _labels.is_title(rest):
            return False
        # In a table, "Anna,absent" is a row whose hand is missing.
        if self.table and trump is None and self.delimiter in row and not _HEADING.match(row):
            return False
        if trump is not None:
            # Unlike --trump, this does not excuse a later label that may name another.
            self.reading = self.reading._replace(trump=trump)
            self.unused_trump = self.unused_trump or number
        _labels.pass_over(rest, self.reading)
        self.seat = _statements.seat_named(rest.rstrip(": "))
        is_known = Columns([row]).card_role is Role.HAND or self.seat is not None
        if any(card_words.words(rest)) and not is_known:
            self.titles += 1
            if self.titles <= _MOST_NOTES:
                template = "line {number} is skipped as a title: {text}"
                if self.titles == _MOST_NOTES:
                    template = (
                        "line {number} is skipped as a title: {text}; later titles are not reported"
                    )
                warn(phrase(template, number=number, text=brief(row.strip())))
        return True

    def _read(self, text: str, reading: Reading) -> Row:
        if self.table is None:
            row = _rows.read_row(text, reading)
        else:
            if self.delimiter == " ":
                text = text.lstrip()
            cells = _rows.split(text, _GAP if self.delimiter == " " else re.escape(self.delimiter))
            last = len(self.table.columns) - 1
            if len(cells) > last + 1:  # Delimiters that were not quoted belong to the last column.
                if self.table.columns[last].role in (Role.LABEL, Role.SEAT):
                    for cell in cells[last + 1 :]:
                        _labels.pass_over(cell.text, reading)
                cells[last] = cells[last]._replace(text=text[cells[last].start :])
                if self.table.columns[last].role is Role.TRUMP:
                    cells[last] = cells[last]._replace(text=cells[last].text.strip('\t;,|/" '))
            row = self.table.read(cells, reading)
        return row if row.seat is not None else row._replace(seat=self.seat)


def _is_header(table: Columns, row: str) -> bool:
    if table.card_role is not None:
        return True
    return bool(table.having(Role.TRUMP)) and _statements.stated_trump(row)[0] is None


def _is_spaced_header(table: Columns) -> bool:
    """As in "player trump hand": every name is known, and the hand takes the rest of a row."""
    *others, last = (column.role for column in table.columns)
    return last is Role.HAND and bool(others) and set(others) <= set(BESIDE_CARDS)


def _joined_into_deals(found: Iterable[Entry | Block]) -> Iterator[Entry | Block]:
    """Makes one deal of four single hands in a row that share no card."""
    waiting: list[tuple[int, Row]] = []

    def flush() -> Iterator[Entry]:
        yield from (Entry("line", number, row) for number, row in waiting)
        waiting.clear()

    for entry in found:
        row = entry.row if isinstance(entry, Entry) else None
        if not isinstance(row, Row) or len(row.hands) > 1:
            yield from flush()
            yield entry
            continue
        if not all(_may_share_a_deal(row, other) for _, other in waiting):
            yield from flush()
        waiting.append((entry.number, row))
        if len(waiting) == SEATS:
            yield _deal_of(waiting)
            waiting.clear()
    yield from flush()


def _may_share_a_deal(row: Row, other: Row) -> bool:
    shared = len(row.hands[0] & other.hands[0])
    if row.seat is None or other.seat is None:
        return shared == 0
    return row.seat != other.seat and shared <= 1  # One shared card is a slip, to be reported.


def _deal_of(waiting: list[tuple[int, Row]]) -> Entry:
    numbers, rows = zip(*waiting, strict=True)
    try:
        if len({row.trump for row in rows}) > 1:
            raise refusal("two_trumps", "the four hands of this deal have different trumps")
        hands = _labels.seated([row.hands[0] for row in rows], [row.seat for row in rows])
    except TrickbitError as error:
        return Entry("line", numbers[0], error)
    return Entry("line", numbers[0], Row(hands, rows[0].trump))
