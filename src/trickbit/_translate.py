"""`trickbit.translate`."""

from collections.abc import Sequence

from trickbit._base import checks
from trickbit._base.language import said, speaking, speaks_english
from trickbit._base.message import CardText
from trickbit._base.scene import shown
from trickbit._base.suit import Suit
from trickbit._core.cards import Card, Hand
from trickbit._game.events import Event, seat_names


def translate(value: object, language: str, names: Sequence[str] | None = None) -> str:
    """What a player reads about a value, in "en" or "ru". Any thread or task may call it.

    Args:
        value: An error, an event, evidence for a re-deal, a deal's result, a payout, advice, a
            mistake, a card or a hand.
        language: A tag or a locale's name, such as "ru", "ru-RU" or "ru_RU.UTF-8".
        names: What to call each seat.
    """
    with speaking(language):
        if isinstance(value, Event):
            if speaks_english():
                return value.describe(names)
            return said(value._sentence(names or seat_names(), shown))
        if hasattr(value, "_sentence"):
            return said(value._sentence())
        if isinstance(value, Card | Hand):
            return said(CardText(value.show()))
        if isinstance(value, str | BaseException | Suit):
            return said(value)
    raise TypeError(f"there are no words for {checks.brief(value)}")
