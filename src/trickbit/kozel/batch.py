"""Kozel over NumPy arrays.

Arrays may have any leading shape and any strides. Each function releases the GIL, uses `workers`
threads (-1 is all cores), stops on Ctrl-C, and raises `TimeLimitError` after `time_limit` seconds.
A call of a microsecond's work keeps the GIL, which is cheaper. Random results depend on the seed
and the item's index alone.
"""

from trickbit._game.solutions import Solutions
from trickbit.kozel._batch import check_redeal, deal, trick_winner
from trickbit.kozel._playouts import playouts
from trickbit.kozel._sample import sample
from trickbit.kozel._solve_batch import move_values, reaches, solve

__all__ = [
    "Solutions",
    "check_redeal",
    "deal",
    "move_values",
    "playouts",
    "reaches",
    "sample",
    "solve",
    "trick_winner",
]
