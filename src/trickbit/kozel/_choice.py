"""The actions of a Kozel match that are not cards."""

from enum import StrEnum

from trickbit._base import checks
from trickbit._base.arguments import CardLike, SuitLike
from trickbit._base.errors import TrickbitError
from trickbit._base.message import phrase
from trickbit._base.suit import Suit, as_suit
from trickbit._core.cards import Card


class Choice(StrEnum):
    """Name a trump, or claim or waive a re-deal."""

    __module__ = "trickbit.kozel"

    CLUBS = "trump:C"
    SPADES = "trump:S"
    HEARTS = "trump:H"
    DIAMONDS = "trump:D"
    CLAIM = "claim"
    WAIVE = "waive"

    @classmethod
    def trump(cls, suit: SuitLike) -> "Choice":
        """The choice that names this suit."""
        return cls[as_suit(suit).name]

    @property
    def suit(self) -> Suit | None:
        """The suit that this choice names, if any."""
        return Suit.__members__.get(self.name)

    def __repr__(self) -> str:
        return f"Choice.{self.name}"


def parse_action(action: CardLike) -> Card | Choice:
    """The action that `play` would take this for, legal or not.

    A Suit, or its letter, sign or name, names the trump. An integer is a card's index.
    """
    if isinstance(action, Card | Choice):
        return action
    if isinstance(action, Suit):
        return Choice.trump(action)
    if not isinstance(action, str):
        return Card(action)
    word = action.strip().lower()
    if word in ("claim", "waive"):
        return Choice(word)
    if word.startswith("trump:"):
        return Choice.trump(word.removeprefix("trump:"))
    try:
        return Card(action)
    except TrickbitError as error:
        if error.code.startswith("ambiguous"):
            raise
        fault = error
    try:
        return Choice.trump(word)
    except TrickbitError:
        raise TrickbitError(
            phrase(
                "{given} is not a card, a trump such as trump:H, claim or waive ({cause})",
                given=checks.brief(action),
                cause=fault,
            )
        ) from None
