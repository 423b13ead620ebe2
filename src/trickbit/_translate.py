"""`trickbit.translate`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from trickbit._base import checks
from trickbit._base.blocks import plain_text
from trickbit._base.errors import TrickbitError, message_of
from trickbit._base.language import said, show, speaking, speaks_english
from trickbit._base.message import N_, phrase
from trickbit._base.scene import shown
from trickbit._base.suit import Suit
from trickbit._core.cards import Card, Hand
from trickbit._game.events import Event, seat_names
from trickbit.records import Record, _sheet
from trickbit.records._format import checked_players

# What a table tells a player, reworded for names. A name cannot be declined as "seat 1" is.
_WITH_NAMES = {
    "seat {seat} cannot play {action}: {cause}": N_("{seat} cannot play {action}: {cause}"),
    "seat {seat} cannot play {action}: {cause}. Legal: {legal}": N_(
        "{seat} cannot play {action}: {cause}. Legal: {legal}"
    ),
    "seat {seat} is not on turn: seat {turn} is": N_("{seat} is not on turn: {turn} is"),
    "a bot plays for seat {seat}: take the seat back first": N_(
        "{seat}, a bot plays for you: take the seat back first"
    ),
    "no bot plays for seat {seat}": N_("no bot plays for {seat}"),
}


def translate(value: object, language: str, names: Sequence[str] | None = None) -> str:
    """What a player reads about a value, in "en" or "ru". Any thread or task may call it.

    Args:
        value: An error, an event, evidence for a re-deal, a deal's result, a payout, advice, a
            mistake, a card, a hand or the legal actions; or a record, for its score sheet.
        language: A tag or a locale's name, such as "ru", "ru-RU" or "ru_RU.UTF-8".
        names: What to call each seat, in an event, a table's refusal or a score sheet.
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
        if isinstance(value, tuple | list) and all(isinstance(a, Card | str) for a in value):
            return " ".join(show(a) if isinstance(a, Card) else str(a) for a in value)
        if isinstance(value, TrickbitError) and names is not None:
            return _refusal(value, names)
        if isinstance(value, str | BaseException | Suit):
            return said(value)
    raise TypeError(f"there are no words for {checks.brief(value)}")


def _event(event: Event, names: Sequence[str] | None) -> str:
    with _naming(names):
        if speaks_english():
            return event.describe(names)
        return said(event._sentence(names or seat_names(), shown))


def _refusal(error: TrickbitError, names: Sequence[str]) -> str:
    message = message_of(error)
    with _naming(names):
        if not names or message.template not in _WITH_NAMES:
            return said(error)
        fields = message.fields
        named = {key: names[fields[key]] for key in ("seat", "turn") if key in fields}
        return said(phrase(_WITH_NAMES[message.template], **fields | named))


@contextmanager
def _naming(names: Sequence[str] | None) -> Iterator[None]:
    """Refuses names that are no list of texts, or that lack a seat which the block looks up."""
    if names is not None and not _are_names(names):
        raise TypeError(f"names must be a list of texts, by seat, not {checks.brief(names)}")
    try:
        yield
    except IndexError:
        raise TrickbitError("names must have a name for each seat") from None


def _are_names(names: object) -> bool:
    if isinstance(names, str) or not isinstance(names, Sequence):
        return False
    return all(isinstance(name, str) for name in names)
