"""Exact values of many positions."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trickbit._base import checks
from trickbit._base.arguments import HandArray, SuitLike
from trickbit._base.errors import TrickbitError
from trickbit._base.suit import Suit
from trickbit._core.job import Job
from trickbit._game.solutions import Solutions
from trickbit.kozel import _solver_core
from trickbit.kozel._objective import Objective
from trickbit.kozel._rules import Rules
from trickbit.kozel._rules_core import setup_of
from trickbit.kozel._state_core import State, View
from trickbit.kozel._states import States


@overload
def solve(
    hands: States | HandArray,
    leader: SupportsIndex | None = ...,
    trump: SuitLike | None = ...,
    rules: Rules | None = ...,
    barred_teams: Iterable[SupportsIndex] = ...,
    objective: Objective = ...,
    *,
    team: SupportsIndex | None = ...,
    workers: SupportsIndex = ...,
    time_limit: float | None = ...,
) -> NDArray[np.int8]: ...
@overload
def solve(hands: States | HandArray, *, best: Literal[True], **options: Any) -> Solutions: ...
@overload
def solve(hands: States | HandArray, *, all_moves: Literal[True], **options: Any) -> Solutions: ...
def solve(  # type: ignore[misc]
    hands: States | HandArray,
    leader: SupportsIndex | None = None,
    trump: SuitLike | None = None,
    rules: Rules | None = None,
    barred_teams: Iterable[SupportsIndex] = (),
    objective: Objective = "points",
    *,
    team: SupportsIndex | None = None,
    best: bool = False,
    all_moves: bool = False,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> NDArray[Any] | Solutions:
    """Each position's exact value, as `kozel.solve` gives it, in an `int8` array.

    Args:
        hands: A `States` or a list of states, in mid-trick too. Or else `uint64[..., 4]`: each
            row is four disjoint hands of one size, played with the next four options of `State`,
            by default with seat 0 on lead and clubs as trumps.
        team: Whom the values are for; by default the team on turn in each position.
        best: Return `Solutions`, which have a best card beside each value.
        all_moves: Return `Solutions` with every legal card's value too.
    """
    job = Job(workers, time_limit)
    with_cards = checks.flag(best, "best") | checks.flag(all_moves, "all_moves")
    if _holds_states(hands):
        if (leader, trump, rules, barred_teams) != (None, None, None, ()):
            raise TrickbitError("states have their own leader, trump, rules and barred_teams")
        found = _solver_core.solve_states(hands, objective, team, all_moves, job)
        return found if with_cards else found.value
    leader = 0 if leader is None else leader
    trump = Suit.CLUBS if trump is None else trump
    if with_cards:
        seat = checks.integer(leader, "leader", 0, 3)
        states = States.deal(hands, seat, trump, rules, barred_teams)  # type: ignore[arg-type]
        return _solver_core.solve_states(states, objective, team, all_moves, job)
    setup = setup_of(rules, trump)
    return _solver_core.solve_deals(setup, hands, leader, barred_teams, objective, team, job)


def _holds_states(given: object) -> bool:
    while isinstance(given, list | tuple) and given:
        given = given[0]
        if isinstance(given, list | tuple) and given and isinstance(given[0], list | tuple):
            return False
    return isinstance(given, States | State)


def reaches(
    states: States | Sequence[State],
    at_least: ArrayLike,
    objective: Objective = "points",
    team: SupportsIndex | None = None,
    *,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> NDArray[np.bool_]:
    """`kozel.reaches` for each state. `at_least` is one number, or one for each."""
    return _solver_core.states_reach(states, at_least, objective, team, Job(workers, time_limit))


def move_values(
    view: View,
    hands: HandArray,
    objective: Objective = "points",
    *,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> NDArray[np.int8]:
    """The exact value of each legal card, for each guess at the hands that the seats hold now.

    `uint64[..., 4]`, such as `sample` draws, gives `int8[..., legal cards]`, in the order of
    `view.legal()`. The view's seat must be on turn, and the values are for its team.
    """
    return _solver_core.move_values(view, hands, objective, Job(workers, time_limit))
