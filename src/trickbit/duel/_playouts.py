"""Random playouts and perft."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from trickbit._base import batches, checks
from trickbit._base.arguments import HandArray
from trickbit._core import playouts as core
from trickbit._core.job import Job
from trickbit._game import playouts as starts
from trickbit.duel._state import State


def playouts(
    state: State | Sequence[Any],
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
        state: Where play starts, in mid-trick or not. A list of states may mix sizes.
        n: The playouts from each start.
        seed: None takes one from the operating system.
        player: Whose margin it is; by default, the player on turn at each start.
        hands: `uint64[..., 2]`. Each row is a start: the state with these hands, which share out
            its cards anew, in place of its own. The same player is on turn.
        workers: The number of threads; -1 is all cores.
        time_limit: Seconds after which `TimeLimitError` is raised.
    """
    job, each = Job(workers, time_limit), checks.integer(n, "n", 0, starts.MOST_PLAYOUTS)
    side = -1 if player is None else checks.integer(player, "player", 0, 1)
    asked = each, side, checks.seed(seed)
    if hands is None:
        states, shape = starts.flatten(state)
        values = batches.allocate((*shape, each), np.int16)
        if (done := core.duel_from_states(states, *asked, values, job)) < len(states):
            starts.refuse_state(states[done], done, shape, State, "player")
        return values

    if not isinstance(state, State) or (player is None and state.is_over):
        starts.refuse_state(state, 0, (), State, "player")
    words, now = starts.hand_rows(hands, 2), state.hands
    shape = words.shape[:-1]
    values = batches.allocate((*shape, each), np.int16)
    if (done := core.duel_from_hands(state, words, *asked, values, job)) < words.size // 2:
        batches.refuse("hands", done, shape, lambda at: starts.check_reshared(now, words[at]))
    return values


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
    return core.duel_perft(state, cards, Job(workers, time_limit))
