"""The hidden hands, as they might be."""

from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from trickbit._base import batches, checks
from trickbit._base.errors import TrickbitError
from trickbit._core.job import Job
from trickbit.kozel import _bots_core
from trickbit.kozel._view import View

NO_DEAL = (
    "no deal agrees with this view: however the unseen cards lie, a hand would have been dealt "
    "again, yet the view says that the hands passed the re-deal check"
)


def sample(
    view: View,
    n: SupportsIndex,
    seed: SupportsIndex | None = None,
    *,
    start: SupportsIndex = 0,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> NDArray[np.uint64]:
    """The four hands as they might be now, `n` times over, as `uint64[n, 4]`.

    Every deal that agrees with the view is equally likely. A deal agrees if the cards seen could
    have been played from it and, when the view is `screened`, it passes the re-deal check.
    Row `i` depends on the view, the seed and `start + i` alone.
    """
    if not isinstance(view, View):
        hint = "; a match's view has one as .deal" if hasattr(view, "deal") else ""
        raise TypeError(f"view must be a kozel.View, not {type(view).__name__}{hint}")
    job, (count, first), key = Job(workers, time_limit), batches.span(n, start), checks.seed(seed)
    hands = batches.allocate((count, 4), np.uint64)
    if not _bots_core.sample(view, key, first, hands, job):
        raise TrickbitError(NO_DEAL)
    return hands
