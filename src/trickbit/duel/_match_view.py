"""A Duel match as a player sees it: results, the payout and the deal in play."""

from dataclasses import dataclass
from typing import Any, ClassVar

from trickbit._base.json_values import plain_fields
from trickbit._core.cards import Card, Hand
from trickbit.duel._rules import Rules
from trickbit.duel._state import View
from trickbit.events import TrickScored


@dataclass(frozen=True)
class DealResult:
    """A finished deal. Pairs are by player.

    Attributes:
        number: The deal's number, from 1.
        leader: Who led first.
        points: Gained in this deal.
        bonus: Gained in this deal.
        totals: The match's points after it.
    """

    __module__ = "trickbit.duel"

    number: int
    leader: int
    points: tuple[int, int]
    bonus: tuple[int, int]
    totals: tuple[int, int]

    def to_json(self) -> dict[str, Any]:
        """The fields as JSON values."""
        return plain_fields(self)

    def __str__(self) -> str:
        gained, totals = ("{}-{}".format(*pair) for pair in (self.points, self.totals))
        return f"Deal {self.number} ended {gained}. The match stands at {totals}."


@dataclass(frozen=True)
class Payout:
    """The winner's payout: what it is worked out from, its three terms and their total."""

    __module__ = "trickbit.duel"

    loser_points: int
    winner_bonus: int
    unplayed_value: int
    for_points: int
    for_bonus: int
    for_unplayed: int
    total: int

    def to_json(self) -> dict[str, Any]:
        """The fields as JSON values."""
        return plain_fields(self)

    def __str__(self) -> str:
        return (
            f"2 x {self.loser_points} (loser's points) + 3 x {self.winner_bonus} (winner's bonus) "
            f"- {self.unplayed_value} (cards left) = {self.total}"
        )


@dataclass(frozen=True, kw_only=True)
class MatchView:
    """All that one player may know of a match. It never changes.

    Attributes:
        turn: The player who must act; None once the match is over.
        number: The number of the deal in play, from 1.
        points: By player, over the whole match.
        bonus: By player, over the whole match.
        last_trick: The latest finished trick, which may be of the deal before.
        deal: The view of the deal in play.
    """

    __module__ = "trickbit.duel"

    game: ClassVar[str] = Rules.game

    rules: Rules
    seat: int
    turn: int | None
    number: int
    winner: int | None
    results: tuple[DealResult, ...]
    points: tuple[int, int]
    bonus: tuple[int, int]
    payout: Payout | None
    last_trick: TrickScored | None
    deal: View

    @property
    def is_over(self) -> bool:
        """Whether the match has a winner."""
        return self.winner is not None

    @property
    def hand(self) -> Hand:
        """This player's cards."""
        return self.deal.hand

    @property
    def hands(self) -> tuple[Hand, ...]:
        """Both players' cards."""
        return self.deal.hands

    @property
    def leader(self) -> int:
        """Who leads, or led, the trick in play."""
        return self.deal.leader

    @property
    def trick(self) -> tuple[Card, ...]:
        """The card on the table, if any."""
        return self.deal.trick

    @property
    def history(self) -> tuple[Card, ...]:
        """The cards played in this deal, in order."""
        return self.deal.history

    @property
    def needs(self) -> tuple[int, int]:
        """The points that each player still needs."""
        first, second = (max(0, self.rules.target - points) for points in self.points)
        return first, second

    def legal(self) -> tuple[Card, ...]:
        """The cards that this player may play; none unless it is their turn."""
        return tuple(self.deal.legal()) if self.turn == self.seat else ()

    def to_json(self) -> dict[str, Any]:
        """The view as JSON values."""
        derived = ("game", "is_over", "hand", "hands", "leader", "trick", "history", "needs")
        legal = [str(card) for card in self.legal()]
        return plain_fields(self, also=derived, without=("deal",)) | {"legal": legal}

    def __str__(self) -> str:
        score = "points {}-{}, bonus {}-{}".format(*self.points, *self.bonus)
        won = f"\nPlayer {self.winner} won. Payout: {self.payout}" if self.is_over else ""
        return f"Deal {self.number} of a match to {self.rules.target}: {score}{won}\n{self.deal}"

    def _repr_svg_(self) -> str:
        return self.deal._repr_svg_()
