"""The evidence for a re-deal."""

import dataclasses
from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from trickbit._base.arguments import HandLike, SuitLike
from trickbit._base.message import N_, CardText, Message, counted, phrase
from trickbit._base.suit import Suit
from trickbit._core.cards import Hand, as_hand, as_hands
from trickbit.kozel._rules import Redeal, Rules
from trickbit.kozel._rules_core import Reason, Setup, check_deal, check_redeal, points, setup_of

_TRUMP_SUIT_COUNTS = N_(
    "{cause} They are of the trump suit, and count because count_trump_suit is on."
)
_TRUMP_SUIT_IGNORED = N_(
    "The hand has {suits}. They are of the trump suit, and do not count because count_trump_suit "
    "is off."
)
_SENTENCES = {
    Reason.FEW_POINTS: counted(
        "points", "The hand has {points} card points, fewer than {min_points}."
    ),
    Reason.FOUR_QUEENS: N_("The hand has all four queens ({shown})."),
    Reason.LONG_SUIT: N_("The hand has {suits}; {suit_length} of a suit are too many."),
    Reason.TOP_TRUMPS: N_("The hand has the four highest trumps ({shown})."),
    Reason.TEAM_QUEENS: N_("The team has all four queens, and this hand has {shown} of them."),
}
_NAMES = {
    Reason.FEW_POINTS: N_("FEW_POINTS"),
    Reason.FOUR_QUEENS: N_("FOUR_QUEENS"),
    Reason.LONG_SUIT: N_("LONG_SUIT"),
    Reason.TOP_TRUMPS: N_("TOP_TRUMPS"),
    Reason.TEAM_QUEENS: N_("TEAM_QUEENS"),
}
_ORDINARY = {
    Suit.CLUBS: counted("count", "{count} ordinary clubs ({cards})"),
    Suit.SPADES: counted("count", "{count} ordinary spades ({cards})"),
    Suit.HEARTS: counted("count", "{count} ordinary hearts ({cards})"),
    Suit.DIAMONDS: counted("count", "{count} ordinary diamonds ({cards})"),
}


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

    @property
    def code(self) -> str:
        """The reason's name in lower case, or "trump_suit_ignored" if there is none."""
        return _code_of(self.reason)

    @property
    def fields(self) -> dict[str, Any]:
        """What the sentence is made from. `disputed` is whether `count_trump_suit` decides it."""
        return dict(getattr(self.sentence, "fields", {}))

    def _sentence(self) -> str:
        return self.sentence


def explain(
    hand: HandLike, trump: SuitLike = Suit.CLUBS, rules: Rules | None = None
) -> tuple[Evidence, ...]:
    """The evidence for each of a hand's reasons, and a word if `count_trump_suit` decides."""
    setup = setup_of(rules, trump)
    held = as_hand(hand)
    return _findings(setup, held, check_redeal(held, trump, rules))


def explain_deal(
    hands: Iterable[HandLike], trump: SuitLike = Suit.CLUBS, rules: Rules | None = None
) -> tuple[tuple[Evidence, ...], ...]:
    """As `explain` for each seat, with the team's reason too."""
    setup = setup_of(rules, trump)
    dealt = as_hands(hands, 4)
    reasons = check_deal(dealt, trump, rules)
    return tuple(_findings(setup, *seat) for seat in zip(dealt, reasons, strict=True))


def reason_name(reason: Reason) -> Message:
    """One flag as a heading, which in English is its name. A finding without a reason is a note."""
    return phrase(_NAMES.get(reason, N_("Note")))


def _findings(setup: Setup, hand: Hand, reasons: Reason) -> tuple[Evidence, ...]:
    policy = setup.source.redeal
    if policy is None:
        return ()
    other = setup_of(_with_trump_suit_flipped(setup.source, policy), setup.trump)
    long_otherwise = other.evidence(hand, Reason.LONG_SUIT)
    disputed = bool(long_otherwise) != (Reason.LONG_SUIT in reasons)
    findings = []
    for reason in reasons:
        turns_on_it = disputed and reason is Reason.LONG_SUIT
        findings.append(_evidence(setup, policy, reason, setup.evidence(hand, reason), turns_on_it))
    if disputed and Reason.LONG_SUIT not in reasons:
        findings.append(_evidence(setup, policy, Reason(0), long_otherwise, True))
    return tuple(findings)


@lru_cache(maxsize=64)
def _with_trump_suit_flipped(rules: Rules, policy: Redeal) -> Rules:
    flipped = dataclasses.replace(policy, count_trump_suit=not policy.count_trump_suit)
    return rules.replace(redeal=flipped)


def _code_of(reason: Reason) -> str:
    return (reason.name or "trump_suit_ignored").lower()


def _evidence(
    setup: Setup, policy: Redeal, reason: Reason, cards: Hand, disputed: bool
) -> Evidence:
    fields: dict[str, Any] = {"cards": cards, "disputed": disputed}
    if reason is Reason.FEW_POINTS:
        fields |= {"points": points(cards), "min_points": policy.min_points}
    elif reason is Reason.LONG_SUIT or not reason:
        fields |= {"suits": _suits(setup, cards), "suit_length": policy.suit_length}
    else:
        fields["shown"] = _strongest_first(setup, cards) or phrase("none")
    sentence = Message(_code_of(reason), _SENTENCES.get(reason, _TRUMP_SUIT_IGNORED), **fields)
    if reason and disputed:
        sentence = sentence.within(_TRUMP_SUIT_COUNTS)
    return Evidence(reason, cards, sentence)


def _strongest_first(setup: Setup, cards: Hand) -> CardText:
    ordered = sorted(cards, key=setup.strength, reverse=True)
    return CardText(" ".join(card.show() for card in ordered))


def _suits(setup: Setup, cards: Hand) -> str:
    by_suit = {suit: Hand([card for card in cards if card.suit is suit]) for suit in Suit}
    parts = (
        phrase(_ORDINARY[suit], count=len(held), cards=_strongest_first(setup, held))
        for suit, held in by_suit.items()
        if held
    )
    return reduce(lambda first, next: phrase("{first} and {next}", first=first, next=next), parts)
