from typing import Any, Literal

from typing_extensions import disjoint_base

from trickbit._core import match
from trickbit._core.cards import Card, Hand
from trickbit.kozel import Choice, Rules, Start, State
from trickbit.kozel._rules_core import Setup

TRUMP_RULES: tuple[str, ...]
EGGS_RULES: tuple[str, ...]

def after_eggs(rule: str, eggs: int, penalty: int) -> int: ...
def whole_deal(setup: Setup, hands: object) -> tuple[Hand, ...]: ...

@disjoint_base
class Match(match.Match):
    @property
    def rules(self) -> Rules: ...
    @property
    def start(self) -> Start: ...
    @property
    def phase(self) -> Literal["trump", "redeal", "play", "over"]:
        """What is due: a trump's name, an answer about a re-deal, a card, or nothing."""
    @property
    def winner(self) -> int | None:
        """The team whose opponents reached the target."""
    @property
    def state(self) -> State | None:
        """A copy of the deal in play, or of the last one. None until the deal has a trump."""
    @property
    def penalties(self) -> tuple[int, int]:
        """By team."""
    def legal_actions(self) -> tuple[Card | Choice, ...]:
        """The cards or the choices open to the seat on turn; none once the match is over."""
    @property
    def _progress(self) -> tuple[int, int, int, int]: ...
    def _reasons(self, seat: int) -> int: ...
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
