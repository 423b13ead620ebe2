"""A whole Duel match."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, SupportsIndex

from trickbit import events
from trickbit._base import checks
from trickbit._base.arguments import CardLike, HandLike
from trickbit._base.checks import pair
from trickbit._base.errors import IllegalMove, TrickbitError
from trickbit._core.cards import Card
from trickbit._game.match import TRICK_SCORED, Deals, MatchBase
from trickbit._game.rules import LAST_DEAL
from trickbit.duel import _match_core
from trickbit.duel._match_view import DealResult, MatchView, Payout
from trickbit.duel._rules import LARGEST_TALLY, Rules
from trickbit.duel._score import score


@dataclass(frozen=True, kw_only=True)
class Start:
    """Where a match resumes.

    Attributes:
        deal: The number of the next deal, which places it in the four-deal cycle.
        points: By player.
        bonus: By player.
        leader: Who leads that deal, under `carry_lead`. None is the holder of the red joker.
    """

    __module__ = "trickbit.duel"

    deal: int = 1
    points: tuple[int, int] = (0, 0)
    bonus: tuple[int, int] = (0, 0)
    leader: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "deal", checks.integer(self.deal, "deal", 1, LAST_DEAL))
        for name in ("points", "bonus"):
            object.__setattr__(self, name, pair(getattr(self, name), name, LARGEST_TALLY))
        if self.leader is not None:
            object.__setattr__(self, "leader", checks.integer(self.leader, "leader", 0, 1))


_DEFAULT_RULES, _NEW = Rules(), Start()


class Match(MatchBase, _match_core.Match):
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

    game: ClassVar[str] = Rules.game
    seats: ClassVar[int] = Rules.seats

    def __init__(
        self,
        rules: Rules | None = None,
        seed: SupportsIndex | None = None,
        deals: Iterable[Iterable[HandLike]] | None = None,
        *,
        start: Start | None = None,
    ) -> None:
        if not isinstance(rules, Rules | None):
            raise TypeError(f"rules must be a duel.Rules or None, not {checks.brief(rules)}")
        if not isinstance(start, Start | None):
            raise TypeError(f"start must be a duel.Start or None, not {checks.brief(start)}")
        rules, start = rules or _DEFAULT_RULES, start or _NEW
        if max(start.points) >= rules.target:
            raise TrickbitError(f"start: with points {start.points}, the match is already over")
        if start.leader is not None and (start.deal == 1 or not rules.carry_lead):
            raise TrickbitError(
                "start: the red joker's holder leads, so leader needs carry_lead and a later deal"
            )
        source = None if deals is None else Deals(deals, _match_core.whole_deal)
        self._begin(rules, start, checks.seed(seed), source, b"")

    @property
    def results(self) -> tuple[DealResult, ...]:
        """One for each finished deal, the one cut short by the win included."""
        return tuple(map(self._result, range(self._result_count)))

    @property
    def actions(self) -> tuple[tuple[int, Card], ...]:
        """Every card so far, with its player."""
        return tuple((seat, Card(code)) for seat, code in self._moves)

    @property
    def payout_terms(self) -> Payout | None:
        """The payout, term by term."""
        winner, terms = self.winner, self._payout_terms
        if winner is None or terms is None:
            return None
        return Payout(self.points[1 - winner], self.bonus[winner], -terms[2], *terms, sum(terms))

    @staticmethod
    def parse_action(action: CardLike) -> Card:
        """The action that `play` would take this for, legal or not."""
        return Card(action)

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
            last_trick=self._last_event((TRICK_SCORED,)),
            deal=deal,
        )

    def __repr__(self) -> str:
        status = f"player {self.winner} won" if self.is_over else f"player {self.turn} to play"
        return f"<duel.Match: deal {self.number}, points {self.points}, {status}>"

    def _code(self, action: CardLike) -> int:
        return int(Card(action))

    def _refusal(self, code: int) -> IllegalMove:
        if self.is_over:
            return IllegalMove(f"{Card(code)} cannot be played: the match is over")
        return self.state._refusal(Card(code))

    def _result(self, index: int) -> DealResult:
        return DealResult(*self._result_fields(index))

    def _event(
        self, kind: int, seat: int, side: int, cards: tuple[Card, ...], value: int
    ) -> events.Event:
        if kind != TRICK_SCORED:
            return super()._event(kind, seat, side, cards, value)
        gains: Any = score(*cards)
        by_player = slice(None, None, -1 if seat else 1)
        return events.TrickScored(seat, cards, gains[:2][by_player], gains[2:][by_player])
