"""What a seat knows of a point-trick deal, as planes for a network."""

from trickbit._game.learning import Encoding
from trickbit.tricks import _learning_core
from trickbit.tricks._state_core import View
from trickbit.tricks._states import States

_SEATS = ("own", "next", "third", "fourth")  # counted on from the observer

ENCODING = Encoding(
    View,
    sets=(
        *(f"{kind}_{seat}" for kind in ("held", "played", "table") for seat in _SEATS),
        *(f"lacks_{seat}" for seat in _SEATS[1:]),
        "unseen",
        "trumps",
        "led",
        "legal",
    ),
    facts={
        "seat": 3,
        "turn": 3,
        "is_over": 1,
        "seats": 4,
        **{f"{seat}_is_partner": 1 for seat in _SEATS[1:]},
        "hundreds_own": 255,
        "points_own": 99,
        "hundreds_other": 255,
        "points_other": 99,
        "tricks_own": 13,
        "tricks_other": 13,
        "tricks_left": 13,
    },
    longest=52,
    write=_learning_core.write,
    states=States,
    write_states=_learning_core.write_states,
)
