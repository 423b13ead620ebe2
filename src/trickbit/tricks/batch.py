"""Point-trick games over NumPy arrays.

Each function releases the GIL, uses `workers` threads (-1 is all cores), stops on Ctrl-C, and
raises `TimeLimitError` after `time_limit` seconds. Random results depend on the seed and the item's
index alone.
"""

from trickbit._game.solutions import Solutions
from trickbit.tricks._batch import deal, playouts, reaches, sample, solve

__all__ = ["Solutions", "deal", "playouts", "reaches", "sample", "solve"]
