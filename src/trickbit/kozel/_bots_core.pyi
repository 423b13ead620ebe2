import numpy as np
from numpy.typing import NDArray

from trickbit._core.cards import Card, Hand
from trickbit._core.job import Job
from trickbit.kozel._rules_core import Setup
from trickbit.kozel._state_core import View

def sample(view: View, seed: int, start: int, hands: NDArray[np.uint64], job: Job) -> bool: ...
def random_index(seed: int, index: int, n: int) -> int: ...
def club_card(view: View) -> Card: ...
def club_trump(setup: Setup, hand: Hand) -> int: ...
def club_claims(setup: Setup, hand: Hand) -> bool: ...
def search(
    view: View, solving: bool, score: tuple[int, int, int, int] | None, seed: int, n: int, job: Job
) -> Card: ...
def search_opening(
    setup: Setup,
    naming: bool,
    hand: Hand,
    seat: int,
    leader: int | None,
    both_barred: bool,
    score: tuple[int, int, int, int] | None,
    seed: int,
    n: int,
    job: Job,
) -> int: ...
def whereabouts(view: View, seed: int, job: Job) -> dict[Card, tuple[float, ...]] | None: ...
def advise(
    view: View, seed: int, n: int, job: Job
) -> tuple[int, list[tuple[Card, float, float, float]]]: ...
