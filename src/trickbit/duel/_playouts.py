"""Random playouts and perft."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from trickbit._base.arguments import HandArray
from trickbit._core.job import Job
from trickbit._game import playouts as starts
from trickbit.duel import _playouts_core
from trickbit.duel._state_core import State
from trickbit.duel._states import States


def playouts(
    state: State | States | Sequence[Any],
    n: SupportsIndex,
    seed: SupportsIndex | None = None,
    *,
    player: SupportsIndex | None = None,
    hands: HandArray | None = None,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> NDArray[np.int16]:
    """A player's final points less the other's after uniformly random play, as `int16[n]`.

    Many starts give `int16[..., n]`, with a row for each. A value depends on its start, the seed
    and its flat index in the result alone.

    Args:
        state: Where play starts, in mid-trick or not. A `States` or a list may mix sizes.
        n: The playouts from each start.
        seed: None takes one from the operating system.
        player: Whose margin it is; by default, the player on turn at each start.
        hands: `uint64[..., 2]`. Each row is a start: the state with these hands, which share out
            its cards anew, in place of its own. The same player is on turn.
        workers: The number of threads; -1 is all cores.
        time_limit: Seconds after which `TimeLimitError` is raised.
    """
    job = Job(workers, time_limit)
    if hands is None:
        return _playouts_core.from_states(state, n, seed, player, job)
    return _playouts_core.from_hands(state, hands, n, seed, player, job)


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
