from collections.abc import Iterable, Mapping
from typing import ClassVar, Self, SupportsIndex

from typing_extensions import disjoint_base

from trickbit._base.arguments import CardLike, CardsLike, HandLike
from trickbit._core.cards import Card, Hand
from trickbit._game.value import Value
from trickbit.tricks._rules import Rules

def players_of(rules: Rules, leader: int, history: tuple[Card, ...]) -> tuple[int, ...]: ...

@disjoint_base
class Position(Value):
    game: ClassVar[str]
    @property
    def rules(self) -> Rules:
        """The rules of this deal."""
    @property
    def turn(self) -> int:
        """The seat to play."""
    @property
    def leader(self) -> int:
        """The seat that led to the trick on the table, or is about to."""
    @property
    def is_over(self) -> bool:
        """Whether the cards have run out."""
    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards on the table, in order."""
    @property
    def history(self) -> tuple[Card, ...]:
        """All the cards played, in order."""
    @property
    def players(self) -> tuple[int, ...]:
        """The seat that played each card of `history`."""
    @property
    def points(self) -> tuple[int, int]:
        """The points that each team has taken, bonuses included."""
    @property
    def tricks(self) -> tuple[int, int]:
        """The tricks that each team has taken."""

class State(Position):
    """One deal in play, with all hands open.

    Args:
        hands: A hand for each seat, all of one size and of up to 13 cards. They need not use the
            whole deck: the other cards are out of play. Four hands may also be one PBN deal, whose
            North is seat 0.
        rules: The game.
        leader: The seat that leads first.
        history: Cards to play at once, in order.
    """

    def __init__(
        self,
        hands: Iterable[HandLike] | str,
        rules: Rules,
        leader: SupportsIndex = 0,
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
    def undo(self) -> Card:
        """Take back the last card, and return it."""
    def returns(self) -> tuple[int, ...]:
        """By seat, the points that its team ended with. All are 0 while the deal is in play."""
    def copy(self) -> Self:
        """An independent state with the same history."""
    def view(self, seat: SupportsIndex, shown: HandLike = ()) -> View:
        """All that `seat` may know of this deal, and nothing else.

        The seat also knows where each of the `shown` cards was dealt: a dummy's hand, or the cards
        that it put into the skat.
        """

@disjoint_base
class View(Position):
    """All that one seat may know of a deal, and nothing else. It never changes.

    `state.view(seat)` makes one. The constructor makes one from what a player at a real table
    knows, and refuses an impossible history at the card where it goes wrong.

    Args:
        hand: The seat's cards, as dealt or as they are now. Every seat was dealt as many.
        rules: The game.
        seat: The player's seat.
        leader: The seat that led the first card of `history`.
        history: The cards that all seats have played, in order.
        shown: By seat, other cards that the player knows it was dealt.
        out: Cards that the player knows to be out of play.
    """

    def __init__(
        self,
        hand: HandLike,
        rules: Rules,
        *,
        seat: SupportsIndex = 0,
        leader: SupportsIndex = 0,
        history: CardsLike = (),
        shown: Mapping[int, HandLike] | None = None,
        out: HandLike = (),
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
        """The cards whose place this seat does not know. Some may be out of play."""
    @property
    def candidates(self) -> tuple[Hand, ...]:
        """By seat, the unseen cards that its own play does not rule out."""
    def legal(self) -> Hand:
        """The cards that this seat may play; none unless it is on turn."""
    def with_hands(self, hands: Iterable[HandLike]) -> State:
        """The State, with its history, if the seats hold these hands now."""
