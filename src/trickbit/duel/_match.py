"""A whole Duel match."""

from typing import SupportsIndex

from trickbit._base.errors import TrickbitError
from trickbit._game import match
from trickbit._game.match import at_one_moment
from trickbit.duel import _match_core
from trickbit.duel._match_view import MatchView
from trickbit.duel._rules import Rules, Start


class Match(_match_core.Match, match.Match, rules=Rules, start=Start):
    """A whole match. The next deal starts by itself.

    Args:
        rules: None is `Rules()`.
        seed: Fixes the shuffles. None takes one from the operating system.
        deals: A pair of hands for each fresh shuffle, read only as needed. When it runs out,
            shuffling takes over.
        start: The score and deal to resume from.
    """

    __module__ = "trickbit.duel"
    __slots__ = ()

    @property
    def standing(self) -> tuple[int, int]:
        """By player, the points."""
        return self.points

    @at_one_moment
    def view(self, seat: SupportsIndex) -> MatchView:
        """All that `seat` may know, which in Duel is everything but the shuffles to come."""
        deal = self.state.view(seat)
        return MatchView(
            rules=self.rules,
            seat=deal.seat,
            turn=self.turn,
            number=self.number,
            winner=self.winner,
            results=self.results,
            points=self.points,
            bonus=self.bonus,
            payout=self.payout_terms,
            last_trick=self._last_trick,
            deal=deal,
        )

    def __repr__(self) -> str:
        status = f"player {self.winner} won" if self.is_over else f"player {self.turn} to play"
        return f"<duel.Match: deal {self.number}, points {self.points}, {status}>"

    @staticmethod
    def _require_playable(rules: Rules, start: Start) -> None:
        if max(start.points) >= rules.target:
            raise TrickbitError._of(
                "match_over",
                "start: with points {points}, the match is already over",
                points=start.points,
            )
        if start.leader is not None and (start.deal == 1 or not rules.carry_lead):
            raise TrickbitError._of(
                "leader_fixed",
                "start: the red joker's holder leads, so leader needs carry_lead and a later deal",
            )
