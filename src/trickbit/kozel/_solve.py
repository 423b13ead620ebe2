"""Exact values with all four hands open."""

from typing import SupportsIndex

from trickbit._core.job import Job
from trickbit.kozel import _solver_core
from trickbit.kozel._objective import Objective
from trickbit.kozel._solution import Solution
from trickbit.kozel._state_core import State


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
    return _solver_core.solve(state, objective, team, all_moves, Job(1, time_limit))


def reaches(
    state: State,
    at_least: SupportsIndex,
    objective: Objective = "points",
    team: SupportsIndex | None = None,
    *,
    time_limit: float | None = None,
) -> bool:
    """Whether `solve(state, objective, team).value >= at_least`, for a fraction of its cost."""
    return _solver_core.reaches(state, at_least, objective, team, Job(1, time_limit))
