"""`trickbit bench` for Duel."""

from collections.abc import Iterator

from trickbit import duel
from trickbit.cli._bench import Work

_CARDS = 13


def works(n: int, workers: int) -> Iterator[Work]:
    """Its rows: `n` playouts, and one ending."""
    deal = duel.State(duel.batch.deal(1, seed=1)[0])
    ending = duel.State([list(hand)[::2][:_CARDS] for hand in deal.hands], leader=0)
    yield Work("Duel playouts", "deal", n, lambda: duel.batch.playouts(deal, n, 1, workers=workers))
    yield Work(f"Duel solve, {_CARDS} cards each", "call", 1, lambda: duel.solve(ending))
