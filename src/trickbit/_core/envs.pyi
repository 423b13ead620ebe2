from typing import Any

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from trickbit._core.job import Job

VERSION: int
COLUMNS: int
GAME_BITS: int
MOST_GAMES: int
ACT: int
WAIT: int
SKIP: int

@disjoint_base
class Games:
    def restart(self, seed: int, job: Job) -> None: ...
    def start(self, states: Any, seed: int | None, job: Job) -> int: ...
    def started(self) -> list[int]: ...
    def step(
        self, actions: NDArray[np.uint8], orders: NDArray[np.uint8] | None, job: Job
    ) -> int: ...
    def state(self, game: int) -> Any: ...
    def save(self, episodes: NDArray[np.uint64], actions: NDArray[np.uint8]) -> int: ...
    def restore(
        self,
        seed: int,
        episodes: NDArray[np.uint64],
        actions: NDArray[np.uint8],
        started: list[int],
        states: Any,
        job: Job,
    ) -> bool: ...
