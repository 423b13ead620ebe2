"""Duel for the environments and the datasets."""

import hashlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from trickbit._base import checks
from trickbit._core.cards import ALL_CARDS, Hand
from trickbit._game import learning
from trickbit.duel import _learning_core
from trickbit.duel._playouts import playouts
from trickbit.duel._rules import Rules
from trickbit.duel._solution import Solution
from trickbit.duel._solve import solve
from trickbit.duel._state_core import State, View
from trickbit.duel._states import States

_LARGEST_RETURN = 260
_MOST_SOLVED_CARDS = 16  # a worker's table is then a few hundred megabytes

# As duel/observation.hpp writes it.
ENCODING = learning.Encoding(
    View,
    sets=tuple(f"{kind}_{of}" for kind in ("held", "played", "table") for of in ("own", "other")),
    facts={
        "seat": 1,
        "turn": 1,
        "is_over": 1,
        "tens_own": 26,
        "units_own": 9,
        "tens_other": 26,
        "units_other": 9,
        "bonus_own": 255,
        "bonus_other": 255,
    },
    longest=54,
    write=_learning_core.write,
    states=States,
    write_states=_learning_core.write_states,
)


class Episodes(learning.Episodes):
    """Whole deals, which the holder of the red joker leads."""

    kind = State
    seats = 2
    count = 3000

    def deal(self, seed: int, index: int) -> State:
        return _learning_core.deal(seed, index)

    def reward_range(self, state: State) -> tuple[int, int]:
        return -_LARGEST_RETURN, _LARGEST_RETURN

    def vector(self, plan: learning.VectorPlan) -> _learning_core.Games:
        return _learning_core.Games(plan)


class SolvedDeals:
    """Endings of a few cards, since a whole deal is beyond the solver."""

    options: tuple[str, ...] = ("cards",)

    def settings(self, rules: Rules, cards: Any = 10, **_: Any) -> dict[str, Any]:
        return {"cards": checks.integer(cards, "cards", 1, _MOST_SOLVED_CARDS)}

    def states(self, settings: Mapping[str, Any], seed: int, indices: range) -> list[State]:
        deck, size, states = list(ALL_CARDS), settings["cards"], []
        for index in indices:
            # NumPy's generators may change between its versions; a hash does not.
            keys = hashlib.shake_128(f"{seed} {index}".encode()).digest(8 * len(deck))
            cards = [deck[i] for i in np.frombuffer(keys, "<u8").argsort(kind="stable")]
            states.append(State([Hand(cards[:size]), Hand(cards[size : 2 * size])], 0))
        return states

    def solve(self, settings: Mapping[str, Any], state: State, all_moves: bool) -> Solution:
        return solve(state, all_moves=all_moves)


class Tree(learning.Tree):
    """A whole deal, which the holder of the red joker leads."""

    hides_cards = False
    kind = State
    exploration = 3.0
    rules = Rules()
    largest_return = _LARGEST_RETURN

    def begin(self, packets: list[Hand], redeals: int) -> State:
        return State(packets)

    def mean_returns(self, state: State, n: int, seed: int) -> list[float]:
        lead = int(playouts(state, n, seed, player=0).sum()) / n
        return [lead, -lead]
