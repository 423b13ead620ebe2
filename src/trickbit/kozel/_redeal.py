"""The re-deal check for a hand or a deal, and its evidence."""

import dataclasses
from collections.abc import Iterable
from enum import IntFlag
from typing import NamedTuple

from trickbit._base.arguments import HandLike, SuitLike
from trickbit._base.suit import Suit
from trickbit._core.cards import Hand, as_hand, as_hands
from trickbit.kozel._rules import Redeal, Rules, setup_of
from trickbit.kozel._rules_core import Setup, points


class Reason(IntFlag):
    """Why a hand is dealt again. With no flag set it is falsy, and the hand stands."""

    __module__ = "trickbit.kozel"

    FEW_POINTS = 1
    FOUR_QUEENS = 2
    LONG_SUIT = 4
    TOP_TRUMPS = 8
    TEAM_QUEENS = 16


class Evidence(NamedTuple):
    """One finding about a hand.

    Attributes:
        reason: One flag. It is empty for a long trump suit that these rules do not count.
        cards: The cards to show.
        sentence: The finding, for a person.
    """

    reason: Reason
    cards: Hand
    sentence: str


def check_redeal(
    hand: HandLike, trump: SuitLike = Suit.CLUBS, rules: Rules | None = None
) -> Reason:
    """The reasons to deal again that one whole hand gives by itself."""
    return Reason(setup_of(rules, trump).hand_reasons(hand))


def check_deal(
    hands: Iterable[HandLike], trump: SuitLike = Suit.CLUBS, rules: Rules | None = None
) -> tuple[Reason, ...]:
    """Each seat's reasons to deal again. Both partners hold a team's reason."""
    return tuple(map(Reason, setup_of(rules, trump).deal_reasons(hands)))


def explain(
    hand: HandLike, trump: SuitLike = Suit.CLUBS, rules: Rules | None = None
) -> tuple[Evidence, ...]:
    """The evidence for each of a hand's reasons, and a word if `count_trump_suit` decides."""
    setup, held = setup_of(rules, trump), as_hand(hand)
    return _findings(setup, held, Reason(setup.hand_reasons(held)))


def explain_deal(
    hands: Iterable[HandLike], trump: SuitLike = Suit.CLUBS, rules: Rules | None = None
) -> tuple[tuple[Evidence, ...], ...]:
    """As `explain` for each seat, with the team's reason too."""
    setup, dealt = setup_of(rules, trump), as_hands(hands, 4)
    reasons = map(Reason, setup.deal_reasons(dealt))
    return tuple(_findings(setup, *seat) for seat in zip(dealt, reasons, strict=True))


def _findings(setup: Setup, hand: Hand, reasons: Reason) -> tuple[Evidence, ...]:
    policy = setup.source.redeal
    if policy is None:
        return ()
    flipped = dataclasses.replace(policy, count_trump_suit=not policy.count_trump_suit)
    other = Setup(setup.source.replace(redeal=flipped), setup.trump)
    disputed = (other.hand_reasons(hand) ^ reasons) & Reason.LONG_SUIT
    findings = []
    for reason in reasons:
        cards = setup.evidence(hand, reason)
        sentence = _sentence(policy, reason, cards)
        if disputed and reason is Reason.LONG_SUIT:
            sentence += " They are of the trump suit, and count because count_trump_suit is on."
        findings.append(Evidence(reason, cards, sentence))
    if disputed and Reason.LONG_SUIT not in reasons:
        cards = other.evidence(hand, Reason.LONG_SUIT)
        sentence = (
            f"The hand has {_suits(cards)}. They are of the trump suit, and do not count "
            "because count_trump_suit is off."
        )
        findings.append(Evidence(Reason(0), cards, sentence))
    return tuple(findings)


def _suits(cards: Hand) -> str:
    by_suit = {suit: Hand([card for card in cards if card.suit is suit]) for suit in Suit}
    return " and ".join(
        f"{len(held)} ordinary {suit.name.lower()} ({held.show()})"
        for suit, held in by_suit.items()
        if held
    )


def _sentence(policy: Redeal, reason: Reason, cards: Hand) -> str:
    if reason is Reason.FEW_POINTS:
        return f"The hand has {points(cards)} card points, fewer than {policy.min_points}."
    if reason is Reason.LONG_SUIT:
        return f"The hand has {_suits(cards)}; {policy.suit_length} of a suit are too many."
    if reason is Reason.TOP_TRUMPS:
        return f"The hand has the four highest trumps ({cards.show()})."
    if reason is Reason.FOUR_QUEENS:
        return f"The hand has all four queens ({cards.show()})."
    return f"The team has all four queens, and this hand has {cards.show() or 'none'} of them."
