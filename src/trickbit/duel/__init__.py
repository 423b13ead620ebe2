"""Duel, for two players with 54 open cards."""

from trickbit.duel import batch
from trickbit.duel._events import DealResult, Payout
from trickbit.duel._match import Match
from trickbit.duel._match_view import MatchView
from trickbit.duel._playouts import perft
from trickbit.duel._rules import Rules, Start
from trickbit.duel._rules_core import Score, payout, score
from trickbit.duel._solution import Solution
from trickbit.duel._solve import Tablebase, race_moves, solve, solve_race
from trickbit.duel._state_core import State, View
from trickbit.duel._states import States

__all__ = [
    "DealResult",
    "Match",
    "MatchView",
    "Payout",
    "Rules",
    "Score",
    "Solution",
    "Start",
    "State",
    "States",
    "Tablebase",
    "View",
    "batch",
    "payout",
    "perft",
    "race_moves",
    "score",
    "solve",
    "solve_race",
]
