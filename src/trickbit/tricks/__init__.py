"""The play of the cards in any point-trick game: Belote, Skat, bridge, or one of your own.

Bidding and the scores of a match are left to you.
"""

from trickbit.tricks import batch
from trickbit.tricks._presets import belote, bridge, euchre, schafkopf, skat, sueca
from trickbit.tricks._rules import Rules
from trickbit.tricks._solution import Solution
from trickbit.tricks._solve import reaches, solve
from trickbit.tricks._state_core import State, View
from trickbit.tricks._states import States

__all__ = [
    "Rules",
    "Solution",
    "State",
    "States",
    "View",
    "batch",
    "belote",
    "bridge",
    "euchre",
    "reaches",
    "schafkopf",
    "skat",
    "solve",
    "sueca",
]
