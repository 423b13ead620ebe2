"""What a Duel match reports: a trick's score, a deal's result and the payout."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from trickbit._base.json_values import plain_fields
from trickbit._base.message import Message, counted, meant
from trickbit._base.once import made_once
from trickbit._game import events
from trickbit._game.events import Show, TrickEnded


@made_once
@dataclass(frozen=True)
class TrickScored(TrickEnded):
    """Duel: a lead and its reply scored these points and this bonus, by player."""

    __module__ = "trickbit.events"

    points: tuple[int, int]
    bonus: tuple[int, int]

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        def gain(seat: int) -> Message:
            points, bonus = self.points[seat], self.bonus[seat]
            template = counted("bonus", "{name} {points} (bonus {bonus})")
            if not bonus:
                template = meant("gain", "{name} {points}")
            return Message("gain", template, name=names[seat], points=points, bonus=bonus)

        template = "{cards} scored: {first}, {second}."
        return self._say(template, cards=show(self.cards), first=gain(0), second=gain(1))


@made_once
@dataclass(frozen=True)
class DealResult(events.DealResult):
    """A finished deal. Pairs are by player.

    Attributes:
        number: The deal's number, from 1.
        leader: Who led first.
        points: Gained in this deal.
        bonus: Gained in this deal.
        totals: The match's points after it.
    """

    __module__ = "trickbit.duel"

    leader: int
    points: tuple[int, int]
    bonus: tuple[int, int]
    totals: tuple[int, int]

    def _sentence(self) -> Message:
        template = (
            "Deal {number} ended {points[0]}-{points[1]}. "
            "The match stands at {totals[0]}-{totals[1]}."
        )
        return Message("deal_ended", template, **vars(self))


@made_once
@dataclass(frozen=True)
class Payout:
    """The winner's payout: what it is worked out from, its three terms and their total."""

    __module__ = "trickbit.duel"

    loser_points: int
    winner_bonus: int
    unplayed_value: int
    for_points: int
    for_bonus: int
    for_unplayed: int
    total: int

    def to_json(self) -> dict[str, Any]:
        """The fields as JSON values."""
        return plain_fields(self)

    def __str__(self) -> str:
        return str(self._sentence())

    def _sentence(self) -> Message:
        template = (
            "2 x {loser_points} (loser's points) + 3 x {winner_bonus} (winner's bonus) "
            "- {unplayed_value} (cards left) = {total}"
        )
        return Message("payout", template, **vars(self))
