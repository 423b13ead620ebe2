"""Exact values with all four hands open."""

from dataclasses import dataclass
from typing import SupportsIndex

from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit._core.cards import Card
from trickbit._core.job import Job
from trickbit.kozel import _solver_core
from trickbit.kozel._objective import Objective, is_penalty, team_or
from trickbit.kozel._state import State


@dataclass(frozen=True, slots=True)
class Solution:
    """What `solve` found.

    Attributes:
        value: The result for the team asked about, if all four seats play their best.
        best: A best card for the seat on turn; None if the deal is over.
        moves: Each legal card's `value`, the best for the seat on turn first. Empty unless
            `all_moves` was set.
        line: Best cards to the end of the deal. For "points" it goes on through a catch.
        nodes: The positions in which the search tried a seat's cards.
    """

    __module__ = "trickbit.kozel"

    value: int
    best: Card | None
    moves: dict[Card, int]
    line: tuple[Card, ...]
    nodes: int


def solve(
    state: State,
    objective: Objective = "points",
    team: SupportsIndex | None = None,
    all_moves: bool = False,
    *,
    time_limit: float | None = None,
) -> Solution:
    """The exact value of a position when every seat sees all the hands.

    Args:
        state: Any position, in mid-trick too. It is not changed.
        objective: "points" is the card points that the team ends with, those already taken
            included; play goes on through a catch. "penalty" is the other team's penalty less its
            own, a catch included.
        team: Whom the values are for; by default the team on turn. A finished deal needs it.
        all_moves: Value every legal card too, which takes two to three times as long.
        time_limit: Raise `TimeLimitError` after this many seconds.
    """
    if not isinstance(state, State):
        raise TypeError(f"state must be a kozel.State, not {checks.brief(state)}")
    state = state.copy()  # another thread may play on while the GIL is released
    by_penalty, all_moves = is_penalty(objective), checks.flag(all_moves, "all_moves")
    if team is None and state.is_over:
        raise TrickbitError("the deal is over, so no team is on turn: give team=0 or team=1")
    side, job = team_or(team, state.turn), Job(1, time_limit)
    value, line, values, nodes = _solver_core.solve(state, by_penalty, side, all_moves, job)
    best = line[0] if line else None
    moves = zip(state.legal() if all_moves else (), values, strict=True)
    ranked = sorted(moves, key=lambda move: (abs(move[1] - value), move[0] != best))
    return Solution(value, best, dict(ranked), line, nodes)
