from collections.abc import Iterable
from typing import ClassVar, NamedTuple, Self, SupportsIndex

from typing_extensions import disjoint_base

from trickbit._base.arguments import CardLike, CardsLike, HandLike
from trickbit._core.cards import Card, Hand
from trickbit._game.value import Value

class Start(NamedTuple):
    hands: tuple[Hand, ...]
    leader: int

@disjoint_base
class Position(Value):
    game: ClassVar[str]
    @property
    def _start(self) -> Start: ...
    @property
    def hands(self) -> tuple[Hand, ...]:
        """The cards that each player still holds."""
    @property
    def turn(self) -> int:
        """The player to play."""
    @property
    def leader(self) -> int:
        """The player who led to the trick on the table, or is about to."""
    @property
    def is_over(self) -> bool:
        """Whether the cards have run out."""
    @property
    def trick(self) -> tuple[Card, ...]:
        """The lead, if it awaits a reply."""
    @property
    def history(self) -> tuple[Card, ...]:
        """All the cards played, in order."""
    @property
    def players(self) -> tuple[int, ...]:
        """The player who played each card of `history`."""
    @property
    def points(self) -> tuple[int, int]:
        """Each player's points in this deal."""
    @property
    def bonus(self) -> tuple[int, int]:
        """Each player's bonus in this deal."""

class State(Position):
    """One deal in play.

    Args:
        hands: Any two disjoint hands of one size.
        leader: The player who leads first. None is the holder of the red joker.
        history: Cards to play at once, in order.
    """

    def __init__(
        self,
        hands: Iterable[HandLike],
        leader: SupportsIndex | None = None,
        *,
        history: CardsLike = (),
    ) -> None: ...
    @property
    def key(self) -> bytes:
        """Hashable, and equal for equal positions, however they were reached."""
    def legal(self) -> Hand:
        """The cards that the player on turn may play: the whole hand."""
    def play(self, card: CardLike, /) -> None:
        """Play a card for the player on turn. IllegalMove leaves the state as it was."""
    def returns(self) -> tuple[int, ...]:
        """By seat, its points less the other's in the finished deal. Both are 0 until then."""
    def undo(self) -> Card:
        """Take back the last card, and return it."""
    def copy(self) -> Self:
        """An independent state with the same history."""
    def view(self, seat: SupportsIndex) -> View:
        """The deal as `seat` sees it, which in Duel is all of it."""

@disjoint_base
class View(Position):
    """A deal as one seat sees it, which in Duel is all of it. It never changes.

    It takes the arguments of `State`, with the hands as dealt, and the player's `seat`.
    """

    def __init__(
        self,
        hands: Iterable[HandLike],
        *,
        seat: SupportsIndex = 0,
        leader: SupportsIndex | None = None,
        history: CardsLike = (),
    ) -> None: ...
    def __hash__(self) -> int: ...
    @property
    def seat(self) -> int:
        """The seat whose view this is."""
    @property
    def hand(self) -> Hand:
        """The cards that this seat still holds."""
    def legal(self) -> Hand:
        """The cards that this seat may play; none unless it is on turn."""
    def with_hands(self, hands: Iterable[HandLike]) -> State:
        """The State, with its history. The hands are open, so they must be `self.hands`."""
