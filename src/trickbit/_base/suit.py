"""The four suits."""

from enum import IntEnum

from trickbit._base import card_text, checks
from trickbit._base.errors import TrickbitError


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
        return card_text.SUIT_SIGNS[self]

    def __str__(self) -> str:
        return card_text.SUIT_LETTERS[self]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Suit.{self.name}"


_RUSSIAN = ("трефы", "пики", "червы", "бубны", "крести")
_BY_TEXT = (
    {text: Suit(number) for text, number in card_text.SUITS.items()}
    | {suit.name.lower(): suit for suit in Suit}
    | {name: Suit(i % 4) for i, name in enumerate(_RUSSIAN)}
)


def as_suit(value: object) -> Suit:
    """A Suit from itself, its text or its number."""
    if isinstance(value, Suit):
        return value
    if not isinstance(value, str):
        if hasattr(value, "suit"):  # as a number, the card 2C would pass for hearts
            raise TypeError(f"expected a suit, not {checks.brief(value)}: pass its .suit")
        return Suit(checks.integer(value, "a suit's number", 0, 3))
    suit = _BY_TEXT.get(value.strip().rstrip("\ufe0e\ufe0f").lower())
    if suit is None:
        raise TrickbitError(f"unknown suit {checks.brief(value)}: write C, S, H or D")
    return suit
