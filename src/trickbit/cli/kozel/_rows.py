"""Finds the hand or the deal in one row of text, as people type it or a spreadsheet saves it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from trickbit import Hand, TrickbitError
from trickbit._base import card_text
from trickbit._base.errors import located

SEATS = 4
_SEPARATORS = "\t;,|/:"
_CELL = re.compile(
    rf'(?:^|(?P<before>[{_SEPARATORS}]))(?: *"(?P<quoted>(?:[^"]|"")*+)" *(?![^{_SEPARATORS}])'
    rf"|(?P<bare>[^{_SEPARATORS}]*))"
)
_RANK = "(?:10|[2-9tjqkaвдкт])"
_CARD = re.compile(
    f"(?:{_RANK}[{''.join(card_text.SUITS)}]|[♣♠♥♦♧♤♡♢]{_RANK}|[br]j)", re.IGNORECASE
)
_WORD = re.compile(rf"[^\s{_SEPARATORS}+\"'\[\]()]+")
_NUMBERING = re.compile(r"^\s*#?\d+[.)]?\s+")
_EMOJI = dict.fromkeys([0xFE0E, 0xFE0F])
_LIST_MARKS = str.maketrans("[]'", "   ")  # what Python puts around a list of cards
_FEWEST_CARDS = 3


class Cell(NamedTuple):
    """A cell's text, its place in the row and the separator in front of it."""

    before: str
    start: int
    text: str


def is_title(row: str) -> bool:
    """Whether a row is words, and not a try at a hand. "As" and "the" alone do not make a hand."""
    counts = _card_counts(row)
    return not all(counts) and sum(counts) < _FEWEST_CARDS


def hands_of_row(row: str, hand_size: int) -> tuple[Hand, ...]:
    """One hand or four. Columns before and after the cards, such as names, are passed over."""
    cells = _cells(_NUMBERING.sub(lambda number: " " * len(number[0]), row))
    columns = [at for at, cell in enumerate(cells) if _holds_cards(cell.text)]
    return _hands(cells[columns[0] : columns[-1] + 1] if columns else cells, hand_size)


def hands_of_arguments(arguments: Sequence[str], hand_size: int) -> tuple[Hand, ...]:
    """One hand or four, from a command's arguments, which hold nothing but cards."""
    return _hands(_cells("\t".join(arguments)), hand_size)


def _cells(row: str) -> list[Cell]:
    cells = []
    for found in _CELL.finditer(row.translate(_LIST_MARKS)):
        part = "bare" if found["quoted"] is None else "quoted"
        if found[part].strip():
            cells.append(Cell(found["before"] or "", found.start(part), found[part]))
    return cells


def _card_counts(text: str) -> list[int]:
    return list(map(_card_count, _WORD.findall(text)))


@lru_cache(maxsize=256)
def _card_count(word: str) -> int:
    """How many cards a word seems to be. It may still hold a slip."""
    plain = word.translate(_EMOJI)
    rest, cards = _CARD.subn("", plain)
    return cards if 4 * len(rest) <= len(plain) else 0


def _holds_cards(text: str) -> bool:
    counts = _card_counts(text)
    return sum(counts) > counts.count(0) or sum(counts) >= _FEWEST_CARDS


def _hands(cells: list[Cell], hand_size: int) -> tuple[Hand, ...]:
    groups = _parse(cells)
    cards = list(chain.from_iterable(groups))
    if len(cards) <= 2 * hand_size:
        return (Hand(cards),)
    hands = []
    for seat, (start, end) in enumerate(pairwise(_seat_bounds(cells, groups, hand_size))):
        with located(f"seat {seat}"):
            hands.append(Hand(cards[start:end]))
    return tuple(hands)


_parse_word = lru_cache(maxsize=256)(card_text.parse)


def _parse(cells: list[Cell]) -> list[list[int]]:
    """The cards of each cell."""
    # Each cell keeps its place, so that a message counts characters from the start of the row.
    row = ""
    for cell in cells:
        row = row.ljust(cell.start) + cell.text
    try:
        groups = [
            [card for word in cell.text.split() for card in _parse_word(word)] for cell in cells
        ]
    except TrickbitError:
        card_text.parse(row)
        raise
    card_text.refuse_mixed_tens([row])
    return groups


def _seat_bounds(cells: list[Cell], groups: list[list[int]], hand_size: int) -> list[int]:
    """Where each seat's cards start, and where the last ends. The writer's own grouping rules."""
    *starts, total = accumulate(map(len, groups), initial=0)
    for separator in _SEPARATORS:
        marked = [
            at for at, cell in zip(starts, cells, strict=True) if at and cell.before == separator
        ]
        if len(marked) == SEATS - 1:
            return [0, *marked, total]
    bounds = list(range(0, SEATS * hand_size + 1, hand_size))
    if total != bounds[-1]:
        raise TrickbitError(
            f"{total} cards are neither a hand of {hand_size} nor a deal of {bounds[-1]}"
        )
    if len(cells) > 1 and not {*starts, total}.issuperset(bounds):
        raise TrickbitError(f"the columns do not divide the deal into hands of {hand_size}")
    return bounds
