"""Points, legal cards and the winner of one trick."""

from trickbit._base import checks
from trickbit._base.arguments import CardsLike, HandLike, SuitLike
from trickbit._base.suit import Suit
from trickbit._core.cards import Card, Hand
from trickbit.kozel import _rules_core
from trickbit.kozel._rules import Rules, setup_of


def points(hand: HandLike) -> int:
    """The card points of any cards: A 11, 10 10, K 4, Q 3, J 2."""
    return _rules_core.points(hand)


def trumps(trump: SuitLike = Suit.CLUBS, rules: Rules | None = None) -> tuple[Card, ...]:
    """All the trumps, highest first."""
    setup = setup_of(rules, trump)
    return tuple(sorted(setup.trumps, key=setup.strength, reverse=True))


def trick_winner(cards: CardsLike, trump: SuitLike = Suit.CLUBS, rules: Rules | None = None) -> int:
    """The index of the best of four cards, given in the order of play. It ignores a catch."""
    return setup_of(rules, trump).trick_winner(cards)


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
    return setup_of(rules, trump).legal(hand, trick, checks.flag(barred, "barred"))
