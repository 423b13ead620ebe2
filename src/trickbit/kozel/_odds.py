"""The exact odds of a re-deal."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from trickbit._base.arguments import SuitLike
from trickbit._base.errors import TrickbitError
from trickbit._base.message import Message
from trickbit._base.once import made_once
from trickbit._base.suit import Suit
from trickbit._core.job import Job
from trickbit.kozel import _batch_core
from trickbit.kozel._rules import Rules
from trickbit.kozel._rules_core import Reason, Setup, setup_of

_EVERY_REASON = sum(Reason)
_RAREST = 1_000_000


@made_once
@dataclass(frozen=True)
class Odds:
    """The chance of a re-deal.

    Attributes:
        hand: That one hand gives a reason by itself.
        deal: That any seat or team gives one.
        by_reason: The same two chances for each reason that can arise. Reasons overlap, so these
            may add up to more than the whole.
    """

    __module__ = "trickbit.kozel"

    hand: Fraction
    deal: Fraction
    by_reason: "dict[Reason, Odds]" = field(default_factory=dict, repr=False, hash=False)


def redeal_odds(
    trump: SuitLike = Suit.CLUBS, rules: Rules | None = None, *, time_limit: float | None = None
) -> Odds:
    """The exact chance that a fair shuffle is dealt again, found by counting."""
    setup = setup_of(rules, trump)
    job = Job(1, time_limit)

    def chances(reasons: int) -> tuple[Fraction, Fraction]:
        return 1 - _standing(setup, reasons, False, job), 1 - _standing(setup, reasons, True, job)

    each = {reason: Odds(*chances(reason)) for reason in Reason}
    return Odds(*chances(_EVERY_REASON), {key: odds for key, odds in each.items() if odds.deal})


def _standing(setup: Setup, reasons: int, whole_deal: bool, job: Job) -> Fraction:
    standing = _batch_core.standing_deals(setup, reasons, whole_deal, job)
    return Fraction(standing, _batch_core.standing_deals(setup, 0, True, job))


def require_dealable(setup: Setup, rarest: int = _RAREST, remedy: str = "") -> None:
    """Refuses a policy under which fewer than one deal in `rarest` stands."""
    if _batch_core.stands_often(setup):
        return
    chance = _chance_to_stand(setup.source, setup.trump)
    fields = {"policy": str(setup.source.redeal), "remedy": remedy}
    if not chance:
        template = "no deal can satisfy the re-deal policy {policy}{remedy}"
        raise TrickbitError(Message("no_deal_stands", template, **fields))
    if chance * rarest < 1:
        template = (
            "only one deal in {one_in:,} satisfies the re-deal policy {policy}; "
            "the limit is one in {limit:,}{remedy}"
        )
        one_in = round(1 / chance)
        raise TrickbitError(Message("too_rare", template, one_in=one_in, limit=rarest, **fields))


@lru_cache(maxsize=64)
def _chance_to_stand(rules: Rules, trump: Suit) -> Fraction:
    return _standing(Setup(rules, trump), _EVERY_REASON, True, Job())
