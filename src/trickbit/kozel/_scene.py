"""The scene of a Kozel deal."""

from collections.abc import Sequence
from typing import Protocol

from trickbit._base.arguments import SuitLike
from trickbit._base.scene import Scene, Seat, by_suit, recent_tricks
from trickbit._base.suit import Suit
from trickbit._core.cards import Card, Hand
from trickbit.kozel._rules import Rules
from trickbit.kozel._rules_core import setup_of


class Deal(Protocol):
    """What a state and a view both show."""

    @property
    def rules(self) -> Rules: ...
    @property
    def trump(self) -> Suit: ...
    @property
    def turn(self) -> int: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def trick(self) -> tuple[Card, ...]: ...
    @property
    def history(self) -> tuple[Card, ...]: ...
    @property
    def players(self) -> tuple[int, ...]: ...
    @property
    def points(self) -> tuple[int, int]: ...
    @property
    def barred_teams(self) -> tuple[int, ...]: ...
    @property
    def first_lead(self) -> Card | None: ...
    @property
    def caught_team(self) -> int | None: ...
    @property
    def penalties(self) -> tuple[int, int] | None: ...
    def legal(self) -> Hand: ...


def by_class(hand: Hand, trump: SuitLike, rules: Rules | None) -> list[list[Card]]:
    """The trumps and then each plain suit, strongest first."""
    setup = setup_of(rules, trump)
    groups = [list(hand & setup.trumps), *by_suit(hand - setup.trumps)]
    return [sorted(group, key=setup.strength, reverse=True) for group in groups if group]


def in_order(hand: Hand, trump: SuitLike, rules: Rules | None) -> list[Card]:
    """A hand as a player holds it."""
    return [card for group in by_class(hand, trump, rules) for card in group]


def scene(
    deal: Deal, hands: Sequence[Hand], sizes: Sequence[int], viewer: int | None = None
) -> Scene:
    """The `hands` that can be seen, of those `sizes`: all, or those that a `viewer` knows."""
    title = f"Kozel, trump {deal.trump.sign}"
    if viewer is not None:
        title += f", as seat {viewer} sees it"
    seats = []
    for seat, (hand, size) in enumerate(zip(hands, sizes, strict=True)):
        on_turn = seat == deal.turn and not deal.is_over
        groups = by_class(hand, deal.trump, deal.rules)
        legal = (deal.legal() or None) if on_turn else None
        seats.append(Seat(f"seat {seat}", groups, size - len(hand), on_turn, legal))
    tricks = recent_tricks(deal.players, deal.history, 4, len(deal.trick))
    return Scene(title, "seat", seats, tricks, _notes(deal))


def _notes(deal: Deal) -> list[str]:
    notes = ["Points: team 0 has {}, team 1 has {}.".format(*deal.points)]
    if deal.caught_team is not None:
        notes.append(f"The queen of team {deal.caught_team} is caught.")
    if (penalties := deal.penalties) is not None:
        taken = [f"team {team} takes {n}" for team, n in enumerate(penalties) if n]
        notes.append(f"The deal is over. Penalties: {', '.join(taken) or 'none'}.")
        return notes
    if barred := deal.barred_teams:
        who = "both teams" if len(barred) == 2 else f"team {barred[0]}"
        notes.append(f"Barred from leading trumps: {who}.")
    if deal.first_lead is not None and not deal.history:
        notes.append(f"The first lead must be {deal.first_lead.show()}.")
    return notes
