"""Duel over NumPy arrays, on the same terms as `trickbit.kozel.batch`."""

from trickbit.duel._batch import deal, score
from trickbit.duel._playouts import playouts

__all__ = [
    "deal",
    "playouts",
    "score",
]
