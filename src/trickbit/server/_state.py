"""The JSON of what a seat or a spectator is told."""

from collections.abc import Iterable, Sequence
from typing import Any

from trickbit import Card, host
from trickbit._base.language import said
from trickbit._base.scene import shown
from trickbit.events import Event
from trickbit.host._moment import Moment
from trickbit.server._extension import extension_of
from trickbit.server._seats import Seat

_MARK = "\0"  # stands on both sides of a card in a sentence; no name may hold it


def state_json(seat: Seat, moment: Moment, since: int | None, *, worded: bool) -> dict[str, Any]:
    """The JSON of `SeatState`, in the current language. `worded` gives each event its sentence."""
    settings, extension = seat.settings, extension_of(seat.table.game)
    names = settings.labels()
    if seat.number is None:
        view = extension.public_json(moment.public_view())
    else:
        view = extension.view_json(moment.views[seat.number])
    return {
        "version": moment.version,
        "view": view,
        "players": [{"name": n, "bot": moment.bots.get(i)} for i, n in enumerate(settings.names)],
        "resigned": moment.resigned,
        "updates": [update_json(u, names if worded else None) for u in moment.updates(since)],
        "names": names,
        "series": moment.series.to_json(),
        "hints": settings.hints,
        "move_seconds": settings.move_seconds,
    }


def update_json(update: host.Update, names: Sequence[str] | None) -> dict[str, Any]:
    """The JSON of `Update`. With the seats' names, each event has its sentence."""
    fields = update.to_json()
    if names is not None:
        for event, plain in zip(update.events, fields["events"], strict=True):
            plain |= _sentence(event, names)
    return fields


def _sentence(event: Event, names: Sequence[str]) -> dict[str, Any]:
    pieces = said(event._sentence(names, _marked)).split(_MARK)
    words = [{"card": piece} if at % 2 else piece for at, piece in enumerate(pieces) if piece]
    return {"text": said(event._sentence(names, shown)), "words": words}


def _marked(cards: Iterable[Card]) -> str:
    return " ".join(f"{_MARK}{card}{_MARK}" for card in cards)
