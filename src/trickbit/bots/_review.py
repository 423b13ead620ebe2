"""The costliest moves of a recorded game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, SupportsIndex

from trickbit._base import checks
from trickbit._base.json_values import plain, plain_fields
from trickbit._base.message import Message
from trickbit._base.once import made_once
from trickbit._base.scene import shown
from trickbit._core.cards import Card
from trickbit._game.advice import with_error
from trickbit._game.bots import Budget
from trickbit._game.match import Match
from trickbit._game.view import MatchView
from trickbit.bots._make import adviser_of
from trickbit.records import Record

_LONGER = 8


@made_once
@dataclass(frozen=True)
class Mistake:
    """A card that was worth less than another, by what its seat could know.

    Attributes:
        deal: The deal's number, from 1.
        trick: The trick's number within it, from 1; 0 for a card put out in an exchange.
        loss: What the card cost against `best`: penalties in Kozel, and otherwise points.
        error: Half the width of the loss's 95% interval; 0 if it is exact, and None if not known.
        view: What the seat knew, which `advise` takes.
    """

    __module__ = "trickbit.bots"

    deal: int
    trick: int
    seat: int
    played: Card
    best: Card
    loss: float
    error: float | None
    view: MatchView

    def to_json(self) -> dict[str, Any]:
        """The mistake as JSON values, with the hand and the table in place of the view."""
        cards = {"hand": plain(self.view.hand), "table": plain(self.view.trick)}
        return plain_fields(self, without=("view",)) | cards

    def __repr__(self) -> str:
        return f"<Mistake: {self}>"

    def __str__(self) -> str:
        return str(self._sentence())

    def _sentence(self) -> Message:
        template = (
            "deal {deal}, trick {trick}: seat {seat} played {played} for {best}, "
            "at a cost of {cost}"
        )
        if not self.trick:
            template = (
                "deal {deal}, the exchange: seat {seat} put out {played} for {best}, "
                "at a cost of {cost}"
            )
        cards = {"played": shown([self.played]), "best": shown([self.best])}
        cost = with_error(self.loss, self.error)
        return Message("mistake", template, cost=cost, **vars(self) | cards)


def review(
    game: Record | Match,
    *,
    top: SupportsIndex | None = 5,
    seats: Iterable[SupportsIndex] | None = None,
    seed: SupportsIndex | None = 0,
    think_ms: float | None = None,
    count: SupportsIndex | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> list[Mistake]:
    """The cards that cost most, worst first. A loss within its own error is left out.

    Args:
        game: A record, or a match. Hidden cards that are in play stay secret, as in its record.
        top: How many to list; None is all.
        seats: Whose cards to judge; None is everyone's.
        seed: As for `advise`.
        think_ms: The time for each card; 20 if there is no `count` either. The worst cards are
            judged again with eight times the budget.
        count: As for `advise`.
        progress: Called with the number of steps done, and the number in all.
    """
    if not isinstance(game, Record | Match):
        hint = "; records.load(path) reads one"
        raise TypeError(f"expected a Record or a Match, not {checks.brief(game)}{hint}")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function or None, not {checks.brief(progress)}")
    record = game if isinstance(game, Record) else Record.of(game)
    key, budget = checks.seed(seed), Budget.checked(think_ms, count, 20.0)
    limit = None if top is None else checks.integer(top, "top", 1, 10**9)
    size = record.rules.seats
    judged = {
        checks.integer(s, "a seat", 0, size - 1) for s in (range(size) if seats is None else seats)
    }
    choices = [
        (match.view(match.turn), action)
        for match, action in record.moves()
        if match.turn is not None and match.turn in judged and isinstance(action, Card)
        if len(match.legal_actions()) > 1
    ]

    # The largest of many rough losses are partly luck, so the worst cards get a longer, fresh look.
    again = min(len(choices), 2 * (limit or len(choices)))
    rough, mistakes = [], []
    for done, (view, card) in enumerate(choices, 1):
        rough.append(_judge(view, card, key, budget))
        if progress:
            progress(done, len(choices) + again)
    for done, first in enumerate(_worst_first(rough)[:again], len(choices) + 1):
        found = first
        if first.loss > 0:
            found = _judge(first.view, first.played, key ^ 1, budget.times(_LONGER))
        if found.loss > (found.error or 0):
            mistakes.append(found)
        if progress:
            progress(done, len(choices) + again)
    return _worst_first(mistakes)[:limit]


def _worst_first(mistakes: list[Mistake]) -> list[Mistake]:
    return sorted(mistakes, key=lambda mistake: -mistake.loss)


def _judge(view: MatchView, card: Card, seed: int, budget: Budget) -> Mistake:
    advice = adviser_of(view.game)(view, seed, budget, brief=True)
    move = next(move for move in advice.moves if move.card == card)
    trick = 0 if view._is_exchanging else len(view.history) // view.rules.seats + 1
    return Mistake(
        view.number, trick, view.seat, card, advice.best, move.loss, move.loss_error, view
    )
