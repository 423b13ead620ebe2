"""What the readers of hands are told, and what they give back."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from trickbit import Hand, Suit, TrickbitError, kozel
from trickbit._base import card_text
from trickbit._base.message import Message

SEATS = 4


class Reading(NamedTuple):
    """The rules, the trump in force, and whether the user gave it or it is only the default."""

    rules: kozel.Rules
    trump: Suit
    is_trump_given: bool

    @property
    def judges_teams(self) -> bool:
        """Whether a verdict depends on who sits opposite whom."""
        return self.rules.redeal is not None and self.rules.redeal.team_queens

    def under(self, trump: Suit) -> "Reading":
        """This reading, where the file has named a trump."""
        return Reading(self.rules, trump, True)

    def cards(self, text: str) -> list[int]:
        """The cards of a text, in which «кочерга» is this deck's top card."""
        return card_text.parse(self.rules._for_deck(text))


class Row(NamedTuple):
    """The four hands of a deal, or one hand and perhaps its seat."""

    hands: tuple[Hand, ...]
    trump: Suit
    seat: int | None = None


class Entry(NamedTuple):
    """A row or its fault, at a "line" or an "index" of a file."""

    unit: str
    number: int
    row: Row | TrickbitError


class Block(NamedTuple):
    """Rows that follow each other from `number` on. The arrays hold until the next is read."""

    unit: str
    number: int
    hands: NDArray[np.uint64]
    trumps: NDArray[np.uint8]

    def entries(self) -> Iterator[Entry]:
        """The rows one by one."""
        rows = zip(self.hands.tolist(), self.trumps.tolist(), strict=True)
        for number, (words, trump) in enumerate(rows, self.number):
            try:
                yield Entry(self.unit, number, Row(tuple(map(Hand.from_bits, words)), Suit(trump)))
            except TrickbitError as error:
                yield Entry(self.unit, number, error)


def refusal(code: str, template: str, **fields: Any) -> TrickbitError:
    """An error with a code and fields."""
    return TrickbitError(Message(code, template, **fields))
