"""Exact values of many deals."""

from collections.abc import Iterable
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from trickbit import arrays
from trickbit._base import batches, checks
from trickbit._base.arguments import HandArray, SuitLike
from trickbit._base.errors import TrickbitError
from trickbit._base.suit import Suit
from trickbit._core.job import Job
from trickbit.kozel import _solver_core
from trickbit.kozel._objective import Objective, is_penalty, team_or
from trickbit.kozel._rules import Rules, setup_of
from trickbit.kozel._state import State
from trickbit.kozel._view import View


def solve(
    hands: HandArray,
    leader: SupportsIndex = 0,
    trump: SuitLike = Suit.CLUBS,
    rules: Rules | None = None,
    barred_teams: Iterable[SupportsIndex] = (),
    objective: Objective = "points",
    *,
    team: SupportsIndex | None = None,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> NDArray[np.int8]:
    """Each deal's exact value, as `kozel.solve` gives it: `uint64[..., 4]` gives `int8[...]`.

    A deal is any four disjoint hands of one size. Values are for `team`, by default the leader's.
    """
    setup, job, deals = setup_of(rules, trump), Job(workers, time_limit), _deals(hands)
    seat, by_penalty = checks.integer(leader, "leader", 0, 3), is_penalty(objective)
    side, values = team_or(team, seat), batches.allocate(deals.shape[:-1], np.int8)
    done = _solver_core.solve_deals(setup, deals, seat, barred_teams, by_penalty, side, values, job)
    if done < values.size:
        batches.refuse("hands", done, values.shape, lambda at: State(deals[at], seat, trump, rules))
    return values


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
    if not isinstance(view, View):
        raise TypeError(f"view must be a kozel.View, not {checks.brief(view)}")
    by_penalty, job, deals = is_penalty(objective), Job(workers, time_limit), _deals(hands)
    if not view.legal():
        cause = "the deal is over" if view.is_over else f"seat {view.turn} is on turn"
        raise TrickbitError(f"seat {view.seat} has no card to value: {cause}")
    shape = deals.shape[:-1]
    values = batches.allocate((*shape, len(view.legal())), np.int8)
    if (done := _solver_core.move_values(view, deals, by_penalty, values, job)) < deals.size // 4:
        batches.refuse("hands", done, shape, lambda at: view.with_hands(deals[at]))
    return values


def _deals(hands: HandArray) -> NDArray[np.uint64]:
    deals = arrays.from_hands(hands)
    if deals.shape[-1:] != (4,):
        raise TrickbitError(f"hands must have the shape [..., 4], not {list(deals.shape)}")
    return deals
