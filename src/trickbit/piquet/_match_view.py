"""A partie as one seat sees it. Here a pair is by seat, whoever is elder."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar

from trickbit._base.message import Message
from trickbit._base.once import made_once
from trickbit._core.cards import Card, Hand
from trickbit._game import events, view
from trickbit.piquet._actions import Action
from trickbit.piquet._events import TrickWon
from trickbit.piquet._position import ROLES
from trickbit.piquet._rules import Rules, elder_in, is_rubicon, settle
from trickbit.piquet._state import View

T = TypeVar("T")


def by_seat(pair: tuple[T, T], elder: int) -> tuple[T, T]:
    """A pair of (elder, younger) as (seat 0, seat 1), or the reverse."""
    return pair[elder], pair[1 - elder]


@made_once
@dataclass(frozen=True)
class DealResult(events.DealResult):
    """A finished deal. Pairs are by seat; `blanche` to `bonus` are the rows of `State.scores`.

    Attributes:
        elder: The seat that did not deal.
        points: The sum of the rows.
        weight: How many times the deal counts.
        totals: The partie's totals after it.
    """

    __module__ = "trickbit.piquet"

    elder: int
    blanche: tuple[int, int]
    point: tuple[int, int]
    sequence: tuple[int, int]
    set: tuple[int, int]
    rouge: tuple[int, int]
    play: tuple[int, int]
    cards: tuple[int, int]
    bonus: tuple[int, int]
    tricks: tuple[int, int]
    points: tuple[int, int]
    weight: int
    totals: tuple[int, int]

    def _sentence(self) -> Message:
        template = "Deal {number} ended {points[0]}-{points[1]}. Totals: {totals[0]}-{totals[1]}."
        if self.weight > 1:
            template = (
                "Deal {number} ended {points[0]}-{points[1]}, counted twice. "
                "Totals: {totals[0]}-{totals[1]}."
            )
        return Message("deal_ended", template, **vars(self))


@made_once
@dataclass(frozen=True, kw_only=True)
class MatchView(view.MatchView):
    """All that one seat may know of a partie, and nothing else. It never changes.

    Attributes:
        totals: By seat, of the finished deals.
        last_trick: The latest finished trick, which may be of the deal before.
        deal: The view of the deal in play, or of the last one. Its seat 0 is elder.
    """

    __module__ = "trickbit.piquet"

    game: ClassVar[str] = Rules.game
    _derived: ClassVar[tuple[str, ...]] = (
        *("elder", "phase", "hand", "hand_sizes", "discards", "exchanged", "may_exchange"),
        *("talon", "known", "trick", "history", "tricks", "points", "scores", "won", "rubicon"),
    )
    _open: ClassVar[tuple[str, ...]] = (
        *("elder", "phase", "totals", "hand_sizes", "exchanged", "last_trick", "tricks"),
        *("points", "scores", "won", "rubicon"),
    )

    rules: Rules
    results: tuple[DealResult, ...]
    totals: tuple[int, int]
    last_trick: TrickWon | None
    deal: View
    _legal: tuple[Action, ...] = field(repr=False)

    @property
    def elder(self) -> int:
        """The seat that did not deal."""
        return elder_in(self.number)

    @property
    def phase(self) -> str:
        """What is due, as in a `View`."""
        return "over" if self.is_over else self.deal.phase

    @property
    def hand(self) -> Hand:
        """This seat's cards."""
        return self.deal.hand

    @property
    def hand_sizes(self) -> tuple[int, int]:
        """How many cards each seat holds."""
        return by_seat(self.deal.hand_sizes, self.elder)

    @property
    def discards(self) -> Hand:
        """The cards that this seat has put out."""
        return self.deal.discards

    @property
    def exchanged(self) -> tuple[int, int]:
        """How many cards each seat has put out."""
        return by_seat(self.deal.exchanged, self.elder)

    @property
    def may_exchange(self) -> tuple[int, int] | None:
        """In the exchange, the fewest and the most cards that the seat on turn puts out in all."""
        counts = self.deal._core.discard_range
        return (counts[0], counts[-1]) if self.phase == "exchange" else None

    @property
    def talon(self) -> tuple[Card | None, ...]:
        """The talon as it was dealt, from the top, with None where this seat has not seen it."""
        return self.deal.talon

    @property
    def known(self) -> Hand:
        """The cards that the other seat is seen to hold."""
        return self.deal.known

    @property
    def trick(self) -> tuple[Card, ...]:
        """The card on the table, if there is one."""
        return self.deal.trick

    @property
    def history(self) -> tuple[Card, ...]:
        """The cards played to this deal's tricks, in order."""
        return self.deal.history

    @property
    def tricks(self) -> tuple[int, int]:
        """The tricks won in this deal."""
        return by_seat(self.deal.tricks, self.elder)

    @property
    def points(self) -> tuple[int, int]:
        """What has been counted in this deal."""
        return by_seat(self.deal.points, self.elder)

    @property
    def scores(self) -> dict[str, tuple[int, int]]:
        """The points by their kind."""
        return {kind: by_seat(pair, self.elder) for kind, pair in self.deal.scores.items()}

    @property
    def won(self) -> tuple[int, int] | None:
        """What each seat wins, once the partie has been played out."""
        return settle(self.totals) if self.deal.is_over else None

    @property
    def rubicon(self) -> bool:
        """Whether the partie has been played out, and its loser is short of 100."""
        return self.deal.is_over and is_rubicon(self.totals)

    @property
    def _is_exchanging(self) -> bool:
        return self.phase == "exchange"

    def _json_without(self, known: tuple[str, ...]) -> dict[str, Any]:
        blanche = list(map(str, self.deal.blanche))
        return super()._json_without(known) | {
            "declarations": self._declarations(),
            "blanche": blanche,
        }

    def _public(self) -> dict[str, Any]:
        return super()._public() | {"declarations": self._declarations()}

    def _declarations(self) -> list[dict[str, Any]]:
        return [
            told._asdict() | {"shown": [list(map(str, c)) for c in by_seat(told.shown, self.elder)]}
            for told in self.deal.declarations
        ]

    def __str__(self) -> str:
        role = ROLES[self.deal.seat]
        totals = "totals {}-{}".format(*self.totals)
        return f"Deal {self.number} of a partie, {totals}; seat {self.seat} is {role}\n{self.deal}"

    def _repr_svg_(self) -> str:
        return self.deal._repr_svg_()
