"""Exact values of the play with both hands open."""

from dataclasses import dataclass

from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit._base.once import made_once
from trickbit._core.cards import Card
from trickbit.piquet import _search_core
from trickbit.piquet._state import State
from trickbit.piquet._state_core import Deal


@made_once
@dataclass(frozen=True, slots=True)
class Solution:
    """What `solve` found.

    Attributes:
        value: The final score of the seat on turn less the other's, if both play their best.
        best: A best card for the seat on turn; None if the deal is over.
        moves: Each legal card's `value`, the best first. Empty unless `all_moves` was set.
        line: Best cards to the end of the deal.
        nodes: The positions that the search visited, each at the start of a trick.
    """

    __module__ = "trickbit.piquet"

    value: int
    best: Card | None
    moves: dict[Card, int]
    line: tuple[Card, ...]
    nodes: int


def solvable(state: object) -> Deal:
    """The deal of a state whose exchange is over."""
    if not isinstance(state, State):
        raise TypeError(f"state must be a piquet.State, not {checks.brief(state)}")
    deal = state._core.copy()  # which no other thread can change once it has been checked
    if deal.phase in ("count", "exchange"):
        raise TrickbitError("only the play can be solved, and the exchange is not over")
    return deal


def solve(state: State, all_moves: bool = False) -> Solution:
    """The exact value of a deal when both seats see both hands, with the cards, capot and pique.

    Args:
        state: Any position after the exchange, in mid-trick too. It is not changed.
        all_moves: Value every legal card too.
    """
    found = _search_core.solve(solvable(state), checks.flag(all_moves, "all_moves"))
    moves = dict(sorted(found["moves"].items(), key=lambda move: -move[1]))
    line = found["line"]
    return Solution(found["value"], line[0] if line else None, moves, line, found["nodes"])
