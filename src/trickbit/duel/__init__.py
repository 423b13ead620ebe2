"""Duel, for two players with 54 open cards."""

from trickbit.duel import batch
from trickbit.duel._score import Score, payout, score
from trickbit.duel._state import State, View

__all__ = [
    "Score",
    "State",
    "View",
    "batch",
    "payout",
    "score",
]
