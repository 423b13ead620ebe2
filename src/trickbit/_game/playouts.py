"""How the playouts of every game read their starts."""

from collections.abc import Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from trickbit import arrays
from trickbit._base import checks
from trickbit._base.arguments import HandArray
from trickbit._base.batches import place
from trickbit._base.errors import TrickbitError
from trickbit._core.cards import Hand

MOST_PLAYOUTS = 2**56


def flatten(states: object) -> tuple[list[object], tuple[int, ...]]:
    """The items of a state, or of states in nested lists, and their shape."""
    if not isinstance(states, list | tuple | np.ndarray | Sequence):
        return [states], ()
    nested = np.asarray(states, dtype=object)
    return nested.ravel().tolist(), nested.shape


def refuse_finished(where: str, side: str) -> NoReturn:
    """`side` names the argument that a finished deal needs."""
    raise TrickbitError(f"{where} is over and nobody is on turn, so {side} must be given")


def refuse_state(
    item: object, index: int, shape: tuple[int, ...], kind: type, side: str, name: str = "state"
) -> NoReturn:
    """Says why a start was refused: it is no `kind`, or else it is over."""
    where = place(name, index, shape)
    if isinstance(item, kind):
        refuse_finished(where, side)
    found = f"{type(item).__module__}.{type(item).__name__}".removeprefix("builtins.")
    raise TypeError(f"{where} must be a {kind.__module__}.State, not {found}")


def hand_rows(hands: HandArray, seats: int) -> NDArray[np.uint64]:
    """An array whose last axis is the seats."""
    words = arrays.from_hands(hands)
    if words.shape[-1:] != (seats,):
        raise TrickbitError(f"hands must have the shape [..., {seats}], not {list(words.shape)}")
    return words


def check_reshared(now: Sequence[Hand], words: NDArray[np.uint64]) -> list[Hand]:
    """The words as hands, if they share out the cards of `now` with as many to each seat."""
    hands, free = [Hand.from_bits(word) for word in words], Hand([c for h in now for c in h])
    for seat, hand in enumerate(hands):
        if len(hand) != len(now[seat]):
            raise TrickbitError(f"seat {seat} holds {len(now[seat])} cards, not {len(hand)}")
        if extra := hand - free:
            fault = "is in two hands" if any(extra & h for h in hands[:seat]) else "is not in play"
            raise TrickbitError(f"seat {seat} cannot hold {extra}, which {fault}")
        free -= hand
    return hands


def perft_depth(state: Any, kind: type, depth: object) -> int:
    """The depth, which makes no difference past the longest deal."""
    if not isinstance(state, kind):
        refuse_state(state, 0, (), kind, "")
    return min(checks.integer(depth, "depth"), 64)
