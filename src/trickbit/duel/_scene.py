"""The scene of a Duel deal."""

from trickbit._base.scene import Scene, Seat, by_suit, recent_tricks
from trickbit.duel._state_core import Position, View


def scene(deal: Position) -> Scene:
    """Both hands, which are open to both players."""
    title = f"Duel, as player {deal.seat} sees it" if isinstance(deal, View) else "Duel"
    seats = [
        Seat(f"player {seat}", by_suit(hand), 0, seat == deal.turn and not deal.is_over, None)
        for seat, hand in enumerate(deal.hands)
    ]
    notes = ["Points: {} and {}. Bonus: {} and {}.".format(*deal.points, *deal.bonus)]
    if deal.is_over:
        notes.append("The deal is over.")
    tricks = recent_tricks(deal.players, deal.history, 2, len(deal.trick))
    return Scene(title, "player", seats, tricks, notes)
