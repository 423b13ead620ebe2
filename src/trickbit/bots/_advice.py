"""What each legal card is worth to the player on turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Literal, SupportsIndex

from trickbit import Card, TrickbitError, duel, kozel
from trickbit._base import checks
from trickbit._core.job import Job
from trickbit.bots import _budget
from trickbit.bots._kozel import legal_on_turn
from trickbit.kozel import _bots_core
from trickbit.kozel._sample import NO_DEAL


@dataclass(frozen=True)
class Estimate:
    """One card's expected result. Each error is half the width of a 95% interval.

    Attributes:
        value: In Kozel, the other team's penalty for this deal less the player's own. In Duel, the
            player's points at the deal's end less the other's.
        error: The value's sampling error; 0 if every sample agreed, and None if it is not known.
        loss: How far the value falls short of the best card's.
        loss_error: The error of `loss`. All cards meet the same deals, so it is often the smaller.
    """

    __module__ = "trickbit.bots"

    card: Card
    value: float
    error: float | None
    loss: float
    loss_error: float | None


@dataclass(frozen=True)
class Advice:
    """The legal cards, best first.

    Attributes:
        unit: What the values count.
        samples: The guessed deals in which each card was tried; 0 in Duel, which hides nothing.
        trumps: For each unseen trump, highest first, the chance that each of the seats holds it.
    """

    __module__ = "trickbit.bots"

    moves: tuple[Estimate, ...]
    unit: Literal["penalties", "points"]
    samples: int = 0
    trumps: Mapping[Card, tuple[float, ...]] = field(default_factory=dict, hash=False)

    @property
    def best(self) -> Card:
        """The card with the highest value."""
        return self.moves[0].card

    def to_json(self) -> dict[str, Any]:
        """The advice as JSON values."""
        return {
            "best": str(self.best),
            "unit": self.unit,
            "samples": self.samples,
            "moves": [vars(move) | {"card": str(move.card)} for move in self.moves],
            "trumps": {str(card): list(chances) for card, chances in self.trumps.items()},
        }

    def __str__(self) -> str:
        return "\n".join(
            f"{move.card.show():>3} {with_error(move.value, move.error, '+')} {self.unit}"
            for move in self.moves
        )


def with_error(value: float, error: float | None, sign: str = "") -> str:
    """A figure for people."""
    if error is None:
        return f"about {round(value):{sign}}"
    value = round(value, 2) + 0.0  # and not -0.0
    return f"{value:{sign}.2f} ± {error:.2f}" if error else f"{value:{sign}g}"


def advise(
    view: kozel.View | kozel.MatchView | duel.View | duel.MatchView,
    *,
    seed: SupportsIndex | None = None,
    think_ms: float | None = None,
    count: SupportsIndex | None = None,
) -> Advice:
    """Each legal card's expected result in this deal, for the view's seat, which is on turn.

    The seed and the budget are as for `make`, but the usual time is 200 ms.
    """
    key, budget = checks.seed(seed), _budget.checked(think_ms, count, 200.0)
    if isinstance(view, duel.View | duel.MatchView):
        return _for_duel(view, *budget)
    if not isinstance(view, kozel.View | kozel.MatchView):
        raise TypeError(f"expected a view, such as state.view(seat), not {type(view).__name__}")
    legal_on_turn(view)
    deal = view.deal if isinstance(view, kozel.MatchView) else view
    if deal is None:
        raise TrickbitError("advice is about cards, and none is due yet; a bot can choose here")
    work = _budget.started(*budget)
    if (chances := _bots_core.whereabouts(deal, key, Job())) is None:
        raise TrickbitError(NO_DEAL)
    order = kozel.trumps(trump=deal.trump, rules=deal.rules)
    trumps = {card: chances[card] for card in order if card in chances}
    samples, moves = kozel_estimates(deal, key, *work)
    return Advice(moves, "penalties", samples, trumps)


def kozel_estimates(
    view: kozel.View, seed: int, count: int, job: Job
) -> tuple[int, tuple[Estimate, ...]]:
    """The number of samples, and the cards from best to worst."""
    samples, rows = _bots_core.advise(view, seed, count, job)
    rows.sort(key=lambda row: -row[1])
    # Twelve digits drop the noise of summing, so that a certain result comes out whole.
    return samples, tuple(
        Estimate(card, round(value, 12), error, round(rows[0][1] - value, 12), loss_error)
        for card, value, error, loss_error in rows
    )


def _for_duel(
    view: duel.View | duel.MatchView, think_ms: float | None, count: int | None
) -> Advice:
    values, exact = import_module("trickbit.bots._duel").move_values(view, think_ms, count)
    best, error = max(values.values()), 0.0 if exact else None
    moves = (Estimate(card, value, error, best - value, error) for card, value in values.items())
    return Advice(tuple(sorted(moves, key=lambda move: move.loss)), "points")
