from typing import Any, Literal

from typing_extensions import disjoint_base

from trickbit._core.cards import Card, Hand
from trickbit._game.compiled_match import CompiledMatch
from trickbit.kozel._choice import Choice
from trickbit.kozel._deals import Shuffle
from trickbit.kozel._rules import Rules, Start
from trickbit.kozel._state_core import State

@disjoint_base
class Match(CompiledMatch):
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
    def _public(self) -> dict[str, Any]: ...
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
    def _shuffle_count(self) -> int: ...
    def _shuffle(self, index: int) -> Shuffle: ...
