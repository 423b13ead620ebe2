"""The hands of a deal as `solve` takes them, perhaps with their seats and the trump."""

import re
from typing import NamedTuple

from trickbit import Suit, TrickbitError
from trickbit._base import card_words, pbn
from trickbit._base.checks import brief
from trickbit.cli._statements import SEAT, seat_named, stated_trump

_LABEL = re.compile(rf"\s*({SEAT})\s*:", re.IGNORECASE)
_BEFORE_LABEL = re.compile(rf"[\s,;/](?={SEAT}\s*:)", re.IGNORECASE)


class TypedDeal(NamedTuple):
    """The text of each hand from seat 0 on, and the trump if the text names one."""

    hands: list[str]
    stated: Suit | None

    def trump(self, option: str | None) -> str | None:
        """The trump that the text or --trump gives. They must agree."""
        if self.stated is None:
            return option
        if option is not None and card_words.suit_named(option) != self.stated:
            raise TrickbitError(
                f"the hands name the trump {self.stated}, but --trump is {brief(option)}"
            )
        return str(self.stated)


def read_deal(arguments: list[str]) -> TypedDeal:
    """Reads hands that are parted by arguments, by | or by their labels, or a deal in PBN."""
    trump, rest = stated_trump("|".join(arguments))
    hands = rest.split("|")
    if trump is not None:  # drop the blank and the punctuation that its statement leaves
        hands = [kept for hand in hands if (kept := hand.strip(" \n,;:"))]
    return TypedDeal(_by_seat(hands), trump)


def _by_seat(hands: list[str]) -> list[str]:
    parts = _BEFORE_LABEL.split(hands[0].strip()) if len(hands) == 1 else hands
    labels = [_LABEL.match(part) for part in parts]
    named = [label[1] for label in labels if label]
    if len(named) <= 1 and (in_pbn := pbn.hands_of(" ".join(hands))):
        return in_pbn
    if all(name.upper() == "S" for name in named):  # a hand may begin with its spades: "S: AK"
        return hands
    by_seat = {seat_named(label[1]): label.string[label.end() :] for label in labels if label}
    if by_seat.keys() != set(range(len(parts))):
        raise TrickbitError(
            "label every hand or none, each with a seat of its own: N, E, S and W, or from "
            f"'seat 0:' on. These {len(parts)} have {brief(', '.join(named))}"
        )
    return [by_seat[seat] for seat in range(len(parts))]
