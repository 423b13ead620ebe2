"""`trickbit deal` for Duel."""

from trickbit import duel
from trickbit.cli._deal import Dealer


def dealer(rules: duel.Rules) -> Dealer:
    """Plain shuffles."""
    return Dealer(duel.batch.deal)
