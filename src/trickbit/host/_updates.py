"""What a table tells its seats."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from trickbit._base.json_values import plain_fields
from trickbit._base.message import Message
from trickbit._base.once import made_once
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
        return self._say("{name} resigned.", name=names[self.seat])


@made_once
@dataclass(frozen=True)
class HandedOver(Event):
    """A bot plays for this seat from now on."""

    __module__ = "trickbit.host"

    seat: int
    bot: str

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say("The bot {bot} now plays for {name}.", name=names[self.seat])


@made_once
@dataclass(frozen=True)
class TakenBack(Event):
    """A seat has taken its place back from a bot."""

    __module__ = "trickbit.host"

    seat: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say("{name} took over from the bot.", name=names[self.seat])


@made_once
@dataclass(frozen=True)
class Update:
    """What one command did, and the table's version after it. Version 0 is the opening deal."""

    __module__ = "trickbit.host"

    version: int
    events: tuple[Event, ...]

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
    """

    __module__ = "trickbit.host"

    version: int
    view: MatchView
    updates: tuple[Update, ...]
    bots: dict[int, str]
    resigned: int | None
