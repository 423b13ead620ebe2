"""What a picture of a deal holds, whatever the game and the medium."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from trickbit import Card, Hand, Suit
from trickbit._core.cards import ALL_CARDS

Groups: TypeAlias = Sequence[Sequence[Card]]
"""Cards in order, in the runs that a player keeps apart."""

_SUITS = [Hand(card for card in ALL_CARDS if card.suit is suit) for suit in (*Suit, None)]


@dataclass(frozen=True)
class Seat:
    """One seat's cards. `legal` is None unless the seat is on turn and its cards are seen."""

    label: str
    groups: Groups
    hidden: int
    on_turn: bool
    legal: Hand | None


@dataclass(frozen=True)
class Trick:
    """Cards in the order of play, each with its seat."""

    label: str
    plays: Sequence[tuple[int, Card]]


@dataclass(frozen=True)
class Scene:
    """A deal at one moment. `role` is the game's word for a seat."""

    title: str
    role: str
    seats: Sequence[Seat]
    tricks: Sequence[Trick]
    notes: Sequence[str]


def by_suit(hand: Hand) -> Groups:
    """Each suit from its highest value down, and then the jokers."""
    return [sorted(held, reverse=True) for suit in _SUITS if (held := hand & suit)]


def recent_tricks(
    players: Sequence[int], history: Sequence[Card], size: int, on_table: int
) -> list[Trick]:
    """The last finished trick of `size` cards and the one on the table, where they exist."""
    plays = list(zip(players, history, strict=True))
    start = len(plays) - on_table
    tricks = Trick("last trick", plays[max(start - size, 0) : start]), Trick("table", plays[start:])
    return [trick for trick in tricks if trick.plays]
