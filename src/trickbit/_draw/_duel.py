"""The scene of a Duel deal."""

from trickbit import duel
from trickbit._draw._scene import Scene, Seat, by_suit, recent_tricks


def scene(deal: duel.State | duel.View) -> Scene:
    """Both hands, which are open to both players."""
    title = f"Duel, as player {deal.seat} sees it" if isinstance(deal, duel.View) else "Duel"
    seats = [
        Seat(f"player {seat}", by_suit(hand), 0, seat == deal.turn and not deal.is_over, None)
        for seat, hand in enumerate(deal.hands)
    ]
    notes = ["Points: {} and {}. Bonus: {} and {}.".format(*deal.points, *deal.bonus)]
    if deal.is_over:
        notes.append("The deal is over.")
    tricks = recent_tricks(deal.players, deal.history, 2, len(deal.trick))
    return Scene(title, "player", seats, tricks, notes)
