from typing import SupportsIndex, final

import numpy as np
from numpy.typing import NDArray

from trickbit._core.job import Job
from trickbit.kozel._state_core import State, View
from trickbit.kozel._states import States

NO_DEAL: str

@final
class Sampler:
    """Draws deals that agree with one view, for a search that wants them a few at a time.

    Making one counts the ways in which the unseen cards can lie, and a draw then costs little. Its
    draws are the rows of `batch.sample(view, n, seed, start=start)`, in order.
    """

    def __new__(
        cls,
        view: View,
        seed: SupportsIndex | None = None,
        *,
        start: SupportsIndex = 0,
        time_limit: float | None = None,
    ) -> Sampler: ...
    @property
    def view(self) -> View:
        """The view that the deals agree with."""
    def draw(self) -> State:
        """The next deal, as a `State` with the view's history."""
    def draw_many(self, n: SupportsIndex) -> States:
        """The next `n` deals, as a `States`."""

def sample(
    view: object, n: object, seed: object, start: object, job: Job
) -> NDArray[np.uint64]: ...
