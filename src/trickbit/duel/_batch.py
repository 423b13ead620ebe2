"""Scoring and dealing over arrays."""

from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from trickbit import arrays
from trickbit._base import batches, checks
from trickbit._base.arguments import CardArray
from trickbit._base.errors import TrickbitError
from trickbit._core.job import Job
from trickbit.duel import _rules_core


def score(
    leads: CardArray,
    replies: CardArray,
    *,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> NDArray[np.uint8]:
    """Each trick's `Score` as `uint8[..., 4]`. The two arrays broadcast against each other."""
    job = Job(workers, time_limit)
    led = arrays.from_cards(leads)
    replied = arrays.from_cards(replies)
    if led.shape != replied.shape:
        try:
            shape = np.broadcast_shapes(led.shape, replied.shape)
        except ValueError:
            raise TrickbitError(
                f"leads of the shape {led.shape} do not match replies of the shape {replied.shape}"
            ) from None
        led, replied = np.broadcast_to(led, shape), np.broadcast_to(replied, shape)
    return _rules_core.scores(led, replied, job)


def deal(
    n: SupportsIndex,
    seed: SupportsIndex | None = None,
    start: SupportsIndex = 0,
    *,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> NDArray[np.uint64]:
    """Shuffles `start` to `start + n - 1` of a seed, as `uint64[n, 2]`."""
    count, first = batches.span(n, start)
    return _rules_core.deal(checks.seed(seed), first, count, Job(workers, time_limit))
