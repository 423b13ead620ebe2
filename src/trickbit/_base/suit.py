"""The four suits."""

from enum import IntEnum

from trickbit._base import card_words, checks
from trickbit._base.errors import TrickbitError
from trickbit._base.message import Message, phrase


class Suit(IntEnum):
    """A suit. `Suit("H")`, `Suit("♥")`, `Suit("ч")` and `Suit("hearts")` are all hearts."""

    __module__ = "trickbit"

    CLUBS = 0
    SPADES = 1
    HEARTS = 2
    DIAMONDS = 3

    @classmethod
    def _missing_(cls, value: object) -> "Suit":
        return as_suit(value)

    @property
    def sign(self) -> str:
        """One of ♣ ♠ ♥ ♦."""
        return card_words.SUIT_SIGNS[self]

    def __str__(self) -> str:
        return card_words.SUIT_LETTERS[self]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Suit.{self.name}"


_LONGEST_NAME = 32
_NAMES = phrase("clubs"), phrase("spades"), phrase("hearts"), phrase("diamonds")
_BY_LETTER = {str(suit): suit for suit in Suit}


def suit_name(suit: int) -> Message:
    """A suit in a sentence, such as "clubs"."""
    return _NAMES[suit]


def as_suit(value: object) -> Suit:
    """A Suit from itself, its text or its number."""
    if isinstance(value, Suit):
        return value
    if not isinstance(value, str):
        if hasattr(value, "suit"):  # as a number, the card 2C would pass for hearts
            raise TypeError(f"expected a suit, not {checks.brief(value)}: pass its .suit")
        return Suit(checks.integer(value, "a suit's number", 0, 3))
    if value in _BY_LETTER:
        return _BY_LETTER[value]
    text = value.strip()
    number = card_words.suit_named(text) if len(text) < _LONGEST_NAME else None
    if number is None:
        template = "unknown suit {given}: write C, S, H or D"
        raise TrickbitError(Message("unknown_suit", template, given=checks.brief(value)))
    return Suit(number)
