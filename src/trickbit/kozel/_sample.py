"""The hidden hands, as they might be."""

from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from trickbit._core.job import Job
from trickbit.kozel import _sampler
from trickbit.kozel._state_core import View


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
    return _sampler.sample(view, n, seed, start, Job(workers, time_limit))
