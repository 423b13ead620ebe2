from typing_extensions import disjoint_base

from trickbit._core.cards import Card, Hand
from trickbit._game.compiled_match import CompiledMatch
from trickbit._game.deals import Shuffle
from trickbit.duel._events import Payout
from trickbit.duel._rules import Rules, Start
from trickbit.duel._state_core import State

@disjoint_base
class Match(CompiledMatch):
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
    def payout_terms(self) -> Payout | None:
        """The payout, term by term."""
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
    def _shuffle_count(self) -> int: ...
    def _shuffle(self, index: int) -> Shuffle: ...
