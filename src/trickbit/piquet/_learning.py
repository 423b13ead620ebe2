"""Piquet for the environments: a view as planes, and single deals as episodes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from trickbit._core.cards import Hand
from trickbit._game import learning
from trickbit.piquet._actions import Choice
from trickbit.piquet._position import ANSWERS
from trickbit.piquet._rules import rules_or_usual
from trickbit.piquet._state import State, View
from trickbit.piquet._state_core import CLASSES, HAND_SIZE, TALON_SIZE, Deal

_PHASES = "count", "exchange", "talon", "play", "over"
_MOST_POINTS = 180  # the best hand makes 170 with repique and capot, and carte blanche is 10
_LARGEST_BYTE = 255

_SETS = (
    *("held", "discards", "talon", "known", "blanche", "played_own", "played_other", "table"),
    *(f"{kind}_{of}" for kind in CLASSES for of in ("own", "other")),
    "unplaced",
)
_FACTS = {
    "seat": 1,
    "turn": 1,
    "phase": len(_PHASES) - 1,
    "exchanged_own": TALON_SIZE,
    "exchanged_other": TALON_SIZE,
    "least": TALON_SIZE,
    "most": TALON_SIZE,
    "blanche_own": 1,
    "blanche_other": 1,
    "talon_shown": 1,
    "tricks_own": HAND_SIZE,
    "tricks_other": HAND_SIZE,
    "points_own": _LARGEST_BYTE,
    "points_other": _LARGEST_BYTE,
    **{
        f"{kind}_{part}": most
        for kind in CLASSES
        for part, most in (("length", 8), ("height", 75), ("answer", len(ANSWERS)))
    },
    "younger_must_exchange": 1,
    "shortest_point": 4,
    "carte_rouge": 40,
}


def _sets(view: View) -> list[Hand]:
    sight, own, other = view._core, view.seat, 1 - view.seat
    shown = [told.shown[of] for told in view.declarations for of in (own, other)]
    return [
        *(view.hand, view.discards, Hand(filter(None, view.talon)), view.known, view.blanche),
        *(sight.played[own], sight.played[other], Hand(view.trick)),
        *(shown or [Hand()] * 2 * len(CLASSES)),
        sight.unplaced,
    ]


def _facts(view: View) -> dict[str, int]:
    facts = {
        "seat": view.seat,
        "turn": view.turn ^ view.seat,
        "phase": _PHASES.index(view.phase),
        "talon_shown": view._core.talon_shown,
        **view.rules.to_dict(),
    }
    if view.phase == "exchange":
        counts = view._core.discard_range
        facts |= {"least": counts[0], "most": counts[-1]}
    pairs = {
        "exchanged": view.exchanged,
        "blanche": [points > 0 for points in view.scores["blanche"]],
        "tricks": view.tricks,
        "points": [min(points, _LARGEST_BYTE) for points in view.points],
    }
    for name, pair in pairs.items():
        facts |= {f"{name}_own": pair[view.seat], f"{name}_other": pair[1 - view.seat]}
    for told in view.declarations:
        facts[f"{told.kind}_length"] = told.length
        facts[f"{told.kind}_height"] = told.height or 0
        facts[f"{told.kind}_answer"] = (None, *ANSWERS).index(told.answer)
    return facts


def _write(view: View, out: NDArray[np.uint8]) -> None:
    words = np.array([cards.bits for cards in _sets(view)], "<u8")
    out[:-2] = np.unpackbits(words.view(np.uint8), bitorder="little").reshape(len(_SETS), -1)
    out[-2:] = 0
    history, facts = view.history, _facts(view)
    out[-2, list(map(int, history))] = range(1, len(history) + 1)
    out[-1, : len(_FACTS)] = [facts.get(name, 0) for name in _FACTS]


ENCODING = learning.Encoding(
    View, sets=_SETS, facts=_FACTS, longest=2 * HAND_SIZE, write=_write, choices=tuple(Choice)
)


class Episodes(learning.Episodes):
    """Whole deals, from the exchange on. Seat 0 is elder."""

    options = ("rules",)
    kind = State
    seats = 2
    count = 8

    def __init__(self, rules: Any = None) -> None:
        self._rules = rules_or_usual(rules)

    def deal(self, seed: int, index: int) -> State:
        return State._of(Deal.shuffled(seed, index, self._rules), self._rules)

    def reward_range(self, state: State) -> tuple[int, int]:
        most = _MOST_POINTS + state.rules.carte_rouge + max(state.points)
        return -most, most
