"""What happens in a match of either game.

Every event is public: any seat may be told all of it. What only one seat knows is in its view.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from trickbit._base.json_values import plain_fields

if TYPE_CHECKING:
    from trickbit import Card, Suit, duel, kozel

__all__ = [
    "Answered",
    "Caught",
    "DealBegan",
    "DealEnded",
    "Event",
    "Fined",
    "MatchWon",
    "PlayBegan",
    "Played",
    "Redealt",
    "TrickScored",
    "TrickTaken",
    "TrumpSet",
]


@cache
def _snake_case(name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", name).lower()


def _shown(cards: Iterable[Card]) -> str:
    return " ".join(card.show(ascii=True) for card in cards)


@dataclass(frozen=True)
class Event:
    """The base of all events."""

    def to_json(self) -> dict[str, Any]:
        """The fields as JSON values, with the class's name in snake case as `type`."""
        return {"type": _snake_case(type(self).__name__), **plain_fields(self)}

    def describe(self, names: Sequence[str] | None = None) -> str:
        """One English sentence, calling the seats by these names."""
        return self._sentence(names or [f"Seat {seat}" for seat in range(4)])

    def __str__(self) -> str:
        return self.describe()

    def _sentence(self, names: Sequence[str]) -> str:
        return repr(self)


@dataclass(frozen=True)
class DealBegan(Event):
    """A deal begins. Its re-deals keep its number."""

    number: int

    def _sentence(self, names: Sequence[str]) -> str:
        return f"Deal {self.number} begins."


@dataclass(frozen=True)
class TrumpSet(Event):
    """Kozel: `seat` named the trump or turned it up; None when the rules fix it."""

    trump: Suit
    seat: int | None
    face_up: tuple[Card, ...]

    def _sentence(self, names: Sequence[str]) -> str:
        suit = self.trump.name.lower()
        if self.seat is None:
            return f"{suit.title()} are trumps."
        if self.face_up:
            return f"{names[self.seat]} turned up {_shown(self.face_up)}: {suit} are trumps."
        return f"{names[self.seat]} named {suit} as trumps."


@dataclass(frozen=True)
class Answered(Event):
    """Kozel: a seat claimed or waived a re-deal. Which of the two is its secret."""

    seat: int

    def _sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} answered."


@dataclass(frozen=True)
class Redealt(Event):
    """Kozel: the cards go back into the deck. Nobody is told whose hand did not stand, or why."""

    def _sentence(self, names: Sequence[str]) -> str:
        return "The cards are dealt again."


@dataclass(frozen=True)
class Fined(Event):
    """Kozel: the dealer's team takes the house's penalty for repeated re-deals."""

    team: int
    penalty: int

    def _sentence(self, names: Sequence[str]) -> str:
        return f"Team {self.team} takes a penalty of {self.penalty} for the re-deals."


@dataclass(frozen=True)
class PlayBegan(Event):
    """The deal stands, and the first card is due."""

    leader: int

    def _sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.leader]} to lead."


@dataclass(frozen=True)
class Played(Event):
    """A seat played a card."""

    seat: int
    card: Card

    def _sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} played {_shown([self.card])}."


@dataclass(frozen=True)
class TrickTaken(Event):
    """Kozel: the seat `winner` took a trick, with its card points."""

    leader: int
    cards: tuple[Card, ...]
    winner: int
    points: int

    def _sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.winner]} took {_shown(self.cards)}, worth {self.points}."


@dataclass(frozen=True)
class Caught(Event):
    """Kozel: the top card caught the queen of clubs, which was `team`'s. The deal ends."""

    leader: int
    cards: tuple[Card, ...]
    team: int

    def _sentence(self, names: Sequence[str]) -> str:
        return f"Team {self.team}'s queen of clubs is caught in {_shown(self.cards)}."


@dataclass(frozen=True)
class TrickScored(Event):
    """Duel: a lead and its reply scored these points and this bonus, by player."""

    leader: int
    cards: tuple[Card, ...]
    points: tuple[int, int]
    bonus: tuple[int, int]

    def _sentence(self, names: Sequence[str]) -> str:
        gains = ", ".join(
            f"{name} {points}" + (f" (bonus {bonus})" if bonus else "")
            for name, points, bonus in zip(names, self.points, self.bonus, strict=False)
        )
        return f"{_shown(self.cards)} scored: {gains}."


@dataclass(frozen=True)
class DealEnded(Event):
    """A deal was played out, or cut short by a catch or by the win."""

    result: kozel.DealResult | duel.DealResult

    def _sentence(self, names: Sequence[str]) -> str:
        return str(self.result)


@dataclass(frozen=True)
class MatchWon(Event):
    """The match is over. `winner` is a team in Kozel and a player in Duel."""

    winner: int

    def _sentence(self, names: Sequence[str]) -> str:
        side = names[self.winner] if len(names) == 2 else f"Side {self.winner}"
        return f"{side} won the match."
