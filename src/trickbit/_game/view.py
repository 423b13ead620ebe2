"""The base of what one seat may know of a match."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias

from trickbit._base.json_values import plain_fields
from trickbit._base.once import made_once
from trickbit._base.scene import for_stdout, shown
from trickbit._core.cards import Card, Hand
from trickbit._game.rules import RulesBase

Action: TypeAlias = Card | str
"""A card, or one of a game's choices. Its text has no spaces, and `parse_action` reads it."""

_OPEN_IN_EVERY_GAME = (
    *("game", "rules", "turn", "number", "is_over", "winner", "results", "trick", "history"),
)


@made_once
@dataclass(frozen=True, kw_only=True)
class MatchView:
    """All that one seat may know of a match, and nothing else. It never changes.

    A game adds `hand`, `trick`, `history` and `_legal`, as fields or as properties.
    """

    game: ClassVar[str]
    _derived: ClassVar[tuple[str, ...]] = ()  # the properties that its JSON has too
    _open: ClassVar[tuple[str, ...]] = ()  # the game's own attributes that a spectator may know

    rules: RulesBase
    seat: int
    turn: int | None
    number: int
    winner: int | None
    results: tuple[Any, ...]

    if TYPE_CHECKING:

        @property
        def hand(self) -> Hand: ...
        @property
        def trick(self) -> tuple[Card, ...]: ...
        @property
        def history(self) -> tuple[Card, ...]: ...
        @property
        def _legal(self) -> tuple[Action, ...]: ...

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return self.turn is None

    def legal(self) -> tuple[Any, ...]:
        """The actions open to this seat; none unless it is on turn."""
        return self._legal if self.turn == self.seat else ()

    def to_json(self) -> dict[str, Any]:
        """The view as JSON values."""
        return self._json_without(())

    def _json_without(self, known: tuple[str, ...]) -> dict[str, Any]:
        """A server converts the public keys once for all the seats, and leaves them out here."""
        also = "game", "is_over", *self._derived
        fields = plain_fields(self, also=also, without=("deal", *known))
        return fields | {"legal": [str(action) for action in self.legal()]}

    def __str__(self) -> str:
        table = f"\nTable: {shown(self.trick)}" if self.trick else ""
        return for_stdout(f"Deal {self.number}\nSeat {self.seat}: {self.hand.show()}{table}")

    def _public(self) -> dict[str, Any]:
        """What a spectator may know, by name. It is the same from every seat's view."""
        return {name: getattr(self, name) for name in (*_OPEN_IN_EVERY_GAME, *self._open)}

    @property
    def _is_exchanging(self) -> bool:
        """Whether a card would now be put out, and not played to a trick."""
        return False

    def _resigned(self, winner: int) -> Self:
        """The view once the match has been given up. It shows no more than before."""
        return replace(self, turn=None, winner=winner)
