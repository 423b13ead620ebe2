"""The Duel bots. A card depends on the seed, the view and the count alone."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import Any

from trickbit import duel
from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit._core.cards import Card
from trickbit.duel import _solver_core

AnyView = duel.View | duel.MatchView

_OUT_OF_REACH = (checks.MAX_WORD, checks.MAX_WORD)


def _deal(view: AnyView) -> duel.View:
    """The deal of a view whose seat is on turn."""
    if not isinstance(view, AnyView):
        raise TypeError(f"a Duel bot needs a duel.View or MatchView, not {checks.brief(view)}")
    if not view.legal():
        cause = "the game is over" if view.is_over else f"player {view.turn} is on turn"
        raise TrickbitError(f"player {view.seat} has no card to play: {cause}")
    return view.deal if isinstance(view, duel.MatchView) else view


def _budget(think_ms: float | None, count: int | None) -> tuple[float, int]:
    return inf if think_ms is None else think_ms / 1000, count or checks.MAX_WORD


@dataclass(frozen=True)
class RandomBot:
    """Plays any card, each as likely as another."""

    seed: int

    def choose(self, view: AnyView) -> Card:
        """A card for the view's seat, which must be on turn."""
        return _solver_core.random_card(_deal(view), self.seed)


@dataclass(frozen=True)
class GreedyBot:
    """Makes the most of this trick against the best reply, with the lowest card that does so."""

    def choose(self, view: AnyView) -> Card:
        """A card for the view's seat, which must be on turn."""
        return _solver_core.greedy_card(_deal(view))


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

    def choose(self, view: AnyView) -> Card:
        """A card for the view's seat, which must be on turn."""
        deal = _deal(view)
        needs = view.needs if isinstance(view, duel.MatchView) else _OUT_OF_REACH
        try:
            searcher = self._idle.pop()
        except IndexError:
            searcher = _solver_core.Searcher()
        card = searcher.choose(deal, *needs, *_budget(self.think_ms, self.count))
        self._idle.append(searcher)
        return card

    def __reduce__(self) -> tuple[Any, ...]:
        return SearchBot, (self.think_ms, self.count)


BOTS: dict[str, Callable[[int, float | None, int | None], RandomBot | GreedyBot | SearchBot]] = {
    "random": lambda seed, think_ms, count: RandomBot(seed),
    "rules": lambda seed, think_ms, count: GreedyBot(),
    "search": lambda seed, think_ms, count: SearchBot(think_ms, count),
}


def move_values(
    view: AnyView, think_ms: float | None, count: int | None
) -> tuple[dict[Card, float], bool]:
    """Each legal card's final margin in this deal, and whether the values are exact."""
    return _solver_core.Searcher().estimate(_deal(view), *_budget(think_ms, count))
