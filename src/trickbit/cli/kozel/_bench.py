"""`trickbit bench` for Kozel."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from trickbit import kozel
from trickbit.cli._bench import Work
from trickbit.kozel import batch


def works(n: int, workers: int) -> Iterator[Work]:
    """Its rows: `n` items for a quick batch, and a thousandth of that for the solver."""
    deals = batch.deal(n, seed=1)
    hands, reasons = deals.reshape(-1), np.empty(4 * n, np.uint8)
    some = deals[: n // 1000]
    states = [kozel.State(deal) for deal in some[:50]]
    state = states[0]
    line = kozel.solve(state, "penalty").line

    def steps() -> None:
        for _ in range(1000):
            copy = state.copy()
            for card in line:
                copy.legal()
                copy.play(card)

    def every_card() -> None:
        for start in states:
            kozel.solve(start, all_moves=True)

    check = partial(batch.check_redeal, hands, out=reasons, workers=workers)
    solve = partial(batch.solve, some, workers=workers)
    yield Work("Kozel legal() and play()", "card", 1000 * len(line), steps)
    yield Work("Kozel dealing", "deal", n, lambda: batch.deal(n, seed=1, workers=workers))
    yield Work("Kozel re-deal check", "hand", 4 * n, check)
    yield Work("Kozel playouts", "deal", n, lambda: batch.playouts(state, n, 1, workers=workers))
    yield Work("Kozel solve, points", "deal", len(some), solve)
    yield Work("Kozel solve, penalty", "deal", len(some), partial(solve, objective="penalty"))
    yield Work("Kozel solve, every card", "call", len(states), every_card)
