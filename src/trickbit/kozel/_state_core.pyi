from collections.abc import Iterable
from typing import Self, SupportsIndex

from typing_extensions import disjoint_base

from trickbit import kozel
from trickbit._base.arguments import CardLike, HandLike
from trickbit._base.suit import Suit
from trickbit._core.cards import Card, Hand
from trickbit.kozel._objective import Objective
from trickbit.kozel._rules_core import Setup

PUBLIC: dict[str, type]

@disjoint_base
class Position:
    @property
    def _setup(self) -> Setup: ...
    @property
    def _start(self) -> tuple[tuple[Hand, ...], int, tuple[int, int]]: ...
    @property
    def rules(self) -> kozel.Rules:
        """The rules of this deal."""
    @property
    def trump(self) -> Suit:
        """The trump suit."""
    @property
    def turn(self) -> int:
        """The seat to play."""
    @property
    def leader(self) -> int:
        """The seat that led to the trick on the table, or is about to."""
    @property
    def is_over(self) -> bool:
        """Whether the cards have run out, or the queen was caught."""
    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards on the table, in order. A catch leaves them there."""
    @property
    def history(self) -> tuple[Card, ...]:
        """All the cards played, in order."""
    @property
    def players(self) -> tuple[int, ...]:
        """The seat that played each card of `history`."""
    @property
    def points(self) -> tuple[int, int]:
        """The card points that each team has taken."""
    @property
    def barred_teams(self) -> tuple[int, ...]:
        """The teams that may not lead a trump while they hold a plain card."""
    @property
    def first_lead(self) -> Card | None:
        """The card that the deal must open with, if any."""
    @property
    def screened(self) -> bool:
        """Whether all know that the hands passed the rules' automatic re-deal check."""
    @property
    def shown(self) -> Hand:
        """The cards whose holder all have known since the deal, such as those dealt face up."""
    @property
    def caught(self) -> bool:
        """Whether the deal ended in a catch."""
    @property
    def caught_team(self) -> int | None:
        """The team whose queen was caught."""
    @property
    def penalties(self) -> tuple[int, int] | None:
        """What each team takes, before any doubling; None until the deal is over."""

class State(Position):
    def _begin(
        self,
        setup: Setup,
        hands: Iterable[HandLike],
        leader: SupportsIndex,
        barred_teams: Iterable[SupportsIndex],
        first_lead: CardLike | None,
        points: Iterable[SupportsIndex],
        screened: bool,
        shown: HandLike,
    ) -> None: ...
    @property
    def hands(self) -> tuple[Hand, ...]:
        """The cards that each seat still holds."""
    @property
    def key(self) -> bytes:
        """Hashable, and equal for equal positions, however they were reached."""
    def legal(self) -> Hand:
        """The cards that the seat on turn may play; none once the deal is over."""
    def play(self, card: CardLike, /) -> None:
        """Play a card for the seat on turn. IllegalMove leaves the state as it was."""
    def returns(self, objective: Objective = "penalty") -> tuple[int, ...]:
        """By seat, what the finished deal is worth. All are 0 while it is in play."""
    def undo(self) -> Card:
        """Take back the last card, and return it."""
    def copy(self) -> Self:
        """An independent state with the same history."""
    def view(self, seat: SupportsIndex) -> kozel.View:
        """All that `seat` may know of this deal, and nothing else."""

@disjoint_base
class View(Position):
    def _begin(
        self,
        setup: Setup,
        seat: SupportsIndex,
        known: Iterable[HandLike],
        cards: HandLike,
        leader: SupportsIndex,
        barred_teams: Iterable[SupportsIndex],
        first_lead: CardLike | None,
        points: Iterable[SupportsIndex],
        screened: bool,
        shown: HandLike,
    ) -> None: ...
    def _see(self, card: CardLike) -> int: ...
    @property
    def seat(self) -> int:
        """The seat whose view this is."""
    @property
    def hand(self) -> Hand:
        """The cards that this seat still holds."""
    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat still holds."""
    @property
    def known(self) -> tuple[Hand, ...]:
        """By seat, the cards that it is known to hold: this seat's own, and shown ones."""
    @property
    def unseen(self) -> Hand:
        """The cards still in play whose holder this seat does not know."""
    @property
    def candidates(self) -> tuple[Hand, ...]:
        """By seat, the unseen cards that its own play does not rule out."""
    def legal(self) -> Hand:
        """The cards that this seat may play; none unless it is on turn."""
    def with_hands(self, hands: Iterable[HandLike]) -> kozel.State:
        """The State, with its history, if the seats hold these hands now."""
