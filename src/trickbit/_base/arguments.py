"""What may be passed where a card, a hand or a suit goes in."""

from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

CardLike: TypeAlias = str | SupportsIndex
"""A Card, its text or its index."""

CardsLike: TypeAlias = str | Iterable[CardLike]
"""Cards in order: their text, or one item for each."""

HandLike: TypeAlias = CardsLike | SupportsIndex
"""A Hand, its text, its cards or its 64-bit word."""

SuitLike: TypeAlias = str | SupportsIndex
"""A Suit, its letter, sign or name, or its number."""

HandArray: TypeAlias = NDArray[np.uint64] | NDArray[np.int64] | Sequence[Any] | HandLike
"""A uint64 or int64 array, or hands in nested lists."""

CardArray: TypeAlias = NDArray[np.uint8] | Sequence[Any] | CardLike
"""A uint8 array, or cards in nested lists."""
