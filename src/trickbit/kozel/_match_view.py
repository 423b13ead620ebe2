"""A Kozel match as one seat sees it: the results so far and the deal in play."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, SupportsIndex

from trickbit._base import checks
from trickbit._base.json_values import plain_fields
from trickbit._base.scene import for_stdout
from trickbit._base.suit import Suit
from trickbit._core.cards import Card, Hand
from trickbit.events import Caught, TrickTaken
from trickbit.kozel._choice import Choice
from trickbit.kozel._match_core import after_eggs
from trickbit.kozel._redeal import Reason
from trickbit.kozel._rules import LARGEST_PENALTY, Rules
from trickbit.kozel._view import View


@dataclass(frozen=True)
class DealResult:
    """A finished deal. Pairs are by team.

    Attributes:
        number: The deal's number, from 1.
        leader: Who led first.
        trump: The trump suit.
        points: The card points taken.
        caught_team: The team whose queen was caught, if any.
        penalties: What the teams took for this deal, with any eggs applied.
        totals: The match's penalties after it.
        redeals: How often the policy had the cards dealt again.
    """

    __module__ = "trickbit.kozel"

    number: int
    leader: int
    trump: Suit
    points: tuple[int, int]
    caught_team: int | None
    penalties: tuple[int, int]
    totals: tuple[int, int]
    redeals: int

    @property
    def is_eggs(self) -> bool:
        """Whether it ended 60-60, so that nobody took a penalty."""
        return not any(self.penalties)

    def to_json(self) -> dict[str, Any]:
        """The fields as JSON values."""
        return plain_fields(self, also=("is_eggs",))

    def __str__(self) -> str:
        how = "{}-{}".format(*self.points) if self.caught_team is None else "in a catch"
        loser = int(self.penalties[1] > 0)
        cost = "eggs" if self.is_eggs else f"team {loser} takes {self.penalties[loser]}"
        return "Deal {} ended {}: {}. Penalties: {}-{}.".format(
            self.number, how, cost, *self.totals
        )


@dataclass(frozen=True, kw_only=True)
class MatchView:
    """All that one seat may know of a match, and nothing else. It never changes.

    Attributes:
        turn: The seat that must act; None once the match is over.
        phase: What is due: a trump's name, an answer about a re-deal, a card, or nothing.
        number: The number of the deal in play, from 1.
        penalties: By team.
        eggs: The 60-60 deals in a row that will raise the next penalty.
        redeals: How often the policy has had this deal dealt again.
        face_up: The leader's cards that were shown to find the trump, in order.
        leader: Who leads this deal's first trick; None while only a hidden card tells.
        reasons: While a re-deal is on offer, those that this seat's own hand gives.
        last_trick: The latest finished trick, which may be of the deal before.
        deal: The view of the deal; None until its first card is due.
    """

    __module__ = "trickbit.kozel"

    game: ClassVar[str] = Rules.game

    rules: Rules
    seat: int
    turn: int | None
    phase: Literal["trump", "redeal", "play", "over"]
    number: int
    winner: int | None
    results: tuple[DealResult, ...]
    penalties: tuple[int, int]
    eggs: int
    redeals: int
    trump: Suit | None
    face_up: tuple[Card, ...]
    leader: int | None
    dealer: int | None
    hand: Hand
    reasons: Reason
    last_trick: TrickTaken | Caught | None
    deal: View | None
    _legal: tuple[Card | Choice, ...] = field(repr=False)

    @property
    def is_over(self) -> bool:
        """Whether the match has a winner."""
        return self.winner is not None

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards on the table."""
        return self.deal.trick if self.deal else ()

    @property
    def history(self) -> tuple[Card, ...]:
        """The cards played in this deal, in order."""
        return self.deal.history if self.deal else ()

    @property
    def points(self) -> tuple[int, int]:
        """The card points taken in this deal, by team."""
        return self.deal.points if self.deal else (0, 0)

    @property
    def barred_teams(self) -> tuple[int, ...]:
        """The teams that may not lead a trump in this deal, once its first card is due."""
        return self.deal.barred_teams if self.deal else ()

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return self.deal.hand_sizes if self.deal else (len(self.hand),) * 4

    def legal(self) -> tuple[Card | Choice, ...]:
        """The actions open to this seat; none unless it is on turn."""
        return self._legal

    def penalty_for(self, base: SupportsIndex) -> int:
        """What a penalty of `base` comes to in this deal, after the eggs that are waiting."""
        penalty = checks.integer(base, "base", 0, LARGEST_PENALTY)
        return after_eggs(self.rules.eggs, self.eggs, penalty)

    def to_json(self) -> dict[str, Any]:
        """The view as JSON values."""
        derived = ("game", "is_over", "trick", "history", "points", "barred_teams", "hand_sizes")
        legal = [str(action) for action in self._legal]
        return plain_fields(self, also=derived, without=("deal",)) | {"legal": legal}

    def __str__(self) -> str:
        eggs = f", eggs waiting: {self.eggs}" if self.eggs else ""
        score = "penalties {}-{}".format(*self.penalties)
        lines = [f"Deal {self.number} of a match to {self.rules.target}: {score}{eggs}"]
        if self.is_over:
            lines.append(f"Team {self.winner} won")
        elif not self.deal:
            task = "name the trump" if self.phase == "trump" else "claim or waive a re-deal"
            lines.append(
                f"Seat {self.turn} to {task}\nSeat {self.seat}: {for_stdout(self.hand.show())}"
            )
        return "\n".join([*lines, str(self.deal)] if self.deal else lines)

    def _repr_svg_(self) -> str:
        return (self.deal or self.hand)._repr_svg_()
