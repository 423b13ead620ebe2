"""`trickbit deal` for Kozel."""

from functools import partial

from trickbit import kozel
from trickbit._base.scene import shown
from trickbit.cli._deal import Dealer
from trickbit.kozel._scene import in_order


def dealer(rules: kozel.Rules, trump: str | None = None) -> Dealer:
    """Deals that stand under this trump."""
    suit = rules._trump(trump)
    return Dealer(
        deal=partial(kozel.batch.deal, trump=suit, rules=rules),
        facts={"trump": str(suit)},
        show=lambda hand: shown(in_order(hand, suit, rules)),
    )
