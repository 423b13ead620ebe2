"""The events that only Kozel has, and the result of a deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from trickbit._base.json_values import plain_fields
from trickbit._base.message import N_, Message, counted, meant
from trickbit._base.once import made_once
from trickbit._base.suit import Suit, suit_name
from trickbit._core.cards import Card
from trickbit._game import events
from trickbit._game.events import Event, Show, TrickEnded

_FIXED = (
    N_("Clubs are trumps."),
    N_("Spades are trumps."),
    N_("Hearts are trumps."),
    N_("Diamonds are trumps."),
)


@made_once
@dataclass(frozen=True)
class TrumpSet(Event):
    """Kozel: `seat` named the trump or turned it up; None when the rules fix it."""

    __module__ = "trickbit.events"

    trump: Suit
    seat: int | None
    face_up: tuple[Card, ...]

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        suit = suit_name(self.trump)
        if self.seat is None:
            return self._say(_FIXED[self.trump])
        template = "{who} named {suit} as trumps."
        if self.face_up:
            template = "{who} turned up {cards}: {suit} are trumps."
        return self._say(template, who=names[self.seat], cards=show(self.face_up), suit=suit)


@made_once
@dataclass(frozen=True)
class Answered(Event):
    """Kozel: a seat claimed or waived a re-deal. Which of the two is its secret."""

    __module__ = "trickbit.events"

    seat: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say("{who} answered.", who=names[self.seat])


@made_once
@dataclass(frozen=True)
class Redealt(Event):
    """Kozel: the cards go back into the deck. Nobody is told whose hand did not stand, or why."""

    __module__ = "trickbit.events"

    _beats = 3

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say("The cards are dealt again.")


@made_once
@dataclass(frozen=True)
class Fined(Event):
    """Kozel: the dealer's team takes the house's penalty for repeated re-deals."""

    __module__ = "trickbit.events"

    team: int
    penalty: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        template = counted("penalty", "Team {team} takes a penalty of {penalty} for the re-deals.")
        return self._say(template)


@made_once
@dataclass(frozen=True)
class Caught(TrickEnded):
    """Kozel: the top card caught the queen of clubs, which was `team`'s. The deal ends."""

    __module__ = "trickbit.events"

    team: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        template = "Team {team}'s queen of clubs is caught in {cards}."
        return self._say(template, cards=show(self.cards))


@made_once
@dataclass(frozen=True)
class DealResult(events.DealResult):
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

    @property
    def _loser(self) -> int:
        return int(self.penalties[1] > 0)

    def _sentence(self) -> Message:
        ending = Message("catch", "in a catch")
        if self.caught_team is None:
            ending = Message(
                "points", meant("ended", "{points[0]}-{points[1]}"), points=self.points
            )
        cost = Message("eggs", "eggs")
        if not self.is_eggs:
            taken = self.penalties[self._loser]
            template = counted("taken", "team {team} takes {taken}")
            cost = Message("cost", template, team=self._loser, taken=taken)
        template = "Deal {number} ended {ending}: {cost}. Penalties: {totals[0]}-{totals[1]}."
        return Message("deal_ended", template, ending=ending, cost=cost, **vars(self))
