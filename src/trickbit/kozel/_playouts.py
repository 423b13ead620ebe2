"""Random playouts and perft."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from trickbit._base.arguments import HandArray
from trickbit._core.job import Job
from trickbit._game import playouts as starts
from trickbit.kozel import _playouts_core
from trickbit.kozel._objective import Objective
from trickbit.kozel._state_core import State, View
from trickbit.kozel._states import States


def playouts(
    state: State | States | View | Sequence[Any],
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
        state: Where play starts, in mid-trick or not. A `States` or a list may mix rules and sizes.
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
    if hands is None:
        return _playouts_core.from_states(state, n, seed, objective, team, workers, time_limit)
    job = Job(workers, time_limit)
    return _playouts_core.from_hands(state, hands, n, seed, objective, team, job)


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
    return _playouts_core.perft(state, cards, Job(workers, time_limit))
