"""Duel's bots, and its advice. A card depends on the seed, the view and the count alone."""

from dataclasses import dataclass, field
from math import inf
from typing import Any

from trickbit._base.checks import MAX_WORD
from trickbit._base.once import made_once
from trickbit._core.cards import Card
from trickbit._game import bots
from trickbit._game.advice import Advice, Estimate
from trickbit._game.bots import Budget
from trickbit.duel import _solver_core
from trickbit.duel._match_view import MatchView
from trickbit.duel._rules import Rules
from trickbit.duel._state_core import View

_OUT_OF_REACH = (MAX_WORD, MAX_WORD)
_GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15  # of 2**64, which spreads a word's bits when it multiplies


class RandomBot(bots.RandomBot):
    """Plays any card, each as likely as another."""

    game = Rules.game

    def _draw(self, view: View | MatchView) -> int:
        first, second = view.hands
        own = view.hand.bits + sum(map(int, view.trick))
        return (own * _GOLDEN_RATIO + first.bits + second.bits) & MAX_WORD


@made_once
@dataclass(frozen=True)
class GreedyBot:
    """Makes the most of this trick against the best reply, with the lowest card that does so."""

    def choose(self, view: View | MatchView) -> Card:
        """A card for the view's seat, which must be on turn."""
        return _solver_core.greedy_card(_deal(view))


@made_once
@dataclass(frozen=True)
class SearchBot:
    """Searches with a fitted evaluation, and plays exactly once a table is within its budget.

    From a match's view it plays to win the race in the last deal, and for the margin before that.
    """

    think_ms: float | None
    count: int | None
    # A searcher keeps the deal's table between moves. Each call in progress holds its own.
    _idle: list[_solver_core.Searcher] = field(
        default_factory=list, init=False, repr=False, compare=False
    )

    def choose(self, view: View | MatchView) -> Card:
        """A card for the view's seat, which must be on turn."""
        deal = _deal(view)
        try:
            searcher = self._idle.pop()
        except IndexError:
            searcher = _solver_core.Searcher()
        card = searcher.choose(deal, *_needs(view), *_limits(self.think_ms, self.count))
        self._idle.append(searcher)
        return card

    def __reduce__(self) -> tuple[Any, ...]:
        return SearchBot, (self.think_ms, self.count)


def advise(view: View | MatchView, seed: int, budget: Budget, *, brief: bool = False) -> Advice:
    """Each card's final margin. An exact one has no error, and another none known."""
    found = _solver_core.Searcher().estimate(_deal(view), *_needs(view), *_limits(*budget))
    best = max(found.values.values())
    error = 0.0 if found.is_exact else None
    moves = (Estimate(card, v, error, best - v, error) for card, v in found.values.items())
    return Advice(tuple(sorted(moves, key=lambda move: move.loss)), "points")


def _deal(view: View | MatchView) -> View:
    bots.legal_on_turn(view, Rules.game)
    return view.deal if isinstance(view, MatchView) else view


def _needs(view: View | MatchView) -> tuple[int, int]:
    return view.needs if isinstance(view, MatchView) else _OUT_OF_REACH


def _limits(think_ms: float | None, count: int | None) -> tuple[float, int]:
    return inf if think_ms is None else think_ms / 1000, count or MAX_WORD
