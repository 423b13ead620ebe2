"""Tournaments between bots on duplicate deals, on one core or on a cluster."""

from trickbit.arena._entrant import Entrant
from trickbit.arena._play import Game
from trickbit.arena._results import Pairing, Results
from trickbit.arena._run import arena

__all__ = ["Entrant", "Game", "Pairing", "Results", "arena"]
