from typing import Any

from typing_extensions import disjoint_base

from trickbit._core import match
from trickbit._core.cards import Card, Hand
from trickbit.duel import Rules, Start, State

def whole_deal(hands: object) -> tuple[Hand, ...]: ...

@disjoint_base
class Match(match.Match):
    @property
    def rules(self) -> Rules: ...
    @property
    def start(self) -> Start: ...
    @property
    def winner(self) -> int | None:
        """The player who reached the target."""
    @property
    def state(self) -> State:
        """A copy of the deal in play, or of the last one."""
    @property
    def points(self) -> tuple[int, int]:
        """By player, over the whole match."""
    @property
    def bonus(self) -> tuple[int, int]:
        """By player, over the whole match."""
    @property
    def payout(self) -> int | None:
        """What the winner is paid."""
    def legal_actions(self) -> tuple[Card, ...]:
        """The cards that the player on turn may play; none once the match is over."""
    @property
    def _payout_terms(self) -> tuple[int, int, int] | None: ...
    @property
    def turn(self) -> int | None:
        """The seat that must act; None once the match is over."""
    @property
    def is_over(self) -> bool:
        """Whether the match has a winner."""
    @property
    def number(self) -> int:
        """The number of the deal in play, from 1."""
    @property
    def hands(self) -> tuple[Hand, ...]:
        """Every hand as it is now."""
    @property
    def _result_count(self) -> int: ...
    def _result_fields(self, index: int) -> tuple[Any, ...]: ...
    @property
    def _shuffle_count(self) -> int: ...
    def _shuffle_fields(self, index: int) -> tuple[Any, ...]: ...
