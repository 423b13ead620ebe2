"""Duel in a terminal: what a player is told, and the score sheet."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import cast

from trickbit._base.blocks import Block, Grid, Line, headers, score_text
from trickbit._base.language import show, tr
from trickbit._base.message import N_, counted, meant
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

    rules_in_brief = N_(
        "Both hands are open, the lead alternates, and any card may answer any other. A trick "
        "shares out 10 points. A higher reply takes 10 in the same suit, 6 in the same colour, or "
        "else 5. An equal one takes 3 in the same colour, or else 2. A lower one takes 1 in the "
        "same suit, or else 0. A joker makes it 0-0. The higher card also gains the difference as "
        "bonus, which counts only for the payout."
    )

    def goal(self) -> str:
        return tr(counted("target", "the first to {target} points wins"), target=self.rules.target)

    def tell(self, event: Event, view: MatchView) -> Iterator[Block]:
        if isinstance(event, TrickScored):
            points, bonus = self.pair(event.points), self.pair(event.bonus)
            yield "  " + tr("Points {points}, bonus {bonus}.", points=points, bonus=bonus) + "\n"
        else:
            yield from super().tell(event, view)

    def outcome(self, result: DealResult, view: MatchView) -> str:
        gained, totals = self.pair(result.points), self.pair(result.totals)
        return tr(
            "Deal {number}: {gained}. The match stands at {totals}.",
            number=result.number,
            gained=gained,
            totals=totals,
        )

    def position(self, view: MatchView) -> Iterator[Block]:
        status = tr(
            "Deal {number}: points {points} of {target}, bonus {bonus}",
            number=view.number,
            points=self.pair(view.points),
            target=view.rules.target,
            bonus=self.pair(view.bonus),
        )
        yield Line(f"[{status}]", "cyan")
        rows = [
            (self.names[seat], *(_ranks(view.hands[seat], suit) for suit in (*Suit, None)))
            for seat in (1 - view.seat, view.seat)
        ]
        yield Grid(["", *(suit.sign for suit in Suit), tr("jokers")], rows)
        if not view.trick:
            yield tr("Your lead: any card.")
            return
        yield tr("Your reply to {card} scores:", card=show(view.trick[0]))
        replies: dict[tuple[int, int], list[Card]] = {}
        for card in view.hand:
            gains = score(view.trick[0], card)
            replies.setdefault((gains.responder, gains.leader), []).append(card)
        for own, other in sorted(replies, key=lambda pair: pair[1] - pair[0]):
            cards = textwrap.wrap(show(Hand(replies[own, other])), 68)
            yield tr(
                meant("score", "{own:>4}-{other:<4}"), own=own, other=other
            ) + f"\n{'':9}".join(cards)

    def numbered(self, view: MatchView) -> list[Action]:
        return []  # among 27 cards, a number would look like a rank

    def score(self, results: Sequence[DealResult]) -> Grid:
        rows = [(r.number, *map(self.pair, (r.points, r.bonus, r.totals))) for r in results]
        return Grid(headers(">deal | >points | >bonus | >total"), rows)

    def ending(self, view: MatchView) -> Iterator[Block]:
        yield from super().ending(view)
        if view.payout:
            yield _terms(view.payout)


class ScoreSheet(sheet.ScoreSheet):
    """Keeps the match's running points and bonus, and ends with the payout."""

    columns = N_(">points | >bonus | >total | >total bonus")
    labels = {  # noqa: RUF012
        "target": N_("Points that win"),
        "reshuffle": N_("New shuffles after deal 4"),
        "carry_lead": N_("The lead alternates across deals"),
    }

    def __init__(self, match: Match, names: Sequence[str], winner: int | None) -> None:
        super().__init__(match, names, winner)
        self._points = list(match.start.points)
        self._bonus = list(match.start.bonus)

    def resumed(self) -> str:
        return self._resumed_from(self.match.start.points)

    def scored(self, trick: TrickScored) -> list[object]:
        for player in (0, 1):
            self._points[player] += trick.points[player]
            self._bonus[player] += trick.bonus[player]
        pairs = trick.points, trick.bonus, self._points, self._bonus
        return [score_text(pair) for pair in pairs]

    def ending(self, verdict: str) -> Iterator[Block]:
        yield from super().ending(verdict)
        if payout := self.payout():
            yield _terms(payout)

    def payout(self) -> Payout | None:
        if self.winner is not None and not self.match.is_over:  # the other resigned
            return cast(Payout, self.match.view(0)._resigned(self.winner).payout)
        terms: Payout | None = self.match.payout_terms
        return terms


def _terms(payout: Payout) -> Grid:
    rows = [
        (tr("the loser's points"), f"2 × {payout.loser_points}", payout.for_points),
        (tr("the winner's bonus"), f"3 × {payout.winner_bonus}", payout.for_bonus),
    ]
    if left := payout.unplayed_value:  # after a resignation, they do not count
        rows.append((tr("the cards left in both hands"), f"−{left}", payout.for_unplayed))
    rows.append((tr("total"), "", payout.total))
    return Grid([tr("payout"), ">", ">"], rows)


def _ranks(hand: Hand, suit: Suit | None) -> str:
    cards = sorted((card for card in hand if card.suit is suit), reverse=True)
    return " ".join(show(card) if suit is None else show(card)[:-1] for card in cards) or "-"
