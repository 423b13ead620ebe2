"""The costliest moves of a recorded game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, SupportsIndex

from trickbit import Card, duel, kozel
from trickbit._base import checks
from trickbit.bots import _budget
from trickbit.bots._advice import advise, kozel_estimates, with_error
from trickbit.records import Record

_LONGER = 8


@dataclass(frozen=True)
class Mistake:
    """A card that was worth less than another, by what its seat could know.

    Attributes:
        deal: The deal's number, from 1.
        trick: The trick's number within it, from 1.
        loss: What the card cost against `best`: penalties in Kozel, points in Duel.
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
    view: kozel.MatchView | duel.MatchView

    def to_json(self) -> dict[str, Any]:
        """The mistake as JSON values, with the hand and the table in place of the view."""
        fields = {name: value for name, value in vars(self).items() if name != "view"}
        cards: dict[str, Iterable[Card]] = {"hand": self.view.hand, "table": self.view.trick}
        return (
            fields
            | {"played": str(self.played), "best": str(self.best)}
            | {name: [str(card) for card in held] for name, held in cards.items()}
        )

    def __repr__(self) -> str:
        return f"<Mistake: {self}>"

    def __str__(self) -> str:
        return (
            f"deal {self.deal}, trick {self.trick}: seat {self.seat} played {self.played.show()} "
            f"for {self.best.show()}, at a cost of {with_error(self.loss, self.error)}"
        )


def review(
    game: Record | kozel.Match | duel.Match,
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
        game: A record, or a match. A Kozel match's deal in play stays secret, as in its record.
        top: How many to list; None is all.
        seats: Whose cards to judge; None is everyone's.
        seed: As for `advise`.
        think_ms: The time for each card; 20 if there is no `count` either. The worst cards are
            judged again with eight times the budget.
        count: As for `advise`.
        progress: Called with the number of steps done, and the number in all.
    """
    if not isinstance(game, Record | kozel.Match | duel.Match):
        hint = "; records.load(path) reads one"
        raise TypeError(f"expected a Record or a Match, not {checks.brief(game)}{hint}")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function or None, not {checks.brief(progress)}")
    record = game if isinstance(game, Record) else Record.of(game)
    key, budget = checks.seed(seed), _budget.checked(think_ms, count, 20.0)
    limit, size = None if top is None else checks.integer(top, "top", 1, 10**9), record.rules.seats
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
        rough.append(_judge(view, card, key, *budget))
        if progress:
            progress(done, len(choices) + again)
    for done, first in enumerate(_worst_first(rough)[:again], len(choices) + 1):
        found = first
        if first.loss > 0:
            found = _judge(first.view, first.played, key ^ 1, *_budget.times(_LONGER, *budget))
        if found.loss > (found.error or 0):
            mistakes.append(found)
        if progress:
            progress(done, len(choices) + again)
    return _worst_first(mistakes)[:limit]


def _worst_first(mistakes: list[Mistake]) -> list[Mistake]:
    return sorted(mistakes, key=lambda mistake: -mistake.loss)


def _judge(
    view: kozel.MatchView | duel.MatchView,
    card: Card,
    seed: int,
    think_ms: float | None,
    count: int | None,
) -> Mistake:
    if isinstance(view, kozel.MatchView) and view.deal is not None:
        moves = kozel_estimates(view.deal, seed, *_budget.started(think_ms, count))[1]
    else:
        moves = advise(view, think_ms=think_ms, count=count).moves
    move = next(move for move in moves if move.card == card)
    place = view.number, len(view.history) // view.rules.seats + 1, view.seat
    return Mistake(*place, card, moves[0].card, move.loss, move.loss_error, view)
