"""Random playouts and perft."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from trickbit._base import batches, checks
from trickbit._base.arguments import HandArray
from trickbit._base.errors import TrickbitError
from trickbit._core import playouts as core
from trickbit._core.job import Job
from trickbit._game import playouts as starts
from trickbit.kozel._objective import Objective, is_penalty
from trickbit.kozel._state import State
from trickbit.kozel._view import View


def playouts(
    state: State | View | Sequence[Any],
    n: SupportsIndex,
    seed: SupportsIndex | None = None,
    objective: Objective = "points",
    team: SupportsIndex | None = None,
    *,
    hands: HandArray | None = None,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> NDArray[np.int8]:
    """The values of `n` deals played to the end with uniformly random legal cards, as `int8[n]`.

    Many starts give `int8[..., n]`, with a row for each. A value depends on its start, the seed
    and its flat index in the result alone.

    Args:
        state: Where play starts, in mid-trick or not. A list of states may mix rules and sizes.
        n: The playouts from each start.
        seed: None takes one from the operating system.
        objective: "points" is the card points that the team ends with, and play goes on through a
            catch. "penalty" is the other team's penalty less its own.
        team: Whose value it is; by default, the team on turn at each start.
        hands: `uint64[..., 4]`. Each row is a start: the position with these hands in place of its
            own. Rows must share out the cards of a `State` anew, as those of `batch.deal` do, or
            agree with a `View`, as those of `batch.sample` do.
        workers: The number of threads; -1 is all cores.
        time_limit: Seconds after which `TimeLimitError` is raised.
    """
    job, each = Job(workers, time_limit), checks.integer(n, "n", 0, starts.MOST_PLAYOUTS)
    side = -1 if team is None else checks.integer(team, "team", 0, 1)
    asked = each, is_penalty(objective), side, checks.seed(seed)
    if hands is None:
        if isinstance(state, View):
            raise TypeError("a view hides three hands: pass hands=batch.sample(view, ...) with it")
        states, shape = starts.flatten(state)
        values = batches.allocate((*shape, each), np.int8)
        if (done := core.kozel_from_states(states, *asked, values, job)) < len(states):
            starts.refuse_state(states[done], done, shape, State, "team")
        return values

    if not isinstance(state, State | View) or (team is None and state.is_over):
        starts.refuse_state(state, 0, (), View if isinstance(state, View) else State, "team")
    words = starts.hand_rows(hands, 4)
    values = batches.allocate((*words.shape[:-1], each), np.int8)
    if (done := core.kozel_from_hands(state, words, *asked, values, job)) < words.size // 4:
        batches.refuse("hands", done, words.shape[:-1], lambda at: _check_row(state, words[at]))
    return values


def _check_row(position: State | View, words: NDArray[np.uint64]) -> None:
    if isinstance(position, View):
        position.with_hands(words)
        return
    hand = starts.check_reshared(position.hands, words)[position.turn]
    if (first := position.first_lead) and not position.history and first not in hand:
        raise TrickbitError(f"seat {position.turn} must lead {first}, but does not hold it")


def perft(
    state: State,
    depth: SupportsIndex,
    *,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> int:
    """The number of sequences of `depth` legal cards. One that ends sooner counts once.

    It walks them all, so that it tests the rules and measures their speed.
    """
    cards = starts.perft_depth(state, State, depth)
    return core.kozel_perft(state, cards, Job(workers, time_limit))
