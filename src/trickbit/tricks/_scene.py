"""The scene of a point-trick deal."""

from collections.abc import Sequence
from typing import Any

from trickbit._base.scene import Scene, Seat, recent_tricks, shown
from trickbit._core.cards import Card, Hand
from trickbit.tricks._rules import Rules


def by_suit(hand: Hand, rules: Rules) -> list[list[Card]]:
    """The trumps and then each plain suit, strongest first."""
    groups = [[card for card in suit if card in hand] for suit in (rules.trumps, *rules.suits)]
    return [group for group in groups if group]


def scene(
    deal: Any, hands: Sequence[Hand], sizes: Sequence[int], viewer: int | None = None
) -> Scene:
    """The `hands` that can be seen, of those `sizes`: all, or those that a `viewer` knows."""
    rules = deal.rules
    title = f"Trumps: {shown(rules.trumps)}" if rules.trumps else "No trumps"
    if viewer is not None:
        title += f"; as seat {viewer} sees it"
    seats = []
    for seat, (hand, size) in enumerate(zip(hands, sizes, strict=True)):
        on_turn = seat == deal.turn and not deal.is_over
        legal = (deal.legal() or None) if on_turn else None
        seats.append(Seat(f"seat {seat}", by_suit(hand, rules), size - len(hand), on_turn, legal))
    tricks = recent_tricks(deal.players, deal.history, rules.seats, len(deal.trick))
    notes = [f"Team {team} ({_members(rules, team)}) has {deal.points[team]}." for team in (0, 1)]
    if deal.is_over:
        notes.append("The deal is over.")
    return Scene(title, "seat", seats, tricks, notes)


def _members(rules: Rules, team: int) -> str:
    seats = [str(seat) for seat, own in enumerate(rules.teams) if own == team]
    return f"seat{'s' * (len(seats) > 1)} {', '.join(seats)}"
