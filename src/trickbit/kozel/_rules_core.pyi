from collections.abc import Iterable
from enum import IntFlag
from typing import SupportsIndex, final

from trickbit._base.arguments import CardLike, CardsLike, HandLike, SuitLike
from trickbit._base.suit import Suit
from trickbit._core.cards import Card, Hand
from trickbit.kozel._rules import Rules

class Reason(IntFlag):
    """Why a hand is dealt again. With no flag set it is falsy, and the hand stands."""

    FEW_POINTS = 1
    FOUR_QUEENS = 2
    LONG_SUIT = 4
    TOP_TRUMPS = 8
    TEAM_QUEENS = 16

@final
class Setup:
    def __new__(cls, rules: Rules, trump: SuitLike) -> Setup: ...
    @property
    def source(self) -> Rules: ...
    @property
    def trump(self) -> Suit: ...
    @property
    def deck(self) -> Hand: ...
    @property
    def top_card(self) -> Card: ...
    @property
    def trumps(self) -> Hand: ...
    @property
    def permanent(self) -> Hand: ...
    def strength(self, card: CardLike) -> int: ...
    def evidence(self, hand: HandLike, reason: Reason) -> Hand: ...
    def caught_queen(self, cards: CardsLike) -> int | None:
        """The index of the queen of clubs if she is caught among these cards."""
    def players(self, leader: SupportsIndex, history: CardsLike) -> tuple[int, ...]:
        """The seat that played each card, and then the seat on turn. It ignores a catch."""

def setup_of(rules: Rules | None, trump: SuitLike) -> Setup:
    """The C++ form of the `rules=` and `trump=` that a public function was given."""

def points(hand: HandLike) -> int:
    """The card points of any cards: A 11, 10 10, K 4, Q 3, J 2."""

def trumps(trump: SuitLike = Suit.CLUBS, rules: Rules | None = None) -> tuple[Card, ...]:
    """All the trumps, highest first."""

def trick_winner(cards: CardsLike, trump: SuitLike = Suit.CLUBS, rules: Rules | None = None) -> int:
    """The index of the best of four cards, given in the order of play. It ignores a catch."""

def legal(
    hand: HandLike,
    trick: CardsLike = (),
    trump: SuitLike = Suit.CLUBS,
    rules: Rules | None = None,
    barred: bool = False,
) -> Hand:
    """The cards of `hand` that may be played after those in `trick`.

    A `barred` seat may not lead a trump while it holds a plain card.
    """

def check_redeal(
    hand: HandLike, trump: SuitLike = Suit.CLUBS, rules: Rules | None = None
) -> Reason:
    """The reasons to deal again that one whole hand gives by itself."""

def check_deal(
    hands: Iterable[HandLike], trump: SuitLike = Suit.CLUBS, rules: Rules | None = None
) -> tuple[Reason, ...]:
    """Each seat's reasons to deal again. Both partners hold a team's reason."""
