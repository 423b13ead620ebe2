"""What a hand holds, and the exact odds of being dealt it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from trickbit._base.arguments import HandLike
from trickbit._base.errors import TrickbitError
from trickbit._base.message import Message
from trickbit._base.once import made_once
from trickbit._core.cards import Hand, as_hand
from trickbit.piquet import _search_core
from trickbit.piquet._rules import Rules, rules_or_usual
from trickbit.piquet._state_core import CLASSES, DECK

_LONGEST = 8


@made_once
@dataclass(frozen=True)
class Holding:
    """A hand in one class of the declarations.

    Attributes:
        cards: Every card that scores if the class is won.
        best: The strongest combination.
        length: Its number of cards; 0 if there is none.
        height: Its pips, for a point, and otherwise the value of its top card.
        score: What winning the class would score.
    """

    __module__ = "trickbit.piquet"

    cards: Hand
    best: Hand
    length: int
    height: int
    score: int


@made_once
@dataclass(frozen=True)
class Combinations:
    """What a hand could declare. `blanche` is whether it is twelve cards with no court card."""

    __module__ = "trickbit.piquet"

    blanche: bool
    point: Holding
    sequence: Holding
    set: Holding


@made_once
@dataclass(frozen=True)
class Odds:
    """The chances for twelve cards as they are dealt, before any exchange.

    Attributes:
        blanche: Of carte blanche.
        point: Of each length of the longest suit.
        sequence: Of each length of the longest sequence, where 0 is none.
        set: Of each size of the best set, where 0 is none.
    """

    __module__ = "trickbit.piquet"

    blanche: Fraction
    point: Mapping[int, Fraction] = field(hash=False)
    sequence: Mapping[int, Fraction] = field(hash=False)
    set: Mapping[int, Fraction] = field(hash=False)


def of_the_deck(hand: HandLike) -> Hand:
    """A hand with no card below a seven."""
    cards = as_hand(hand)
    if strangers := cards - DECK:
        template = "{cards} is not in Piquet's deck, which has the sevens to the aces"
        raise TrickbitError(Message("not_in_deck", template, cards=strangers))
    return cards


def combinations(hand: HandLike, rules: Rules | None = None) -> Combinations:
    """The point, sequences and sets of any cards of the deck."""
    cards, shortest = of_the_deck(hand), rules_or_usual(rules).shortest_point
    held = {
        name: Holding(**_search_core.holding(kind, cards, shortest))
        for name, kind in CLASSES.items()
    }
    return Combinations(blanche=_search_core.is_blanche(cards), **held)


def odds() -> Odds:
    """The exact chances of what a hand is dealt, found by counting."""
    hands = _search_core.count_all()

    def by_length(kind: int) -> dict[int, Fraction]:
        counts = {n: _search_core.count_with_best(kind, n) for n in range(_LONGEST + 1)}
        return {length: Fraction(found, hands) for length, found in counts.items() if found}

    classes = {name: by_length(kind) for name, kind in CLASSES.items()}
    return Odds(blanche=Fraction(_search_core.count_blanche(), hands), **classes)
