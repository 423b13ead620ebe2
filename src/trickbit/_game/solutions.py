"""What the solvers give beyond a value."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trickbit._base import batches, checks
from trickbit._base.errors import TrickbitError
from trickbit._base.once import made_once
from trickbit._core.cards import Card


@made_once
@dataclass(frozen=True, eq=False)
class Solutions:
    """What `batch.solve` found when it was asked for cards too.

    Attributes:
        value: Each position's value.
        best: A best card for the seat on turn in each; 0 if the deal is over.
        moves: `[..., 64]`, the value after each card by its index. An illegal card has the lowest
            number of the dtype. None unless `all_moves` was set.
    """

    value: NDArray[np.signedinteger[Any]]
    best: NDArray[np.uint8]
    moves: NDArray[np.signedinteger[Any]] | None


def blank_solutions(shape: tuple[int, ...], dtype: type, all_moves: bool) -> Solutions:
    """Arrays for a solver to fill."""
    moves = batches.allocate((*shape, 64), dtype) if checks.flag(all_moves, "all_moves") else None
    return Solutions(batches.allocate(shape, dtype), batches.allocate(shape, np.uint8), moves)


def best_first(moves: dict[Card, int], value: int, best: Card | None) -> dict[Card, int]:
    """The `best` card, and then the others by how far they fall short of its `value`."""
    return dict(sorted(moves.items(), key=lambda move: (abs(move[1] - value), move[0] != best)))


def no_team_on_turn() -> TrickbitError:
    return TrickbitError("the deal is over, so no team is on turn: give team=0 or team=1")
