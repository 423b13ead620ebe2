"""`trickbit deal` for point-trick games."""

import numpy as np
from numpy.typing import NDArray

from trickbit import tricks
from trickbit.cli._deal import Dealer
from trickbit.cli.tricks._rules import Family


def dealer(family: Family) -> Dealer:
    """Whole hands. The cards that are left over, such as the skat, are not shown."""
    rules = family.any_contract()

    def deal(n: int, seed: int, start: int, workers: int) -> NDArray[np.uint64]:
        return tricks.batch.deal(n, rules, seed, start=start, workers=workers)

    return Dealer(deal)
