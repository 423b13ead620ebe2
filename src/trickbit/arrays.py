"""Conversion between hands, `uint64` arrays and 0/1 planes."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trickbit._base import batches
from trickbit._base.arguments import CardArray, HandArray
from trickbit._base.batches import first_true, place
from trickbit._base.errors import TrickbitError, located
from trickbit._core.cards import ALL_CARDS, Card, Hand, as_cards, as_hand

__all__ = ["from_cards", "from_hands", "from_planes", "to_hands", "to_planes"]

_MAX_DEPTH = 16
_HANDS = np.dtype(np.uint64)


def from_hands(hands: HandArray) -> NDArray[np.uint64]:
    """Hands in nested lists as an array of the same shape. Each text is one hand.

    A `uint64` array is returned as it is, unchecked, and an `int64` one as a view of its bits.
    """
    return _array(hands, np.uint64, "hands", lambda hand: as_hand(hand).bits)


def from_cards(cards: CardArray) -> NDArray[np.uint8]:
    """Cards in nested lists as an array of the same shape. A text of several cards is a row.

    A `uint8` array is returned as it is, unchecked.
    """
    return _array(cards, np.uint8, "cards", _card_or_row)


def to_hands(words: HandArray) -> Any:
    """An array of hands as nested lists of `Hand`."""
    checked = _checked(words)
    hands = np.fromiter(map(Hand.from_bits, checked.flat), object, checked.size)
    return hands.reshape(checked.shape).tolist()


def to_planes(hands: HandArray) -> NDArray[np.uint8]:
    """Hands as `uint8[..., 4, 16]`, with 1 at `[suit, value]` for each card."""
    words = _checked(hands)
    octets = words.astype("<u8", order="C").reshape(-1).view(np.uint8)
    return np.unpackbits(octets, bitorder="little").reshape(*words.shape, 4, 16)


def from_planes(planes: ArrayLike) -> NDArray[np.uint64]:
    """The reverse of `to_planes`. The planes may have any numeric type, and hold only 0 and 1."""
    given = batches.plain(planes, "planes")
    if given.dtype.kind not in "biuf":
        raise TypeError(f"planes must hold numbers, not {given.dtype}")
    if given.shape[-2:] != (4, 16):
        raise TrickbitError(f"planes must have the shape [..., 4, 16], not {list(given.shape)}")
    if (wrong := first_true((given != 0) & (given != 1))) is not None:
        where = place("planes", wrong, given.shape)
        raise TrickbitError(f"{where} is {given.flat[wrong]}, not 0 or 1")
    octets = np.packbits(given.reshape(-1) != 0, bitorder="little")
    return _checked(octets.view("<u8").astype(np.uint64).reshape(given.shape[:-2]), "planes")


def _checked(hands: HandArray, name: str = "hands") -> NDArray[np.uint64]:
    words = from_hands(hands)
    if (wrong := first_true(words & ~np.uint64(ALL_CARDS.bits) != 0)) is not None:
        with located(place(name, wrong, words.shape)):
            Hand.from_bits(words.flat[wrong])
    return words


def _card_or_row(item: Any) -> int | list[int]:
    if not isinstance(item, str):
        return int(Card(item))
    row = [int(card) for card in as_cards(item, repeats=True)]
    return row[0] if len(row) == 1 else row


def _array(given: Any, dtype: type, name: str, leaf: Callable[[Any], Any]) -> NDArray[Any]:
    if type(given) is np.ndarray and given.dtype == dtype:
        return given
    nested = _nested(given, np.dtype(dtype), name, leaf, 0)
    try:
        return np.asarray(nested, dtype)
    except ValueError:
        raise TrickbitError(f"the rows of {name} differ in length") from None


def _nested(
    item: Any, dtype: np.dtype[Any], name: str, leaf: Callable[[Any], Any], depth: int
) -> Any:
    if hasattr(item, "__array__") and not isinstance(item, np.generic):
        item = batches.plain(item, name)
        if item.dtype == dtype:
            return item
        if dtype == _HANDS and item.dtype == np.int64:  # as PyTorch and pandas hold hands
            return item.view(_HANDS)
        if item.dtype.kind not in "UOT":
            raise TypeError(f"{name} must have the dtype {dtype}, not {item.dtype}")
        item = item.tolist()
    is_row = isinstance(item, Sequence) and not isinstance(item, str | bytes)
    is_hand = is_row and dtype == np.uint64 and len(item) > 0 and isinstance(item[0], Card)
    if is_hand or not is_row:
        with located(name):
            return leaf(item)
    if depth == _MAX_DEPTH:
        raise TrickbitError(f"{name} is nested more than {_MAX_DEPTH} deep")
    return [_nested(part, dtype, f"{name}[{i}]", leaf, depth + 1) for i, part in enumerate(item)]
