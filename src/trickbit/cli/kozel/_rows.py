"""One row of text under no header: a hand, or the four hands of a deal.

A row falls into cells at each tab, spaced dash, colon and one of , ; | and /. Every cell is cards
or a label, and a statement of the trump may stand anywhere. The cards are one run of cells, which
holds a hand or a deal, or four runs with labels between them.
"""

import re
from contextlib import suppress
from itertools import accumulate, groupby, pairwise, product
from typing import NamedTuple

from trickbit import Hand, TrickbitError
from trickbit._base import card_text, card_words
from trickbit._base.checks import brief
from trickbit._base.errors import located
from trickbit._base.message import phrase
from trickbit.cli import _statements
from trickbit.cli.kozel import _labels
from trickbit.cli.kozel._entries import SEATS, Reading, Row, refusal

DELIMITERS = "\t;,|/"
_AFTER_NUMBER = "\v"  # put for the space after a row's number, to end that cell
_CELL_END = (
    rf"[{DELIMITERS}:{_AFTER_NUMBER}]|(?<=\s)[{re.escape(card_words.DASHES)}](?=\s)"
    rf"|\s(?={_statements.SEAT}:)"  # before the E of "N: ... E: ..."
)


class Cell(NamedTuple):
    """A cell's text without its quotes, its place in the row, and the mark that ends it."""

    text: str
    start: int
    mark: str

    @property
    def introduces(self) -> bool:
        """Whether it ends as "Anna:" or "Anna —" does, and not as a column."""
        return self.mark not in DELIMITERS

    @property
    def placed(self) -> str:
        """The text where it stood, so that a message counts characters from the row's start."""
        return " " * self.start + self.text


def split(row: str, end: str) -> list[Cell]:
    """The cells of a row, each ended by the pattern `end`. A cell may be quoted as in CSV."""
    cells = []
    pattern = rf'(?is)(?: *"(?P<quoted>(?:[^"]|"")*+)" *|(?P<bare>.*?))(?P<mark>{end}|\Z)'
    for found in re.finditer(pattern, row):
        part = "bare" if found["quoted"] is None else "quoted"
        cells.append(Cell(found[part], found.start(part), found["mark"]))
        if not found["mark"]:
            break
    return cells


def read_row(row: str, reading: Reading, *, has_notes: bool = True) -> Row:
    """The hands of a row. Without `has_notes`, a label must introduce its cards."""
    trump, row = _statements.stated_trump(row)
    if trump is not None:
        reading = reading.under(trump)
    if not re.match(r" *\d+:", row):  # which is a label, and may be a seat
        row = card_words.without_numbering(row)
    row = re.sub(rf"(?i)^( *(?:{_statements.SEAT_WORD})?\d+) ", rf"\1{_AFTER_NUMBER}", row)
    return _Cells(row, reading, has_notes).read()


class _Cells:
    """A row's cells that are not empty. A run of them is a range of their indices."""

    def __init__(self, row: str, reading: Reading, has_notes: bool) -> None:
        self.row, self.reading, self.has_notes = row, reading, has_notes
        self.size = reading.rules.hand_size
        self.cells: list[Cell] = []
        self.words: list[list[card_words.Word]] = []
        for cell in split(row, _CELL_END):
            if words := list(card_words.words(cell.text)):
                self.cells.append(cell)
                self.words.append(words)

    def read(self) -> Row:
        runs = self._runs()
        if len(runs) not in (1, SEATS):
            self._cards(range(runs[0].start, runs[-1].stop) if runs else range(len(self.cells)))
            raise refusal("no_hand", "this is neither one hand nor four")
        hands: list[Hand] = []
        seats = []
        labels_start = 0
        for at, run in enumerate(runs):
            runs[at], found = self._hands_within(run)
            hands += found
            seats.append(self._pass_over(range(labels_start, runs[at].start)))
            labels_start = runs[at].stop
        seat_after = self._pass_over(range(labels_start, len(self.cells)))
        card_text.refuse_mixed_tens(self._text(run) for run in runs)
        if len(hands) == 1:
            seat = seat_after if seats[0] is None else seats[0]
            return Row(tuple(hands), self.reading.trump, seat)
        if len(hands) != SEATS:
            raise refusal("no_hand", "this is neither one hand nor four")
        if len(runs) == 1 and seats[0] is not None and re.match(r"\s*[NESW]:", self.row):
            # PBN names the first seat alone, and goes round the table from it.
            seats = [(seats[0] + turn) % SEATS for turn in range(SEATS)]
        return Row(_labels.seated(hands, seats), self.reading.trump)

    def _runs(self) -> list[range]:
        runs = []
        for is_label, group in groupby(range(len(self.cells)), self._is_label):
            if not is_label:
                indices = list(group)
                runs.append(range(indices[0], indices[-1] + 1))
        # A number or initials that stand apart from the cards are a label too.
        return [run for run in runs if not _labels.is_label(self._text(run))] or runs

    def _is_label(self, at: int) -> bool:
        cell, words = self.cells[at], self.words[at]
        if not all(word.symbols for word in words):
            return (self.has_notes or cell.introduces) and _labels.is_label(cell.text)
        if re.fullmatch(card_words.INITIALS, cell.text.strip()):
            return True
        if cell.mark != ":" or len(words) > 1 or at + 1 == len(self.cells):
            return False
        if card_words.suit_named(words[0].text) is None:
            return _labels.is_label(cell.text)
        # "S: A87" heads the spades, and "S: A♠ 8♠" is South.
        return self.cells[at + 1].mark != ":" and self._count(at + 1) > 0

    def _pass_over(self, labels: range) -> int | None:
        """The seat that these labels name, if any."""
        seat = None
        for at in labels:
            cell = self.cells[at]
            is_number = cell.mark == ":" and cell.text.strip().isdecimal()
            named = _statements.seat_named(f"seat {cell.text}" if is_number else cell.text)
            if named is None or not cell.introduces:
                _labels.pass_over(cell.text, self.reading)
            seat = seat if named is None else named
        return seat

    def _hands_within(self, run: range) -> tuple[range, list[Hand]]:
        """The run less the labels at its ends, and its hands.

        A cell that is only a number or a suit is a part of the cards in "8, 7 ♠, ...", and a label
        beside a hand that fills one cell.
        """
        solid = [at for at in run if not self._is_loose(at)] or list(run)
        core = range(solid[0], solid[-1] + 1)
        if core != run:
            is_spread = all(self._count(at) < self.size - 1 for at in solid)
            joins = is_spread or self.cells[max(core.start - 1, 0)].introduces
            starts = (run.start if joins else core.start, core.start)
            stops = (run.stop if is_spread else core.stop, core.stop)
            for start, stop in product(starts, stops):
                with suppress(TrickbitError):
                    return range(start, stop), self._hands(range(start, stop))
        return core, self._hands(core)

    def _is_loose(self, at: int) -> bool:
        first, *rest = self.words[at]
        return not rest and bool(first.symbols) and not self._count(at)

    def _hands(self, run: range) -> list[Hand]:
        parts = self._four_parts(run)
        try:
            cards = self._cards(run)
        except TrickbitError:
            if not parts:
                raise
        else:
            if len(cards) <= 2 * self.size:
                self._refuse_initials(run)
                return [Hand(cards)]
            if not parts:
                return self._dealt_in_turn(cards, run)
        hands = []
        for seat, part in enumerate(parts):
            with located(phrase("seat {seat}", seat=seat)):
                hands.append(Hand(self.reading.cards(part)))
        return hands

    def _four_parts(self, run: range) -> list[str]:
        """The texts of four hands, if one kind of mark or PBN's spaces part the run so."""
        for delimiter in DELIMITERS:
            ends = [at + 1 for at in run[:-1] if self.cells[at].mark == delimiter]
            if len(ends) == SEATS - 1:
                bounds = pairwise([run.start, *ends, run.stop])
                return [self._text(range(*bound)) for bound in bounds]
        parts = self._text(run).strip().rstrip("]").split()
        return parts if len(parts) == SEATS and all(p.count(".") == 3 for p in parts) else []

    def _dealt_in_turn(self, cards: list[int], run: range) -> list[Hand]:
        bounds = range(0, SEATS * self.size + 1, self.size)
        if len(cards) != bounds[-1]:
            template = "{count} cards are neither a hand of {size} nor a deal of {whole}"
            raise refusal("no_hand", template, count=len(cards), size=self.size, whole=bounds[-1])
        if len(run) > 1 and not {0, *accumulate(map(self._count, run))}.issuperset(bounds):
            template = "the columns do not divide the deal into hands of {size}"
            raise refusal("no_hand", template, size=self.size)
        hands = []
        for seat, (start, stop) in enumerate(pairwise(bounds)):
            with located(phrase("seat {seat}", seat=seat)):
                hands.append(Hand(cards[start:stop]))
        return hands

    def _refuse_initials(self, run: range) -> None:
        """Beside a cell with the rest of a hand, "KC" is as likely a player as a king."""
        if len(run) != 2:
            return
        for lone, rest in (run, reversed(run)):
            text = self.cells[lone].text.replace(" ", "")
            if len(text) == 2 and text.isalpha() and self._count(rest) >= self.size - 1:
                raise refusal(
                    "ambiguous_label",
                    "{text} is ambiguous: it may be a card, or a name beside a hand that has "
                    "{count} cards. Add a header, or put the whole hand in one cell",
                    text=brief(text),
                    count=self._count(rest),
                )

    def _text(self, run: range) -> str:
        if not run:
            return self.row
        first, last = self.cells[run[0]], self.cells[run[-1]]
        # The row's last cell takes what follows it, which may be the dash of an empty suit.
        stop = None if run.stop == len(self.cells) else last.start + len(last.text)
        return " " * first.start + self.row[first.start : stop]

    def _cards(self, run: range) -> list[int]:
        return self.reading.cards(self._text(run))

    def _count(self, at: int) -> int:
        """How many cards a cell is by itself."""
        try:
            return len(self.reading.cards(self.cells[at].text))
        except TrickbitError:
            return 0
