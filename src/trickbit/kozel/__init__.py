"""Kozel (Козёл), for four seats in two teams."""

from trickbit.kozel import batch
from trickbit.kozel._choice import Choice
from trickbit.kozel._events import DealResult
from trickbit.kozel._match import Match
from trickbit.kozel._match_view import MatchView
from trickbit.kozel._odds import Odds, redeal_odds
from trickbit.kozel._playouts import perft
from trickbit.kozel._redeal import Evidence, Reason, check_deal, check_redeal, explain, explain_deal
from trickbit.kozel._rules import Redeal, Rules, Start
from trickbit.kozel._solve import Solution, solve
from trickbit.kozel._state import State
from trickbit.kozel._trick import legal, points, trick_winner, trumps
from trickbit.kozel._view import View

__all__ = [
    "Choice",
    "DealResult",
    "Evidence",
    "Match",
    "MatchView",
    "Odds",
    "Reason",
    "Redeal",
    "Rules",
    "Solution",
    "Start",
    "State",
    "View",
    "batch",
    "check_deal",
    "check_redeal",
    "explain",
    "explain_deal",
    "legal",
    "perft",
    "points",
    "redeal_odds",
    "solve",
    "trick_winner",
    "trumps",
]
