"""Kozel's house rules and presets."""

import dataclasses
from dataclasses import dataclass
from typing import Any, Self

from trickbit import _checks
from trickbit._core.cards import Card, Hand
from trickbit._core.kozel_rules import DECKS, Setup
from trickbit._errors import TrickbitError
from trickbit._suit import Suit
from trickbit._types import SuitLike


@dataclass(frozen=True, kw_only=True)
class Redeal:
    """The hands that call for a re-deal.

    Attributes:
        min_points: A hand with fewer card points; 0 turns this off.
        four_queens: A hand with all four queens.
        suit_length: A hand with this many ordinary cards of one suit; 0 turns this off.
        count_trump_suit: Whether the ordinary cards of the trump suit can make a long suit.
        top_trumps: A hand with the four highest trumps.
        team_queens: A team with all four queens.
    """

    __module__ = "trickbit.kozel"

    min_points: int = 13
    four_queens: bool = True
    suit_length: int = 5
    count_trump_suit: bool = True
    top_trumps: bool = False
    team_queens: bool = False

    def __post_init__(self) -> None:
        for name, most in (("min_points", 120), ("suit_length", 9)):
            object.__setattr__(self, name, _checks.integer(getattr(self, name), name, 0, most))
        for name in ("four_queens", "count_trump_suit", "top_trumps", "team_queens"):
            object.__setattr__(self, name, _checks.flag(getattr(self, name), name))


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A table's rules. `Rules()` is the preset `default`.

    Attributes:
        ranks: The deck: "6TJQKA", "69TJQKA", "689TJQKA", "789TJQKA" or "6789TJQKA".
        catch_penalty: What the queen's team takes for a catch; 0 plays without the catch.
        safe_points: The fewest card points with which a loser takes 2 penalties, not 4.
        redeal: The re-deal policy; None never deals again.
    """

    __module__ = "trickbit.kozel"

    ranks: str = "789TJQKA"
    catch_penalty: int = 4
    safe_points: int = 31
    redeal: Redeal | None = dataclasses.field(default=Redeal())

    def __post_init__(self) -> None:
        if not isinstance(self.ranks, str) or self.ranks not in DECKS:
            raise TrickbitError(
                f"ranks must be one of {', '.join(DECKS)}, not {_checks.brief(self.ranks)}"
            )
        for name, least, most in (("catch_penalty", 0, 100), ("safe_points", 1, 60)):
            object.__setattr__(self, name, _checks.integer(getattr(self, name), name, least, most))
        if not isinstance(self.redeal, Redeal | None):
            raise TypeError(f"redeal must be a Redeal or None, not {_checks.brief(self.redeal)}")

    @staticmethod
    def preset(name: str) -> "Rules":
        """The rules named "default", "clubs32", "shoha32" or "tula"."""
        if not isinstance(name, str) or name not in PRESETS:
            raise TrickbitError(
                f"unknown preset {_checks.brief(name)}: choose from {', '.join(PRESETS)}"
            )
        return PRESETS[name]

    def replace(self, **changes: Any) -> Self:
        """These rules with some options changed."""
        return dataclasses.replace(self, **changes)

    @property
    def deck(self) -> Hand:
        """All the cards."""
        return Setup(self, Suit.CLUBS).deck

    @property
    def hand_size(self) -> int:
        """The cards in a whole hand."""
        return len(self.ranks)

    @property
    def top_card(self) -> Card:
        """The highest trump, «кочерга»."""
        return Setup(self, Suit.CLUBS).top_card


PRESETS = {
    "default": Rules(),
    "clubs32": Rules(
        redeal=Redeal(min_points=0, four_queens=False, suit_length=0, team_queens=True)
    ),
    "shoha32": Rules(ranks="689TJQKA", safe_points=30, redeal=None),
    "tula": Rules(ranks="689TJQKA", redeal=Redeal(min_points=0, suit_length=0, top_trumps=True)),
}


def setup_of(rules: Rules | None, trump: SuitLike) -> Setup:
    """The C++ form of the `rules=` and `trump=` that a public function was given."""
    if not isinstance(rules, Rules | None):
        raise TypeError(f"rules must be a kozel.Rules or None, not {_checks.brief(rules)}")
    return Setup(rules or PRESETS["default"], trump)
