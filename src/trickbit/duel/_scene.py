"""The scene of a Duel deal."""

from typing import Protocol

from trickbit._base.scene import Scene, Seat, by_suit, recent_tricks
from trickbit._core.cards import Card, Hand


class Deal(Protocol):
    """What a state and a view both show."""

    @property
    def hands(self) -> tuple[Hand, ...]: ...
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
    def bonus(self) -> tuple[int, int]: ...


def scene(deal: Deal, viewer: int | None = None) -> Scene:
    """Both hands, which are open to both players."""
    title = "Duel" if viewer is None else f"Duel, as player {viewer} sees it"
    seats = [
        Seat(f"player {seat}", by_suit(hand), 0, seat == deal.turn and not deal.is_over, None)
        for seat, hand in enumerate(deal.hands)
    ]
    notes = ["Points: {} and {}. Bonus: {} and {}.".format(*deal.points, *deal.bonus)]
    if deal.is_over:
        notes.append("The deal is over.")
    tricks = recent_tricks(deal.players, deal.history, 2, len(deal.trick))
    return Scene(title, "player", seats, tricks, notes)
