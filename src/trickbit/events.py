"""What happens in a match.

Every event is public: any seat may be told all of it. What only one seat knows is in its view.
"""

from trickbit._game.events import (
    DealBegan,
    DealEnded,
    Event,
    MatchWon,
    PlayBegan,
    Played,
    TrickTaken,
)
from trickbit.duel._events import TrickScored
from trickbit.kozel._events import Answered, Caught, Fined, Redealt, TrumpSet

__all__ = [
    "Answered",
    "Caught",
    "DealBegan",
    "DealEnded",
    "Event",
    "Fined",
    "MatchWon",
    "PlayBegan",
    "Played",
    "Redealt",
    "TrickScored",
    "TrickTaken",
    "TrumpSet",
]
