"""Duel over NumPy arrays, on the same terms as `trickbit.kozel.batch`."""

from trickbit._game.solutions import Solutions
from trickbit.duel._batch import deal, score
from trickbit.duel._playouts import playouts
from trickbit.duel._solve_batch import solve

__all__ = [
    "Solutions",
    "deal",
    "playouts",
    "score",
    "solve",
]
