"""Point-trick games over NumPy arrays."""

from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trickbit._base import checks
from trickbit._core.job import Job
from trickbit._game.solutions import Solutions
from trickbit.tricks import _batch_core, _solver_core
from trickbit.tricks._rules import Rules
from trickbit.tricks._state_core import State, View
from trickbit.tricks._states import States


def deal(
    n: SupportsIndex,
    rules: Rules,
    seed: SupportsIndex | None = None,
    *,
    hand_size: SupportsIndex | None = None,
    start: SupportsIndex = 0,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> NDArray[np.uint64]:
    """Deals `start` to `start + n - 1` of a seed, uniformly at random, as `uint64[n, seats]`.

    Each seat gets `hand_size` cards, by default the rules' number. Any others are out of play.
    With no seed, the operating system gives one.
    """
    return _batch_core.deal(n, rules, seed, start, hand_size, Job(workers, time_limit))


def sample(
    view: View,
    n: SupportsIndex,
    seed: SupportsIndex | None = None,
    *,
    start: SupportsIndex = 0,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> NDArray[np.uint64]:
    """The hands as they might be now, `n` times over, as `uint64[n, seats]`.

    Every deal from which the cards seen could have been played is equally likely. The unseen cards
    that a row leaves over are out of play, as the skat is. Row `i` depends on the view, the seed
    and `start + i` alone.
    """
    return _batch_core.sample(view, n, seed, start, Job(workers, time_limit))


def playouts(
    state: State | States | Sequence[Any],
    n: SupportsIndex,
    seed: SupportsIndex | None = None,
    team: SupportsIndex | None = None,
    *,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> NDArray[np.int16]:
    """A team's points in `n` deals played to the end with random legal cards, as `int16[n]`.

    A `States` or a list of states gives `int16[..., n]`, with a row for each. A value depends on
    its start, the seed and its flat index in the result alone. By default the points are those of
    the team that is on turn at the start.
    """
    return _batch_core.playouts(state, n, seed, team, Job(workers, time_limit))


@overload
def solve(
    states: States | Sequence[State],
    team: SupportsIndex | None = ...,
    *,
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
    team: SupportsIndex | None = None,
    *,
    best: bool = False,
    all_moves: bool = False,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> NDArray[Any] | Solutions:
    """Each position's exact value, as `tricks.solve` gives it, in an `int16` array.

    Args:
        team: Whom the values are for; by default the team on turn in each position.
        best: Return `Solutions`, which have a best card beside each value.
        all_moves: Return `Solutions` with every legal card's value too.
    """
    if isinstance(team, Rules) or (isinstance(states, np.ndarray) and states.dtype != object):
        raise TypeError("solve takes states: make them with tricks.States.deal(hands, rules)")
    with_cards = checks.flag(best, "best") | checks.flag(all_moves, "all_moves")
    found = _solver_core.solve_states(states, team, all_moves, Job(workers, time_limit))
    return found if with_cards else found.value


def reaches(
    states: States | Sequence[State],
    at_least: ArrayLike,
    team: SupportsIndex | None = None,
    *,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> NDArray[np.bool_]:
    """`tricks.reaches` for each state. `at_least` is one number, or one for each."""
    return _solver_core.states_reach(states, at_least, team, Job(workers, time_limit))
