"""The re-deal check for a part of a hand. It checks every whole hand that the part could become."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trickbit._base.message import Message, counted
from trickbit._base.suit import Suit
from trickbit._core.cards import Card, Hand
from trickbit.kozel import _batch
from trickbit.kozel._redeal import Evidence, _findings
from trickbit.kozel._rules import Rules
from trickbit.kozel._rules_core import Reason, legal, setup_of

_BLOCK = 1 << 16  # hands checked at once


class Outlook(NamedTuple):
    """What some of a hand's cards settle.

    Attributes:
        redeal: The verdict, if it is the same whatever the other cards are; or else None.
        findings: The evidence that these cards already give.
    """

    redeal: bool | None
    findings: tuple[Evidence, ...]


def outlook(part: Hand, trump: Suit, rules: Rules) -> Outlook:
    """The verdict on any number of a hand's cards, from none to all."""
    legal(part, trump=trump, rules=rules)  # refuses a card of another deck, and too many cards
    if rules.redeal is None:
        return Outlook(False, ())
    redeal, reasons = _settled(part, trump, rules)
    setup = setup_of(rules, trump)
    if not setup.evidence(part, Reason.LONG_SUIT):
        reasons &= ~Reason.LONG_SUIT  # some suit must grow too long, but none has yet
    findings = _findings(setup, part, reasons)
    if len(part) < rules.hand_size:
        least = rules.redeal.min_points
        findings = tuple(
            _short_of(part, least) if found.reason is Reason.FEW_POINTS else found
            for found in findings
        )
    return Outlook(redeal, findings)


def _settled(part: Hand, trump: Suit, rules: Rules) -> tuple[bool | None, Reason]:
    """The verdict of every whole hand that holds `part`, and the reasons that they all give."""
    verdicts: set[bool] = set()
    shared = sum(Reason)
    for others in _subsets(list(rules.deck - part), rules.hand_size - len(part)):
        reasons = _batch.check_redeal(others | np.uint64(part.bits), trump, rules)
        verdicts |= {bool(reasons.min()), bool(reasons.max())}
        if len(verdicts) > 1:
            return None, Reason(0)
        shared &= int(np.bitwise_and.reduce(reasons))
    return verdicts.pop(), Reason(shared)


def _subsets(cards: Sequence[Card], size: int) -> Iterator[NDArray[np.uint64]]:
    """Every hand of `size` of the cards, in blocks: some of one half, and the rest of the other."""
    low, high = _by_size(cards[::2], size), _by_size(cards[1::2], size)
    for some, rest in zip(low, reversed(high), strict=True):
        if len(rest):
            rows = max(1, _BLOCK // len(rest))
            for first in range(0, len(some), rows):
                yield (some[first : first + rows, None] | rest).ravel()


def _by_size(cards: Sequence[Card], largest: int) -> list[NDArray[np.uint64]]:
    """The subsets of the cards with no card, with one, and so on."""
    subsets = [np.zeros(int(size == 0), np.uint64) for size in range(largest + 1)]
    for card in cards:
        bit = np.uint64(Hand([card]).bits)
        for size in range(largest, 0, -1):
            subsets[size] = np.concatenate([subsets[size], subsets[size - 1] | bit])
    return subsets


def _short_of(part: Hand, min_points: int) -> Evidence:
    template = counted(
        "min_points",
        "Whatever its other cards are, the hand has fewer than {min_points} card points.",
    )
    sentence = Message("few_points", template, cards=part, disputed=False, min_points=min_points)
    return Evidence(Reason.FEW_POINTS, part, sentence)
