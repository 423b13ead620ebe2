"""Piquet's bots and its advice. A bot takes the view of a deal or of a partie."""

from typing import Any

from trickbit._base.errors import TrickbitError
from trickbit._base.message import phrase
from trickbit._core.cards import Card
from trickbit._game import bots
from trickbit._game.advice import Advice, Estimate
from trickbit._game.bots import Budget
from trickbit.piquet import _search_core
from trickbit.piquet._actions import BY_CODE, Action
from trickbit.piquet._match_view import MatchView
from trickbit.piquet._rules import Rules
from trickbit.piquet._state import View
from trickbit.piquet._state_core import Sight


class RandomBot(bots.RandomBot):
    """Takes any legal action with equal chance."""

    game = Rules.game


class RulesBot(bots.SeededBot):
    """Follows the maxims of the books."""

    game = Rules.game

    def _among(self, legal: tuple[Any, ...], view: View | MatchView) -> Action:
        return BY_CODE[_search_core.textbook(_sight(view))]


class SearchBot(bots.SeededBot):
    """Tries its discards, and solves its cards, on sampled deals. `count` is in deals solved."""

    game = Rules.game

    def _among(self, legal: tuple[Any, ...], view: View | MatchView) -> Action:
        budget = Budget(self.think_ms, self.count).started()
        return BY_CODE[_search_core.search(_sight(view), self.seed, *budget)]


def advise(view: View | MatchView, seed: int, budget: Budget, *, brief: bool = False) -> Advice:
    """Each card's expected margin for the deal.

    In the exchange, a card stands for the best discard that has it. So the cards of the best
    discard of all come first, with one value.
    """
    if not any(isinstance(action, Card) for action in bots.legal_on_turn(view, Rules.game)):
        raise TrickbitError(phrase("advice is about cards, and none is due; a bot can choose here"))
    samples, found = _search_core.weigh(_sight(view), seed, *budget.started())
    # Twelve digits drop the noise of summing, so that a certain result comes out whole.
    values = {card: round(value, 12) for card, value in found.items()}
    best = max(values.values())
    moves = (Estimate(card, value, None, best - value, None) for card, value in values.items())
    return Advice(tuple(sorted(moves, key=lambda move: move.loss)), "points", samples)


def _sight(view: View | MatchView) -> Sight:
    return (view.deal if isinstance(view, MatchView) else view)._core
