"""What a table tells its seats and its spectators."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from trickbit._base.json_values import plain, plain_fields
from trickbit._base.message import Message
from trickbit._base.once import made_once, made_twice
from trickbit._game.events import Event, Show
from trickbit._game.view import MatchView


@made_once
@dataclass(frozen=True)
class Resigned(Event):
    """A seat gave the match up for its side. `winner` is the other team or player."""

    __module__ = "trickbit.host"

    seat: int
    winner: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say("{who} resigned.", who=names[self.seat])


@made_once
@dataclass(frozen=True)
class HandedOver(Event):
    """A bot plays for this seat from now on."""

    __module__ = "trickbit.host"

    seat: int
    bot: str

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say("The bot {bot} now plays for {who}.", who=names[self.seat])


@made_once
@dataclass(frozen=True)
class TakenBack(Event):
    """A seat has taken its place back from a bot."""

    __module__ = "trickbit.host"

    seat: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say("{who} took over from the bot.", who=names[self.seat])


@made_once
@dataclass(frozen=True)
class TimedOut(Event):
    """The seat on turn has run out of time. `HandedOver` follows."""

    __module__ = "trickbit.host"

    seat: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say("{who} ran out of time.", who=names[self.seat])


@made_once
@dataclass(frozen=True)
class RematchBegan(Event):
    """`seat` has begun another match at this table. `match` is its number, from 2."""

    __module__ = "trickbit.host"

    _beats = 3

    seat: int
    match: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say("{who} began match {match}.", who=names[self.seat])


@made_once
@dataclass(frozen=True)
class Update:
    """What one command did.

    Attributes:
        version: The table's version after it. Version 0 is the opening deal.
        events: What happened, in order.
        is_repeat: Whether this answers a command that had been applied before. It plays no part in
            equality or JSON, so a repeat's answer equals the first.
    """

    __module__ = "trickbit.host"

    version: int
    events: tuple[Event, ...]
    is_repeat: bool = field(default=False, compare=False, repr=False)

    def to_json(self) -> dict[str, Any]:
        """The version and the events as JSON values."""
        return plain_fields(self, without=("is_repeat",))


@made_once
@dataclass(frozen=True)
class Series:
    """The score of a table's matches.

    Attributes:
        match: The number of the latest match, from 1.
        wins: By side, the finished matches that it has won.
        draws: The finished matches that nobody has won.
    """

    __module__ = "trickbit.host"

    match: int = 1
    wins: tuple[int, int] = (0, 0)
    draws: int = 0

    def to_json(self) -> dict[str, Any]:
        """The fields as JSON values."""
        return plain_fields(self)


@made_once
@dataclass(frozen=True)
class Snapshot:
    """A table at one instant, as one seat may know it.

    Attributes:
        version: The number of commands applied.
        view: The seat's view.
        updates: Those after the version that was asked for.
        bots: The name of the bot in each seat that a bot holds.
        resigned: The seat that resigned, if any.
        series: The score of the table's matches.
    """

    __module__ = "trickbit.host"

    version: int
    view: MatchView
    updates: tuple[Update, ...]
    bots: dict[int, str]
    resigned: int | None
    series: Series = Series()


class PublicView:
    """A match as a spectator sees it: those attributes of the game's `MatchView` that are public.

    Every game has `game`, `rules`, `turn`, `number`, `is_over`, `winner`, `results`, `trick` and
    `history`. Each adds its score, and what else lies open in it.
    """

    __module__ = "trickbit.host"

    def __init__(self, fields: Mapping[str, Any]) -> None:
        if vars(self):
            raise made_twice(self)
        vars(self).update(fields)

    def to_json(self) -> dict[str, Any]:
        """The view as JSON values."""
        return {name: plain(value) for name, value in vars(self).items()}

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"a spectator's view has no {name!r}")

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a view never changes")

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, PublicView) else NotImplemented

    def __repr__(self) -> str:
        return f"<PublicView of {self.game}: deal {self.number}>"


@made_once
@dataclass(frozen=True)
class PublicSnapshot:
    """A table at one instant, as anyone may know it. The attributes are those of `Snapshot`."""

    __module__ = "trickbit.host"

    version: int
    view: PublicView
    updates: tuple[Update, ...]
    bots: dict[int, str]
    resigned: int | None
    series: Series

    @property
    def events(self) -> tuple[Event, ...]:
        """The events of all the updates, in order."""
        return tuple(event for update in self.updates for event in update.events)
