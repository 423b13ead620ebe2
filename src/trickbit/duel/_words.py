"""Duel in a terminal: what a player is told, and the score sheet."""

import textwrap
from collections.abc import Iterator, Sequence

from trickbit._base.blocks import Block, Grid, Line
from trickbit._base.suit import Suit
from trickbit._core.cards import Card, Hand
from trickbit._game import narrator, sheet
from trickbit._game.events import Event
from trickbit._game.view import Action
from trickbit.duel._events import DealResult, Payout, TrickScored
from trickbit.duel._match import Match
from trickbit.duel._match_view import MatchView
from trickbit.duel._rules_core import score


class Narrator(narrator.Narrator):
    """Shows both hands, and what each reply would score."""

    rules_in_brief = (
        "Both hands are open, the lead alternates, and any card may answer any other. A trick "
        "shares out 10 points. A higher reply takes 10 in the same suit, 6 in the same colour, or "
        "else 5. An equal one takes 3 in the same colour, or else 2. A lower one takes 1 in the "
        "same suit, or else 0. A joker makes it 0-0. The higher card also gains the difference as "
        "bonus, which counts only for the payout."
    )

    def goal(self) -> str:
        return f"the first to {self.rules.target} points wins"

    def tell(self, event: Event, view: MatchView) -> Iterator[Block]:
        if isinstance(event, TrickScored):
            yield f"  Points {self.pair(event.points)}, bonus {self.pair(event.bonus)}.\n"
        else:
            yield from super().tell(event, view)

    def outcome(self, result: DealResult, view: MatchView) -> str:
        gained, totals = self.pair(result.points), self.pair(result.totals)
        return f"Deal {result.number}: {gained}. The match stands at {totals}."

    def position(self, view: MatchView) -> Iterator[Block]:
        points = f"points {self.pair(view.points)} of {view.rules.target}"
        yield Line(f"[Deal {view.number}: {points}, bonus {self.pair(view.bonus)}]", "cyan")
        rows = [
            (self.names[seat], *(_ranks(view.hands[seat], suit) for suit in (*Suit, None)))
            for seat in (1 - view.seat, view.seat)
        ]
        yield Grid(["", *(suit.sign for suit in Suit), "jokers"], rows)
        if not view.trick:
            yield "Your lead: any card."
            return
        yield f"Your reply to {view.trick[0].show()} scores:"
        replies: dict[tuple[int, int], list[Card]] = {}
        for card in view.hand:
            gains = score(view.trick[0], card)
            replies.setdefault((gains.responder, gains.leader), []).append(card)
        for own, other in sorted(replies, key=lambda pair: pair[1] - pair[0]):
            cards = textwrap.wrap(Hand(replies[own, other]).show(), 68)
            yield f"{own:>4}-{other:<4}" + f"\n{'':9}".join(cards)

    def numbered(self, view: MatchView) -> list[Action]:
        return []  # among 27 cards, a number would look like a rank

    def score(self, results: Sequence[DealResult]) -> Grid:
        rows = [(r.number, *map(self.pair, (r.points, r.bonus, r.totals))) for r in results]
        return Grid([">deal", ">points", ">bonus", ">total"], rows)

    def ending(self, view: MatchView) -> Iterator[Block]:
        yield from super().ending(view)
        if view.payout:
            yield _terms(view.payout)


class ScoreSheet(sheet.ScoreSheet):
    """Keeps the match's running points and bonus, and ends with the payout."""

    columns = (">points", ">bonus", ">total", ">total bonus")

    def __init__(self, match: Match, names: Sequence[str]) -> None:
        super().__init__(match, names)
        self._points = list(match.start.points)
        self._bonus = list(match.start.bonus)

    def resumed(self) -> str:
        start = self.match.start
        return "Resumed at deal {}, from {}-{}.".format(start.deal, *start.points)

    def scored(self, trick: TrickScored) -> list[object]:
        for player in (0, 1):
            self._points[player] += trick.points[player]
            self._bonus[player] += trick.bonus[player]
        pairs = trick.points, trick.bonus, self._points, self._bonus
        return ["{}-{}".format(*pair) for pair in pairs]

    def ending(self, verdict: str) -> Iterator[Block]:
        yield from super().ending(verdict)
        if payout := self.payout():
            yield _terms(payout)

    def payout(self) -> Payout | None:
        terms: Payout | None = self.match.payout_terms
        return terms


def _terms(payout: Payout) -> Grid:
    rows = [
        ("the loser's points", f"2 × {payout.loser_points}", payout.for_points),
        ("the winner's bonus", f"3 × {payout.winner_bonus}", payout.for_bonus),
        ("the cards left in both hands", f"−{payout.unplayed_value}", payout.for_unplayed),
        ("total", "", payout.total),
    ]
    return Grid(["payout", ">", ">"], rows)


def _ranks(hand: Hand, suit: Suit | None) -> str:
    cards = sorted((card for card in hand if card.suit is suit), reverse=True)
    return " ".join(card.show() if suit is None else card.show()[:-1] for card in cards) or "-"
