"""Exact values of many positions."""

from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from trickbit._base import checks
from trickbit._core.job import Job
from trickbit._game.solutions import Solutions
from trickbit.duel import _solver_core
from trickbit.duel._memory import MEMORY_LIMIT
from trickbit.duel._solve import Tablebase
from trickbit.duel._state_core import State
from trickbit.duel._states import States


@overload
def solve(
    states: States | Sequence[State],
    *,
    table: Tablebase | None = ...,
    memory_limit: SupportsIndex = ...,
    workers: SupportsIndex = ...,
    time_limit: float | None = ...,
) -> NDArray[np.int16]: ...
@overload
def solve(
    states: States | Sequence[State], *, best: Literal[True], **options: Any
) -> Solutions: ...
@overload
def solve(
    states: States | Sequence[State], *, all_moves: Literal[True], **options: Any
) -> Solutions: ...
def solve(  # type: ignore[misc]
    states: States | Sequence[State],
    *,
    best: bool = False,
    all_moves: bool = False,
    table: Tablebase | None = None,
    memory_limit: SupportsIndex = MEMORY_LIMIT,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> NDArray[Any] | Solutions:
    """Each position's exact value, as `duel.solve` gives it, in an `int16` array.

    Args:
        states: Any positions, in mid-trick too.
        best: Return `Solutions`, which have a best card beside each value.
        all_moves: Return `Solutions` with every legal card's value too.
        table: Look the values up in this, which must cover every position.
        memory_limit: For all workers together. Fewer of them run if it is too little for all.
    """
    with_cards = checks.flag(best, "best") | checks.flag(all_moves, "all_moves")
    if table is not None and not isinstance(table, Tablebase):
        raise TypeError(f"table must be a duel.Tablebase or None, not {checks.brief(table)}")
    solved = None if table is None else table._table
    job = Job(workers, time_limit)
    found = _solver_core.solve_states(states, solved, all_moves, memory_limit, job)
    return found if with_cards else found.value
