"""`trickbit.translate`."""

from collections.abc import Sequence

from trickbit._base import checks
from trickbit._base.blocks import plain_text
from trickbit._base.errors import TrickbitError
from trickbit._base.language import said, show, speaking, speaks_english
from trickbit._base.scene import shown
from trickbit._base.suit import Suit
from trickbit._core.cards import Card, Hand
from trickbit._game.events import Event, seat_names
from trickbit.records import Record, _sheet
from trickbit.records._format import checked_players


def translate(value: object, language: str, names: Sequence[str] | None = None) -> str:
    """What a player reads about a value, in "en" or "ru". Any thread or task may call it.

    Args:
        value: An error, an event, evidence for a re-deal, a deal's result, a payout, advice, a
            mistake, a card or a hand; or a record, for its score sheet.
        language: A tag or a locale's name, such as "ru", "ru-RU" or "ru_RU.UTF-8".
        names: What to call each seat, in an event or a score sheet.
    """
    with speaking(language):
        if isinstance(value, Event):
            return _event(value, names)
        if isinstance(value, Record):
            players = names and checked_players(names, value.rules.seats)
            return plain_text(_sheet.blocks(value, players))
        if hasattr(value, "_sentence"):
            return said(value._sentence())
        if isinstance(value, Card | Hand):
            return show(value)
        if isinstance(value, str | BaseException | Suit):
            return said(value)
    raise TypeError(f"there are no words for {checks.brief(value)}")


def _event(event: Event, names: Sequence[str] | None) -> str:
    if names is not None and not _are_names(names):
        raise TypeError(f"names must be a list of texts, by seat, not {checks.brief(names)}")
    try:
        if speaks_english():
            return event.describe(names)
        return said(event._sentence(names or seat_names(), shown))
    except IndexError:
        raise TrickbitError("names must have a name for each seat") from None


def _are_names(names: object) -> bool:
    if isinstance(names, str) or not isinstance(names, Sequence):
        return False
    return all(isinstance(name, str) for name in names)
