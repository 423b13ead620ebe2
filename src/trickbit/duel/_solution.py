"""What the solver finds for one position."""

from dataclasses import dataclass

from trickbit._base.once import made_once
from trickbit._core.cards import Card


@made_once
@dataclass(frozen=True, slots=True)
class Solution:
    """What `solve` found.

    Attributes:
        value: The final points of the player on turn less the other's, if both play their best.
            The points already taken in this deal are included.
        best: A best card; None if the deal is over.
        moves: Each legal card's `value`, the best first. Empty unless `all_moves` was set.
        line: Best cards to the end of the deal.
    """

    __module__ = "trickbit.duel"

    value: int
    best: Card | None
    moves: dict[Card, int]
    line: tuple[Card, ...]
