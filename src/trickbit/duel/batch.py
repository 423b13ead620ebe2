"""Duel over NumPy arrays, on the same terms as `trickbit.kozel.batch`."""

from trickbit.duel._batch import deal, score

__all__ = [
    "deal",
    "score",
]
