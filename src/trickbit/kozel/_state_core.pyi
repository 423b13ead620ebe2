from collections.abc import Iterable, Mapping
from typing import ClassVar, NamedTuple, Self, SupportsIndex

from typing_extensions import disjoint_base

from trickbit._base.arguments import CardLike, CardsLike, HandLike, SuitLike
from trickbit._base.suit import Suit
from trickbit._core.cards import Card, Hand
from trickbit._game.value import Value
from trickbit.kozel._objective import Objective
from trickbit.kozel._rules import Rules
from trickbit.kozel._rules_core import Setup

class Start(NamedTuple):
    hands: tuple[Hand, ...]  # of a view, the known cards
    leader: int
    points: tuple[int, int]

@disjoint_base
class Position(Value):
    game: ClassVar[str]
    @property
    def _setup(self) -> Setup: ...
    @property
    def _start(self) -> Start: ...
    @property
    def rules(self) -> Rules:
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
    """One deal in play, with all four hands open. It does not apply the re-deal check.

    Args:
        hands: Any four disjoint hands of one size, so endgames can be set up.
        leader: The seat that leads first.
        trump: The trump suit.
        rules: None is the preset `default`.
        barred_teams: The teams that may not lead a trump while they hold a plain card.
        first_lead: The card that the leader must open with.
        screened: Everyone knows that these hands passed the rules' automatic check.
        points: The card points that each team took before these hands.
        shown: The cards whose holder everyone knows, such as those dealt face up.
        history: Cards to play at once, in order.
    """

    def __init__(
        self,
        hands: Iterable[HandLike],
        leader: SupportsIndex = 0,
        trump: SuitLike = Suit.CLUBS,
        rules: Rules | None = None,
        barred_teams: Iterable[SupportsIndex] = (),
        first_lead: CardLike | None = None,
        screened: bool = False,
        *,
        points: Iterable[SupportsIndex] = (0, 0),
        shown: HandLike = (),
        history: CardsLike = (),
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
    def view(self, seat: SupportsIndex) -> View:
        """All that `seat` may know of this deal, and nothing else."""

@disjoint_base
class View(Position):
    """All that one seat may know of a deal, and nothing else. It never changes.

    `state.view(seat)` makes one. The constructor makes one from what a player at a real table
    knows, and refuses an impossible history at the card where it goes wrong. The arguments not
    listed here are those of `State`.

    Args:
        hand: The seat's cards, as dealt or as they are now.
        seat: The player's seat.
        leader: The seat that led the first card of `history`.
        history: The cards that all four seats have played, in order.
        shown: By seat, the cards that everyone knows it was dealt.
        cards: For an endgame, all the cards that the four hands began with.
    """

    def __init__(
        self,
        hand: HandLike,
        *,
        seat: SupportsIndex = 0,
        leader: SupportsIndex = 0,
        trump: SuitLike = Suit.CLUBS,
        rules: Rules | None = None,
        history: CardsLike = (),
        barred_teams: Iterable[SupportsIndex] = (),
        first_lead: CardLike | None = None,
        screened: bool = False,
        points: Iterable[SupportsIndex] = (0, 0),
        shown: Mapping[int, HandLike] | None = None,
        cards: HandLike | None = None,
    ) -> None: ...
    def __hash__(self) -> int: ...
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
    def with_hands(self, hands: Iterable[HandLike]) -> State:
        """The State, with its history, if the seats hold these hands now."""
