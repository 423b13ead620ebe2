"""Kozel's bots. None has a memory: a choice follows from the seed, the view and the budget."""

from dataclasses import dataclass
from hashlib import blake2b
from typing import ClassVar

from trickbit import Card, Suit, TrickbitError
from trickbit.bots._budget import started
from trickbit.kozel import Choice, MatchView, View, _bots_core
from trickbit.kozel._rules import setup_of
from trickbit.kozel._rules_core import Setup


@dataclass(frozen=True)
class _Bot:
    seed: int
    think_ms: float | None
    count: int | None

    def choose(self, view: View | MatchView, /) -> Card | Choice:
        """One of `view.legal()`."""
        legal = legal_on_turn(view)
        if len(legal) == 1:
            return legal[0]
        return self._among(legal, view)

    def _among(self, legal: tuple[Card | Choice, ...], view: View | MatchView) -> Card | Choice:
        raise NotImplementedError


class RandomBot(_Bot):
    """Takes any legal action with equal chance."""

    def _among(self, legal: tuple[Card | Choice, ...], view: View | MatchView) -> Card | Choice:
        when = (view.number, view.redeals) if isinstance(view, MatchView) else ()
        words = (*when, view.seat, view.hand.bits, *map(int, view.history))
        index = int.from_bytes(blake2b(repr(words).encode(), digest_size=8).digest())
        return legal[_bots_core.random_index(self.seed, index, len(legal))]


class RulesBot(_Bot):
    """A club player."""

    def _among(self, legal: tuple[Card | Choice, ...], view: View | MatchView) -> Card | Choice:
        if not isinstance(view, MatchView):
            return _bots_core.club_card(view)
        if view.deal is not None:
            return _bots_core.club_card(view.deal)
        if view.phase == "trump":
            return Choice.trump(Suit(_bots_core.club_trump(_setup(view), view.hand)))
        return Choice.CLAIM if _bots_core.club_claims(_setup(view), view.hand) else Choice.WAIVE


class SearchBot(_Bot):
    """Information-set tree search. `count` is in playouts."""

    _solving: ClassVar[bool] = False

    def _among(self, legal: tuple[Card | Choice, ...], view: View | MatchView) -> Card | Choice:
        budget = started(self.think_ms, self.count)
        if not isinstance(view, MatchView):
            return _bots_core.search(view, self._solving, None, self.seed, *budget)
        if view.deal is not None:
            return _bots_core.search(view.deal, self._solving, _score(view), self.seed, *budget)
        naming, both_barred = view.phase == "trump", view.number == 1 and view.rules.first_bars_both
        opening = (view.hand, view.seat, view.leader, both_barred, _score(view))
        answer = _bots_core.search_opening(_setup(view), naming, *opening, self.seed, *budget)
        if naming:
            return Choice.trump(Suit(answer))
        return Choice.CLAIM if answer else Choice.WAIVE


class SolverBot(SearchBot):
    """Solves sampled deals with open hands. `count` is in deals."""

    _solving = True


BOTS = {"random": RandomBot, "rules": RulesBot, "search": SearchBot, "solver": SolverBot}


def legal_on_turn(view: object) -> tuple[Card | Choice, ...]:
    """The view's legal actions, of which there must be some."""
    if not isinstance(view, View | MatchView):
        kind = f"{type(view).__module__}.{type(view).__name__}"
        raise TypeError(f"expected a Kozel view, such as state.view(seat), not a {kind}")
    if legal := tuple(view.legal()):
        return legal
    why = "the play is over" if view.is_over else f"it is seat {view.turn}'s turn"
    raise TrickbitError(f"seat {view.seat} has nothing to choose: {why}")


def _setup(view: MatchView) -> Setup:
    return setup_of(view.rules, Suit.CLUBS if view.trump is None else view.trump)


def _score(view: MatchView) -> tuple[int, int, int, int]:
    """The penalties that each side has to spare, and what the eggs multiply by and add."""
    team, one, two = view.seat % 2, view.penalty_for(1), view.penalty_for(2)
    own, other = (view.rules.target - view.penalties[side] for side in (team, 1 - team))
    return own, other, two - one, 2 * one - two
