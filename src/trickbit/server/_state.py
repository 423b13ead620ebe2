"""The JSON of what a seat or a spectator is told."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from trickbit import Card, host
from trickbit._base.json_values import plain
from trickbit._base.language import said, speaking
from trickbit._base.scene import shown
from trickbit.events import Event
from trickbit.host._moment import Moment
from trickbit.server._extension import extension_of
from trickbit.server._seats import Settings

_MARK = "\0"  # stands on both sides of a card in a sentence; no name may hold it


class Wishes(NamedTuple):
    """How a caller asks for its state."""

    language: str
    worded: bool  # each event has its sentence
    live: bool  # with who is connected and the clock, and pushed when those change


class States:
    """The states of one moment. What several readers share is converted once."""

    def __init__(self, settings: Settings, moment: Moment, earlier: "States | None" = None) -> None:
        self.moment, self._settings = moment, settings
        self._view = moment.public_view()
        self._extension = extension_of(self._view.game)
        self._tables: dict[object, dict[str, Any]] = {}
        # A card changes few of the fields, and seldom the long ones: the rules and the results.
        before, converted = (vars(earlier._view), earlier._public) if earlier else ({}, {})
        self._public: dict[str, Any] = {
            name: converted[name] if name in before and before[name] == value else plain(value)
            for name, value in vars(self._view).items()
        }

    def json(self, seat: int | None, since: int | None, wishes: Wishes) -> dict[str, Any]:
        """The JSON of `SeatState`, for a seat or a spectator."""
        if (key := (since, wishes)) not in self._tables:
            with speaking(wishes.language):
                self._tables[key] = self._table(since, wishes)
        return {"version": self.moment.version, "view": self._view_of(seat), **self._tables[key]}

    def _view_of(self, seat: int | None) -> dict[str, Any]:
        if seat is None:
            empty: dict[str, Any] = {"seat": None, "hand": [], "legal": []}
            return self._public | empty | self._extension.beside_view(self._view)
        view = self.moment.views[seat]
        own = view._json_without(tuple(self._public))
        return self._public | own | self._extension.beside_view(view)

    def _table(self, since: int | None, wishes: Wishes) -> dict[str, Any]:
        moment, settings, names = self.moment, self._settings, self._settings.labels()
        return {
            "players": [
                {"name": n, "bot": moment.bots.get(i)} for i, n in enumerate(settings.names)
            ],
            "resigned": moment.resigned,
            "updates": [
                update_json(u, names if wishes.worded else None) for u in moment.updates(since)
            ],
            "names": names,
            "series": moment.series.to_json(),
            "hints": settings.hints,
            "move_seconds": settings.move_seconds,
        }


def update_json(update: host.Update, names: Sequence[str] | None) -> dict[str, Any]:
    """The JSON of `Update`. With the seats' names, each event has its sentence."""
    fields = update.to_json()
    if names is not None:
        for event, told in zip(update.events, fields["events"], strict=True):
            told |= _sentence(event, names)
    return fields


def _sentence(event: Event, names: Sequence[str]) -> dict[str, Any]:
    pieces = said(event._sentence(names, _marked)).split(_MARK)
    words = [{"card": piece} if at % 2 else piece for at, piece in enumerate(pieces) if piece]
    return {"text": said(event._sentence(names, shown)), "words": words}


def _marked(cards: Iterable[Card]) -> str:
    return " ".join(f"{_MARK}{card}{_MARK}" for card in cards)
