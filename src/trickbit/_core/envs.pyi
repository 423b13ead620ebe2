from collections.abc import Sequence
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from trickbit import duel, kozel
from trickbit._core.job import Job
from trickbit.duel import _state_core as duel_state
from trickbit.kozel import _state_core as kozel_state
from trickbit.kozel._rules_core import Setup

VERSION: int
COLUMNS: int
MOST_GAMES: int
PLANES: dict[str, int]

def write_kozel(view: kozel_state.View, out: NDArray[np.uint8]) -> None: ...
def write_duel(view: duel_state.View, out: NDArray[np.uint8]) -> None: ...

@final
class Games:
    def __new__(
        cls,
        n: int,
        seats: tuple[int, ...],
        count: int,
        setups: tuple[Setup, ...],
        by_penalty: bool,
        bar: bool,
        buffers: Sequence[NDArray[Any]],
        job: Job,
    ) -> Games: ...
    def restart(self, seed: int, job: Job) -> None: ...
    def skip(self, job: Job) -> None: ...
    def step(self, cards: NDArray[np.uint8], job: Job) -> int: ...
    def state(self, i: int) -> kozel.State | duel.State: ...
    def save(self, episodes: NDArray[np.uint64], cards: NDArray[np.uint8]) -> int: ...
    def restore(
        self, seed: int, episodes: NDArray[np.uint64], cards: NDArray[np.uint8]
    ) -> bool: ...
