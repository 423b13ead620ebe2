"""The events that any game may have. Every event is public: any seat may be told all of it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, ClassVar, TypeAlias

from trickbit._base.json_values import plain_fields
from trickbit._base.message import Message, counted, phrase
from trickbit._base.once import made_once
from trickbit._base.scene import shown
from trickbit._core.cards import Card

Show: TypeAlias = Callable[[Iterable[Card]], str]
"""Writes the cards of a sentence."""


def seat_names(seats: int = 4) -> list[str]:
    """What seats without a name are called."""
    return [phrase("Seat {seat}", seat=seat) for seat in range(seats)]


@cache
def _snake_case(name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", name).lower()


@made_once
@dataclass(frozen=True)
class Event:
    """The base of all events."""

    __module__ = "trickbit.events"

    _beats: ClassVar[int] = 1  # how long people need to take it in, in bots' pauses

    @property
    def code(self) -> str:
        """The kind of event: the class's name in snake case."""
        return _snake_case(type(self).__name__)

    def to_json(self) -> dict[str, Any]:
        """The fields as JSON values, with the code as `type`."""
        return {"type": self.code, **plain_fields(self)}

    def describe(self, names: Sequence[str] | None = None) -> str:
        """One English sentence, calling the seats by these names."""
        return str(self._sentence(names or seat_names(), partial(shown, ascii=True)))

    def __str__(self) -> str:
        return self.describe()

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        """The sentence, with the seats' `names`. `show` writes an iterable of cards."""
        return self._say("{event!r}", event=self)

    def _say(self, template: str, **fields: object) -> Message:
        """The template, filled with the event's own fields and these."""
        return Message(self.code, template, **vars(self) | fields)


@made_once
@dataclass(frozen=True)
class DealBegan(Event):
    """A deal begins. Its re-deals keep its number."""

    __module__ = "trickbit.events"

    number: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say("Deal {number} begins.")


@made_once
@dataclass(frozen=True)
class PlayBegan(Event):
    """The deal stands, and the first card is due."""

    __module__ = "trickbit.events"

    leader: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say("{who} to lead.", who=names[self.leader])


@made_once
@dataclass(frozen=True)
class Played(Event):
    """A seat played a card."""

    __module__ = "trickbit.events"

    seat: int
    card: Card

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say("{who} played {card}.", who=names[self.seat], card=show([self.card]))


@made_once
@dataclass(frozen=True)
class TrickEnded(Event):
    """The base of the events that clear the table."""

    _beats = 3

    leader: int
    cards: tuple[Card, ...]


@made_once
@dataclass(frozen=True)
class TrickTaken(TrickEnded):
    """The seat `winner` took a trick, with its points."""

    __module__ = "trickbit.events"

    winner: int
    points: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        template = counted("points", "{who} took {cards}, worth {points}.")
        return self._say(template, who=names[self.winner], cards=show(self.cards))


@made_once
@dataclass(frozen=True)
class DealResult:
    """A finished deal. Each game's result has its `number`, and the match's `totals` after it."""

    number: int

    def to_json(self) -> dict[str, Any]:
        """The fields as JSON values."""
        return plain_fields(self)

    def __str__(self) -> str:
        return str(self._sentence())

    def _sentence(self) -> Message:
        template = "Deal {number} ended. The match stands at {totals[0]}-{totals[1]}."
        return Message("deal_ended", template, **vars(self))


@made_once
@dataclass(frozen=True)
class DealEnded(Event):
    """A deal was played out or cut short. `result` is the game's `DealResult`."""

    __module__ = "trickbit.events"

    _beats = 7

    result: Any

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        result: DealResult = self.result
        return result._sentence()


@made_once
@dataclass(frozen=True)
class MatchWon(Event):
    """The match is over. `winner` is a side: a team, or the player in a game for two."""

    __module__ = "trickbit.events"

    winner: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        if len(names) == 2:
            return self._say("{who} won the match.", who=names[self.winner])
        return self._say("Side {winner} won the match.")
