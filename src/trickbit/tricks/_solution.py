"""What the solver finds for one position."""

from dataclasses import dataclass

from trickbit._base.once import made_once
from trickbit._core.cards import Card


@made_once
@dataclass(frozen=True, slots=True)
class Solution:
    """What `solve` found.

    Attributes:
        value: The points that the team asked about ends with, if all seats play their best.
        best: A best card for the seat on turn; None if the deal is over.
        moves: Each legal card's `value`, the best for the seat on turn first. Empty unless
            `all_moves` was set.
        line: Best cards to the end of the deal.
        nodes: The positions in which the search tried a seat's cards.
    """

    __module__ = "trickbit.tricks"

    value: int
    best: Card | None
    moves: dict[Card, int]
    line: tuple[Card, ...]
    nodes: int
