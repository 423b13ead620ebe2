"""Exact values: the margin of a deal, and the race to a match's target."""

from collections.abc import Iterable
from functools import partial
from typing import Any, SupportsIndex

from trickbit._base import checks
from trickbit._base.once import made_twice
from trickbit._core.cards import Card
from trickbit._core.job import Job
from trickbit.duel import _solver_core
from trickbit.duel._memory import MEMORY_LIMIT, require_memory
from trickbit.duel._solution import Solution
from trickbit.duel._solver_core import Keep, Table, table_memory
from trickbit.duel._state_core import State

# Up to this size a Tablebase keeps every layer, which makes look-ups several times as fast.
_SMALL = 200_000_000


def solve(
    state: State,
    all_moves: bool = False,
    *,
    memory_limit: SupportsIndex = MEMORY_LIMIT,
    time_limit: float | None = None,
) -> Solution:
    """The exact margin of a position. Time and memory grow fourfold with each card in a hand.

    Args:
        state: Any position, in mid-trick too. It is not changed.
        all_moves: Value every legal card too, which costs nothing more.
        memory_limit: Raise `MemoryLimitError` at once if more bytes than this would be needed.
            The default allows 17 cards each.
        time_limit: Raise `TimeLimitError` after this many seconds.
    """
    state = _own(state)
    all_moves = checks.flag(all_moves, "all_moves")
    job = Job(1, time_limit)
    needed = table_memory(state, Keep.kFirstTricks)
    require_memory(needed, memory_limit, "solving", len(state.legal()))
    return Table(state, Keep.kFirstTricks, job).solve(state, all_moves, job)


class Tablebase:
    """A position solved once, with the values of all that can follow it kept for looking up.

    It never changes, so threads may share it. `memory_limit` and `time_limit` are as in `solve`.
    A pickle holds only the position, and solves it again when it is loaded.
    """

    __module__ = "trickbit.duel"
    __slots__ = ("_limit", "_root", "_table")

    def __init__(
        self,
        state: State,
        *,
        memory_limit: SupportsIndex = MEMORY_LIMIT,
        time_limit: float | None = None,
    ) -> None:
        if hasattr(self, "_table"):
            raise made_twice(self)
        state = _own(state)
        job = Job(1, time_limit)
        limit = checks.integer(memory_limit, "memory_limit", 1)
        is_small = table_memory(state, Keep.kAll) <= min(limit, _SMALL)
        keep = Keep.kAll if is_small else Keep.kEveryOther
        require_memory(table_memory(state, keep), limit, "a table for", len(state.legal()))
        self._table = Table(state, keep, job)
        self._root = state
        self._limit = limit

    @property
    def nbytes(self) -> int:
        """The memory that the table holds."""
        return self._table.size

    def covers(self, state: State) -> bool:
        """Whether `solve` can look this position up, as it can any that follows the first."""
        return self._table.covers(_own(state))

    def solve(self, state: State, all_moves: bool = False) -> Solution:
        """What `duel.solve` would give, looked up."""
        return self._table.solve(_own(state), checks.flag(all_moves, "all_moves"), Job())

    def __repr__(self) -> str:
        return f"duel.Tablebase({self._root!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Tablebase, memory_limit=self._limit), (self._root,)


def solve_race(
    state: State,
    needs: Iterable[SupportsIndex],
    *,
    memory_limit: SupportsIndex = MEMORY_LIMIT,
    time_limit: float | None = None,
) -> int | None:
    """The player who can force their way to the target first in this deal; None if neither can.

    If both arrive on one trick the responder wins, as in a match.

    Args:
        state: Any position, in mid-trick too. The points that it has already taken play no part.
        needs: The points that players 0 and 1 must still gain, such as a match view's `needs`.
        memory_limit: As in `solve`. A race that must end within a few tricks needs far less.
        time_limit: As in `solve`.
    """
    state = _own(state)
    moves = race_moves(state, needs, memory_limit=memory_limit, time_limit=time_limit)
    return next(iter(moves.values()), None)


def race_moves(
    state: State,
    needs: Iterable[SupportsIndex],
    *,
    memory_limit: SupportsIndex = MEMORY_LIMIT,
    time_limit: float | None = None,
) -> dict[Card, int | None]:
    """What `solve_race` gives after each legal card, the best for the player on turn first."""
    state = _own(state)
    job = Job(1, time_limit)
    first, second = (
        checks.integer(need, f"player {seat}'s need", 1)
        for seat, need in enumerate(checks.exactly(needs, 2, "needs"))
    )
    needed = 0 if state.is_over else _solver_core.race_memory(state, first, second)
    require_memory(needed, memory_limit, "this race with", len(state.legal()))
    winners = {} if state.is_over else _solver_core.race_winners(state, first, second, job)
    return {
        card: None if winner < 0 else winner
        for winner in (state.turn, -1, 1 - state.turn)
        for card in winners
        if winners[card] == winner
    }


def _own(state: State) -> State:
    """A copy, since another thread may play on while the GIL is released."""
    if not isinstance(state, State):
        raise TypeError(f"state must be a duel.State, not {checks.brief(state)}")
    return state.copy()
