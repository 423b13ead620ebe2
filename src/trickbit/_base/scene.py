"""A picture of a deal, whatever the game, and its form as text. A card here is its index."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import SupportsIndex, TypeAlias, TypeVar

from trickbit._base import card_text, card_words
from trickbit._base.message import CardText

AnyCard = TypeVar("AnyCard", bound=SupportsIndex)
Groups: TypeAlias = Sequence[Sequence[SupportsIndex]]
"""Cards in order, in the runs that a player keeps apart."""

_LETTERS = str.maketrans(card_words.SUIT_SIGNS, card_words.SUIT_LETTERS)
_WIDTH = 80
_INDENT = 14


@dataclass(frozen=True)
class Seat:
    """One seat's cards. `legal` is None unless the seat is on turn and its cards are seen."""

    label: str
    groups: Groups
    hidden: int
    on_turn: bool
    legal: Iterable[SupportsIndex] | None


@dataclass(frozen=True)
class Trick:
    """Cards in the order of play, each with its seat."""

    label: str
    plays: Sequence[tuple[int, SupportsIndex]]


@dataclass(frozen=True)
class Scene:
    """A deal at one moment. `role` is the game's word for a seat."""

    title: str
    role: str
    seats: Sequence[Seat]
    tricks: Sequence[Trick]
    notes: Sequence[str]

    def __str__(self) -> str:
        """A row for each seat and trick. An arrow marks the seat on turn, and ? an unseen card."""
        lines = [self.title]
        for seat in self.seats:
            lines += _row(f"{'>' if seat.on_turn else ' '} {seat.label}", _runs(seat))
        for trick in self.tricks:
            leader = trick.plays[0][0]
            cards = shown(card for _, card in trick.plays)
            lines += _row(f"  {trick.label}", [f"{cards}, led by {self.role} {leader}"])
        return for_stdout("\n".join([*lines, *self.notes]))


def shown(cards: Iterable[SupportsIndex], *, ascii: bool = False) -> str:
    """Cards for people, in the order given."""
    return CardText(" ".join(card_text.show(int(card), ascii) for card in cards))


def for_stdout(text: str) -> str:
    """The text, with letters for the suits if stdout cannot write their signs."""
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except (UnicodeEncodeError, LookupError):
        return text.translate(_LETTERS)
    return text


def suit_of(card: SupportsIndex) -> int | None:
    """The number of a card's suit; None for a joker."""
    suit, value = divmod(int(card), 16)
    return suit if value else None


def by_suit(cards: Iterable[AnyCard]) -> list[list[AnyCard]]:
    """Each suit from its highest value down, and then the jokers."""

    def run_of(card: AnyCard) -> int:
        suit = suit_of(card)
        return 4 if suit is None else suit

    ordered = sorted(cards, key=lambda card: (run_of(card), -int(card)))
    return [list(run) for _, run in groupby(ordered, run_of)]


def recent_tricks(
    players: Sequence[int], history: Sequence[SupportsIndex], size: int, on_table: int
) -> list[Trick]:
    """The last finished trick of `size` cards and the one on the table, where they exist."""
    plays = list(zip(players, history, strict=True))
    start = len(plays) - on_table
    tricks = Trick("last trick", plays[max(start - size, 0) : start]), Trick("table", plays[start:])
    return [trick for trick in tricks if trick.plays]


def _runs(seat: Seat) -> list[str]:
    runs = [shown(group) for group in seat.groups]
    if seat.hidden:
        runs.append(" ".join("?" * seat.hidden))
    return runs or ["-"]


def _row(label: str, runs: list[str]) -> list[str]:
    lines = [label.ljust(_INDENT) + runs[0]]
    for run in runs[1:]:
        if len(joined := f"{lines[-1]} | {run}") < _WIDTH:
            lines[-1] = joined
        else:
            lines.append(" " * _INDENT + run)
    return lines
