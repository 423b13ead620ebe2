"""What each legal card is worth to the player on turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from trickbit._base.json_values import plain_fields
from trickbit._base.message import N_, Message, joined, phrase
from trickbit._base.once import made_once
from trickbit._base.scene import shown
from trickbit._core.cards import Card
from trickbit._game.bots import Budget

_LINES = {"penalties": N_("{card:>3} {value} penalties"), "points": N_("{card:>3} {value} points")}


@made_once
@dataclass(frozen=True)
class Estimate:
    """One card's expected result. Each error is half the width of a 95% interval.

    Attributes:
        value: In Kozel, the other team's penalty for this deal less the player's own. In a match
            it is weighed by what the score and the eggs make of it. In Duel, the player's points
            less the other's, at the end of the deal, or of the match if it must end in this deal.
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

    def to_json(self) -> dict[str, Any]:
        """The fields as JSON values."""
        return plain_fields(self)


@made_once
@dataclass(frozen=True)
class Advice:
    """The legal cards, best first.

    Attributes:
        unit: What the values count: "penalties" or "points".
        samples: The guessed deals in which each card was tried; 0 in Duel, which hides nothing.
        trumps: For each unseen trump, highest first, the chance that each of the seats holds it.
    """

    __module__ = "trickbit.bots"

    moves: tuple[Estimate, ...]
    unit: str
    samples: int = 0
    trumps: Mapping[Card, tuple[float, ...]] = field(default_factory=dict, hash=False)

    @property
    def best(self) -> Card:
        """The card with the highest value."""
        return self.moves[0].card

    def to_json(self) -> dict[str, Any]:
        """The advice as JSON values."""
        return {"best": str(self.best), **plain_fields(self)}

    def __str__(self) -> str:
        return str(self._sentence())

    def _sentence(self) -> Message:
        template = _LINES.get(self.unit, "{card:>3} {value} {unit}")
        lines = [
            phrase(
                template,
                card=shown([m.card]),
                value=with_error(m.value, m.error, "+"),
                unit=self.unit,
            )
            for m in self.moves
        ]
        return joined("\n", lines)


def with_error(value: float, error: float | None, sign: str = "") -> Message:
    """A figure for people."""
    if error is None:
        return phrase("about {value}", value=f"{round(value):{sign}}")
    value = round(value, 2) + 0.0  # and not -0.0
    if error:
        return phrase("{value:{sign}.2f} ± {error:.2f}", value=value, error=error, sign=sign)
    return phrase("{value:{sign}g}", value=value, sign=sign)


class Adviser(Protocol):
    """Values the cards of a view whose seat is on turn. `brief` asks for the values alone."""

    def __call__(self, view: Any, seed: int, budget: Budget, *, brief: bool = False) -> Advice: ...
