"""Scoring, sampling and solving over arrays."""

from collections.abc import Iterable
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from trickbit import arrays
from trickbit._base import batches, checks
from trickbit._base.arguments import HandArray
from trickbit._base.errors import located
from trickbit._core.job import Job
from trickbit.piquet import _search_core
from trickbit.piquet._combinations import of_the_deck
from trickbit.piquet._solve import solvable
from trickbit.piquet._state import State, View


def scores(
    hands: HandArray, *, workers: SupportsIndex = 1, time_limit: float | None = None
) -> NDArray[np.uint8]:
    """What each hand would score for carte blanche, point, sequences and sets, if all were good.

    `uint64[...]`, with any strides, gives `uint8[..., 4]`. Each item is a whole hand, so a list
    of twelve cards is twelve hands. Only a hand of twelve cards can be carte blanche.
    """
    job, words = Job(workers, time_limit), arrays.from_hands(hands)
    result = batches.allocate((*words.shape, 4), np.uint8)
    if (done := _search_core.scores(words, result, job)) < words.size:
        batches.refuse("hands", done, words.shape, lambda at: of_the_deck(words[at]))
    return result


def sample(
    view: View,
    n: SupportsIndex,
    seed: SupportsIndex | None = None,
    *,
    start: SupportsIndex = 0,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> NDArray[np.uint64]:
    """The two hands as they might be now, `n` times over, as `uint64[n, 2]`.

    Row `i` holds the hands of `view.sample(seed, start + i)`.
    """
    if not isinstance(view, View):
        hint = "; a match's view has one as .deal" if hasattr(view, "deal") else ""
        raise TypeError(f"view must be a piquet.View, not {type(view).__name__}{hint}")
    job, (count, first) = Job(workers, time_limit), batches.span(n, start)
    hands = batches.allocate((count, 2), np.uint64)
    _search_core.sample(view._core, checks.seed(seed), first, hands, job)
    return hands


def solve(
    states: Iterable[State], *, workers: SupportsIndex = 1, time_limit: float | None = None
) -> NDArray[np.int16]:
    """Each state's `solve(state).value`."""
    job = Job(workers, time_limit)
    if not isinstance(states, Iterable):
        raise TypeError(f"states must be an iterable of states, not {checks.brief(states)}")
    deals = []
    for index, state in enumerate(states):
        with located(f"states[{index}]"):
            deals.append(solvable(state))
    values = batches.allocate((len(deals),), np.int16)
    _search_core.solve_deals(deals, values, job)
    return values
