"""Exact values with all hands open."""

from typing import SupportsIndex

from trickbit._core.job import Job
from trickbit.tricks import _solver_core
from trickbit.tricks._solution import Solution
from trickbit.tricks._state_core import State


def solve(
    state: State,
    team: SupportsIndex | None = None,
    all_moves: bool = False,
    *,
    time_limit: float | None = None,
) -> Solution:
    """The exact value of a position when every seat sees all the hands.

    The value is the points that `team` ends with, those already taken included, when it maximises
    them and every other seat minimises them.

    Args:
        state: Any position, in mid-trick too. It is not changed.
        team: Whom the values are for; by default the team on turn. A finished deal needs it.
        all_moves: Value every legal card too, which takes two to three times as long.
        time_limit: Raise `TimeLimitError` after this many seconds.
    """
    return _solver_core.solve(state, team, all_moves, Job(1, time_limit))


def reaches(
    state: State,
    at_least: SupportsIndex,
    team: SupportsIndex | None = None,
    *,
    time_limit: float | None = None,
) -> bool:
    """Whether `solve(state, team).value >= at_least`, for a fraction of its cost."""
    return _solver_core.reaches(state, at_least, team, Job(1, time_limit))
