"""Kozel's bots, and its advice."""

from typing import ClassVar

from trickbit._base.errors import TrickbitError
from trickbit._base.message import phrase
from trickbit._base.suit import Suit
from trickbit._core.cards import Card
from trickbit._core.job import Job
from trickbit._game import bots
from trickbit._game.advice import Advice, Estimate
from trickbit._game.bots import Budget, SeededBot
from trickbit.kozel import _bots_core
from trickbit.kozel._choice import Choice
from trickbit.kozel._match_rules import DealTerms, after_eggs
from trickbit.kozel._match_view import MatchView
from trickbit.kozel._rules import Rules, Start, require_open
from trickbit.kozel._rules_core import Setup, setup_of, trumps
from trickbit.kozel._sampler import NO_DEAL
from trickbit.kozel._state_core import View


class RandomBot(bots.RandomBot):
    """Takes any legal action with equal chance."""

    game = Rules.game

    def _moment(self, view: View | MatchView) -> tuple[int, ...]:
        return (view.number, view.redeals) if isinstance(view, MatchView) else ()


class RulesBot(SeededBot):
    """A club player."""

    game = Rules.game

    def _among(self, legal: object, view: View | MatchView) -> Card | Choice:
        if not isinstance(view, MatchView):
            return _bots_core.club_card(view)
        if view.deal is not None:
            return _bots_core.club_card(view.deal)
        if view.phase == "trump":
            return Choice.trump(_bots_core.club_trump(_setup(view), view.hand))
        return Choice.CLAIM if _bots_core.club_claims(_setup(view), view.hand) else Choice.WAIVE


class SearchBot(SeededBot):
    """Information-set tree search. `count` is in playouts."""

    game = Rules.game
    _solving: ClassVar[bool] = False

    def _among(self, legal: object, view: View | MatchView) -> Card | Choice:
        count, job = Budget(self.think_ms, self.count).started()
        if not isinstance(view, MatchView):
            return _bots_core.search(view, self._solving, None, self.seed, count, job)
        equity = _equity(view, view)
        if view.deal is not None:
            return _bots_core.search(view.deal, self._solving, equity, self.seed, count, job)
        both_barred = len(DealTerms(view.rules, view.number == 1).barred_teams) == 2
        opening = _bots_core.Opening(_setup(view), view.hand, view.seat, view.leader, both_barred)
        if view.phase == "trump":
            return Choice.trump(opening.best_trump(equity, self.seed, count, job))
        return Choice.CLAIM if opening.claims(equity, self.seed, count, job) else Choice.WAIVE


class SolverBot(SearchBot):
    """Solves sampled deals with open hands. `count` is in deals."""

    _solving = True


def advise(view: View | MatchView, seed: int, budget: Budget, *, brief: bool = False) -> Advice:
    """Each card's value over guessed deals, and where the unseen trumps lie."""
    if not isinstance(view, MatchView):
        return _advice(view, None, seed, budget, brief)
    if view.deal is None:
        raise TrickbitError(
            phrase("advice is about cards, and none is due yet; a bot can choose here")
        )
    return _advice(view.deal, _equity(view, view), seed, budget, brief)


def advise_at(view: View, start: Start, seed: int, budget: Budget) -> Advice:
    """As `advise`, for a deal of a match that stood at `start` when it began."""
    require_open(view.rules, start)
    return _advice(view, _equity(view, start), seed, budget, brief=False)


def _advice(
    deal: View, equity: _bots_core.Equity | None, seed: int, budget: Budget, brief: bool
) -> Advice:
    count, job = budget.started()
    chances = {} if brief else _bots_core.whereabouts(deal, seed, Job())
    if chances is None:
        raise TrickbitError(NO_DEAL)
    found = _bots_core.advise(deal, equity, seed, count, job)
    best = max(found.values.values())
    # Twelve digits drop the noise of summing, so that a certain result comes out whole.
    moves = tuple(
        Estimate(
            card,
            round(value, 12),
            found.errors[card],
            round(best - value, 12),
            found.gap_errors[card],
        )
        for card, value in sorted(found.values.items(), key=lambda move: -move[1])
    )
    order = trumps(deal.trump, deal.rules) if chances else ()
    return Advice(moves, "penalties", found.deals, {c: chances[c] for c in order if c in chances})


def _setup(view: MatchView) -> Setup:
    return setup_of(view.rules, view.trump or Suit.CLUBS)


def _equity(view: View | MatchView, score: MatchView | Start) -> _bots_core.Equity:
    team = view.rules.side(view.seat)
    spare = [view.rules.target - penalties for penalties in score.penalties]
    # Eggs turn a penalty of n into factor * n + extra, which two values of n settle.
    one, two = (after_eggs(view.rules.eggs, score.eggs, penalty) for penalty in (1, 2))
    factor = two - one
    return _bots_core.Equity(spare[team], spare[1 - team], factor, one - factor)
