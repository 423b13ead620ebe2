"""The options of Piquet, and the reckoning of a partie."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, SupportsIndex

from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit._base.message import Message
from trickbit._base.once import made_once
from trickbit._core.cards import Hand
from trickbit._game import rules
from trickbit._game.rules import RulesBase, changed_options
from trickbit.piquet._state_core import DECK, HAND_SIZE, TALON_SIZE

RUBICON = 100
STAKE = 100  # what winning the partie is worth by itself
EXTRA_DEALS = 2  # after a level partie
LARGEST_TOTAL = 10**15  # a settlement stays exact in JSON, whatever reads it

_ALLOWED = {"deals": (6, 4), "shortest_point": (1, 4), "carte_rouge": (0, 20, 40)}


@made_once
@dataclass(frozen=True, kw_only=True)
class Start(rules.Start):
    """Where a partie resumes.

    Attributes:
        deal: The number of the next deal, from 1.
        totals: Each player's total before it.
    """

    __module__ = "trickbit.piquet"

    totals: tuple[int, int] = (0, 0)

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "totals", checks.pair(self.totals, "totals", LARGEST_TOTAL // 2))


@made_once
@dataclass(frozen=True, kw_only=True)
class Rules(RulesBase):
    """The options of Piquet. The defaults are Cavendish's laws.

    Attributes:
        deals: 6, or 4 with the first and the last counted twice.
        younger_must_exchange: If False, younger may keep the hand that he was dealt.
        shortest_point: The fewest cards that make a point: 1 or 4.
        carte_rouge: The score for a hand of which every card scores: 0, 20 or 40.
    """

    __module__ = "trickbit.piquet"

    game: ClassVar[str] = "piquet"
    seats: ClassVar[int] = 2

    deals: int = 6
    younger_must_exchange: bool = True
    shortest_point: int = 1
    carte_rouge: int = 0

    def __post_init__(self) -> None:
        must = checks.flag(self.younger_must_exchange, "younger_must_exchange")
        object.__setattr__(self, "younger_must_exchange", must)
        for name, allowed in _ALLOWED.items():
            number = checks.integer(getattr(self, name), name)
            if number not in allowed:
                template = "{name} must be one of {allowed}; not {given}"
                listed = ", ".join(map(str, allowed))
                raise TrickbitError(
                    Message("not_one_of", template, name=name, allowed=listed, given=number)
                )
            object.__setattr__(self, name, number)

    @property
    def deck(self) -> Hand:
        """The 32 cards from the sevens up."""
        return DECK

    @property
    def packets(self) -> tuple[int, ...]:
        """The sizes of the two hands and of the talon."""
        return HAND_SIZE, HAND_SIZE, TALON_SIZE

    def _weight(self, deal: int) -> int:
        """How many times a deal counts."""
        return 2 if self.deals == 4 and deal in (1, 4) else 1

    def _ends_after(self, deal: int, totals: tuple[int, int]) -> bool:
        if deal == self.deals:
            return totals[0] != totals[1]
        return deal >= self.deals + EXTRA_DEALS

    def _single_deal(self) -> Start | None:
        return Start(deal=3) if self._weight(1) > 1 else None

    def __repr__(self) -> str:
        return f"piquet.Rules({changed_options(self)})"


USUAL = Rules()


def rules_or_usual(given: object) -> Rules:
    """The rules that an argument stands for."""
    if given is None:
        return USUAL
    if not isinstance(given, Rules):
        raise TypeError(f"rules must be a piquet.Rules or None, not {checks.brief(given)}")
    return given


def elder_in(deal: int) -> int:
    """The seat that does not deal. Seat 1 deals first."""
    return (deal - 1) % 2


def is_rubicon(totals: tuple[int, int]) -> bool:
    """Whether a partie that ended so has a loser, and he is short of 100."""
    return min(totals) < min(RUBICON, max(totals))


def settle(totals: Iterable[SupportsIndex]) -> tuple[int, int]:
    """What each player wins for a partie with these totals. The loser, and a draw, win 0."""
    first, second = checks.pair(totals, "totals", LARGEST_TOTAL)
    won = STAKE + (first + second if is_rubicon((first, second)) else abs(first - second))
    return won * (first > second), won * (second > first)
