import numpy as np
from numpy.typing import NDArray

from trickbit._core.job import Job

def deal(
    n: object, rules: object, seed: object, start: object, hand_size: object, job: Job
) -> NDArray[np.uint64]: ...
def sample(
    view: object, n: object, seed: object, start: object, job: Job
) -> NDArray[np.uint64]: ...
def playouts(
    states: object, n: object, seed: object, team: object, job: Job
) -> NDArray[np.int16]: ...
