"""Kozel (Козёл), for four seats in two teams."""

from trickbit.kozel import batch
from trickbit.kozel._choice import Choice
from trickbit.kozel._events import DealResult
from trickbit.kozel._match import Match
from trickbit.kozel._match_view import MatchView
from trickbit.kozel._odds import Odds, redeal_odds
from trickbit.kozel._playouts import perft
from trickbit.kozel._redeal import Evidence, explain, explain_deal
from trickbit.kozel._rejections import Rejection
from trickbit.kozel._rules import Redeal, Rules, Start
from trickbit.kozel._rules_core import (
    Reason,
    check_deal,
    check_redeal,
    legal,
    points,
    trick_winner,
    trumps,
)
from trickbit.kozel._sampler import Sampler
from trickbit.kozel._solution import Solution
from trickbit.kozel._solve import reaches, solve
from trickbit.kozel._state_core import State, View
from trickbit.kozel._states import States

__all__ = [
    "Choice",
    "DealResult",
    "Evidence",
    "Match",
    "MatchView",
    "Odds",
    "Reason",
    "Redeal",
    "Rejection",
    "Rules",
    "Sampler",
    "Solution",
    "Start",
    "State",
    "States",
    "View",
    "batch",
    "check_deal",
    "check_redeal",
    "explain",
    "explain_deal",
    "legal",
    "perft",
    "points",
    "reaches",
    "redeal_odds",
    "solve",
    "trick_winner",
    "trumps",
]
