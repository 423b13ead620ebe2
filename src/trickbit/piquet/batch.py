"""Piquet over NumPy arrays.

Each function releases the GIL, uses `workers` threads (-1 is all cores), stops on Ctrl-C, and
raises `TimeLimitError` after `time_limit` seconds. Random results depend on the seed and the item's
index alone.
"""

from trickbit.piquet._batch import sample, scores, solve

__all__ = ["sample", "scores", "solve"]
