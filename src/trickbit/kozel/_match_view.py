"""A Kozel match as one seat sees it."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, SupportsIndex

from trickbit._base import checks
from trickbit._base.once import made_once
from trickbit._base.scene import for_stdout
from trickbit._base.suit import Suit
from trickbit._core.cards import Card, Hand
from trickbit._game import view
from trickbit._game.events import TrickTaken
from trickbit.kozel._choice import Choice
from trickbit.kozel._events import Caught, DealResult
from trickbit.kozel._match_rules import after_eggs
from trickbit.kozel._rules import LARGEST_PENALTY, Rules
from trickbit.kozel._rules_core import Reason
from trickbit.kozel._state_core import View


@made_once
@dataclass(frozen=True, kw_only=True)
class MatchView(view.MatchView):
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

    game = Rules.game
    _derived = ("trick", "history", "points", "barred_teams", "hand_sizes")
    _open = (
        *("phase", "penalties", "eggs", "redeals", "trump", "face_up", "leader", "dealer"),
        *("last_trick", "points", "barred_teams", "hand_sizes"),
    )

    rules: Rules
    phase: Literal["trump", "redeal", "play", "over"]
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

    def _public(self) -> dict[str, Any]:
        """A spectator has no `deal`, so `players` tells whose cards are on the table."""
        players = self.deal.players[-len(self.trick) :] if self.deal and self.trick else ()
        return super()._public() | {"players": players}

    def penalty_for(self, base: SupportsIndex) -> int:
        """What a penalty of `base` comes to in this deal, after the eggs that are waiting."""
        penalty = checks.integer(base, "base", 0, LARGEST_PENALTY)
        return after_eggs(self.rules.eggs, self.eggs, penalty)

    def _resigned(self, winner: int) -> Self:
        return replace(super()._resigned(winner), phase="over", _legal=())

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
