"""Rubicon Piquet (Пикет), for two players."""

from trickbit.piquet import batch
from trickbit.piquet._actions import Choice
from trickbit.piquet._combinations import Combinations, Holding, Odds, combinations, odds
from trickbit.piquet._events import (
    Called,
    CountNamed,
    Discarded,
    Exchanged,
    Scored,
    Settled,
    Shown,
    TalonLeft,
    TrickWon,
)
from trickbit.piquet._match import Match
from trickbit.piquet._match_view import DealResult, MatchView
from trickbit.piquet._position import Declaration
from trickbit.piquet._rules import Rules, Start, settle
from trickbit.piquet._solve import Solution, solve
from trickbit.piquet._state import State, View

__all__ = [
    "Called",
    "Choice",
    "Combinations",
    "CountNamed",
    "DealResult",
    "Declaration",
    "Discarded",
    "Exchanged",
    "Holding",
    "Match",
    "MatchView",
    "Odds",
    "Rules",
    "Scored",
    "Settled",
    "Shown",
    "Solution",
    "Start",
    "State",
    "TalonLeft",
    "TrickWon",
    "View",
    "batch",
    "combinations",
    "odds",
    "settle",
    "solve",
]
