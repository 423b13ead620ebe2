"""A Duel match as a player sees it."""

from dataclasses import dataclass, replace
from typing import Self

from trickbit._base.once import made_once
from trickbit._core.cards import Card, Hand
from trickbit._game import view
from trickbit._game.legal import Legal
from trickbit.duel._events import DealResult, Payout, TrickScored
from trickbit.duel._rules import Rules
from trickbit.duel._rules_core import payout
from trickbit.duel._state_core import View


@made_once
@dataclass(frozen=True, kw_only=True)
class MatchView(view.MatchView):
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

    game = Rules.game
    _derived = ("hand", "hands", "leader", "trick", "history", "needs")
    _open = ("hands", "leader", "points", "bonus", "needs", "payout", "last_trick")

    rules: Rules
    results: tuple[DealResult, ...]
    points: tuple[int, int]
    bonus: tuple[int, int]
    payout: Payout | None
    last_trick: TrickScored | None
    deal: View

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

    @property
    def _legal(self) -> tuple[Card, ...]:
        return Legal(self.deal.legal())

    def _resigned(self, winner: int) -> Self:
        """A resigned match pays for the points and the bonus so far, and nothing for cards left."""
        points, bonus = self.points[1 - winner], self.bonus[winner]
        terms = Payout(
            loser_points=points,
            winner_bonus=bonus,
            unplayed_value=0,
            for_points=payout(points, 0),
            for_bonus=payout(0, bonus),
            for_unplayed=0,
            total=payout(points, bonus),
        )
        return replace(super()._resigned(winner), payout=terms)

    def __str__(self) -> str:
        score = "points {}-{}, bonus {}-{}".format(*self.points, *self.bonus)
        won = f"\nPlayer {self.winner} won. Payout: {self.payout}" if self.is_over else ""
        return f"Deal {self.number} of a match to {self.rules.target}: {score}{won}\n{self.deal}"

    def _repr_svg_(self) -> str:
        return self.deal._repr_svg_()
