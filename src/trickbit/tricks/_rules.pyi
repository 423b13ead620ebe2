from collections.abc import Iterable, Mapping
from typing import Any, Self, SupportsIndex, final

from trickbit._base.arguments import CardsLike
from trickbit._core.cards import Card, Hand

OPTIONS: tuple[str, ...]

@final
class Rules:
    """How the cards of a game are played and scored. It never changes.

    A seat must always follow the suit led, and the trumps count as one suit. The highest trump
    takes the trick, or else the highest card of the suit led, and its seat leads next.

    Args:
        teams: The team of each seat, 0 or 1, in the order of play. There are two to four seats.
        trumps: The trumps, highest first. There may be none.
        suits: Up to four plain suits, each highest first. With the trumps they make the deck.
        points: What a card is worth, from 0 to 255. A card that is left out is worth nothing.
        per_trick: The points for each trick, up to 255.
        last_trick: Further points for the last trick, up to 255.
        sweep: Further points for a team that takes every trick, up to 10,000.
        must_trump: A seat that cannot follow must play a trump if it has one that would take the
            trick over.
        must_overtrump: A seat must play a trump that takes the trick over, if it has one, when
            trumps are led and whenever it is bound to trump.
        must_undertrump: A seat that is bound to trump must do so even if it cannot take over.
        partner_excuses: A seat is not bound to trump while its own team holds the trick.
        hand_size: The cards that `batch.deal` gives a seat; by default as many as the deck allows.
    """

    def __new__(
        cls,
        *,
        teams: Iterable[SupportsIndex],
        suits: Iterable[CardsLike],
        trumps: CardsLike = "",
        points: Mapping[Any, SupportsIndex] | None = None,
        per_trick: SupportsIndex = 0,
        last_trick: SupportsIndex = 0,
        sweep: SupportsIndex = 0,
        must_trump: bool = False,
        must_overtrump: bool = False,
        must_undertrump: bool = False,
        partner_excuses: bool = False,
        hand_size: SupportsIndex | None = None,
    ) -> Self: ...
    @property
    def teams(self) -> tuple[int, ...]: ...
    @property
    def trumps(self) -> tuple[Card, ...]: ...
    @property
    def suits(self) -> tuple[tuple[Card, ...], ...]: ...
    @property
    def points(self) -> dict[Card, int]:
        """The cards that are worth anything."""
    @property
    def per_trick(self) -> int: ...
    @property
    def last_trick(self) -> int: ...
    @property
    def sweep(self) -> int: ...
    @property
    def must_trump(self) -> bool: ...
    @property
    def must_overtrump(self) -> bool: ...
    @property
    def must_undertrump(self) -> bool: ...
    @property
    def partner_excuses(self) -> bool: ...
    @property
    def seats(self) -> int: ...
    @property
    def deck(self) -> Hand: ...
    @property
    def hand_size(self) -> int:
        """The cards that each seat is dealt."""
    def replace(self, **changes: Any) -> Rules:
        """These rules, with some of the constructor's arguments changed."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
