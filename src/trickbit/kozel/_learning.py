"""Kozel for the environments and the datasets."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, TypedDict

import numpy as np

from trickbit._base import checks
from trickbit._base.arguments import SuitLike
from trickbit._base.errors import TrickbitError
from trickbit._base.suit import Suit, as_suit
from trickbit._core.cards import Hand
from trickbit._game import learning
from trickbit.kozel import _learning_core, batch
from trickbit.kozel._match_rules import DealTerms
from trickbit.kozel._objective import Objective, is_penalty
from trickbit.kozel._odds import require_dealable
from trickbit.kozel._rules import Rules
from trickbit.kozel._rules_core import check_deal, setup_of
from trickbit.kozel._solution import Solution
from trickbit.kozel._solve import solve
from trickbit.kozel._state_core import State, View
from trickbit.kozel._states import States

_SEATS = ("own", "next", "partner", "previous")
_ALL_POINTS = 120

# As kozel/observation.hpp writes it.
ENCODING = learning.Encoding(
    View,
    sets=(
        *(f"{kind}_{seat}" for kind in ("held", "played", "table") for seat in _SEATS),
        *(f"lacks_{seat}" for seat in _SEATS[1:]),
        "unseen",
        "trumps",
    ),
    facts={
        "seat": 3,
        "turn": 3,
        "is_over": 1,
        "points_own": _ALL_POINTS,
        "points_other": _ALL_POINTS,
        "barred_own": 1,
        "barred_other": 1,
        "caught_own": 1,
        "caught_other": 1,
        "trump": 3,
        "catch_penalty": 100,
        "safe_points": 60,
        "first_lead": 62,
    },
    longest=36,
    write=_learning_core.write,
    states=States,
    write_states=_learning_core.write_states,
)


def _largest_penalty(rules: Rules) -> int:
    return max(6, rules.catch_penalty)


class KozelOptions(TypedDict, total=False):
    """The keyword arguments with which every environment sets up Kozel's deals.

    Attributes:
        rules: Gives the deck, the re-deal policy and the penalties. None is the preset `default`.
        trump: A suit, clubs by default, or "random" for each deal to draw its own.
        bar: Whether the team that does not lead first is barred, as in a match; True by default.
        objective: The reward: "penalty", the default, or "points".
        first_deals: The share of the deals, from 0 to 1, that are played as a match's first; 0 by
            default.
    """

    rules: Rules | None
    trump: SuitLike
    bar: bool
    objective: Objective
    first_deals: float


class Episodes(learning.Episodes):
    """Deals that have passed the re-deal check, led by any seat. See `KozelOptions`."""

    options = tuple(KozelOptions.__annotations__)
    kind = State
    seats = 4
    count = 100

    def __init__(
        self,
        rules: Rules | None = None,
        trump: SuitLike = Suit.CLUBS,
        bar: bool = True,
        objective: Objective = "penalty",
        first_deals: float = 0,
    ) -> None:
        self._objective, self._by_penalty = objective, is_penalty(objective)
        suit = None if isinstance(trump, str) and trump == "random" else as_suit(trump)
        played = self._played(setup_of(rules, Suit.CLUBS).source)
        for each in Suit if suit is None else [suit]:
            require_dealable(setup_of(played, each))
        if not isinstance(first_deals, int | float | np.integer | np.floating):
            raise TypeError(f"first_deals must be a number, not {checks.brief(first_deals)}")
        if not 0 <= first_deals <= 1:
            raise TrickbitError(f"first_deals must be from 0 to 1, not {checks.brief(first_deals)}")
        bar = checks.flag(bar, "bar")
        self._deals = _learning_core.Deals(played, suit, self._by_penalty, bar, first_deals)

    def _played(self, rules: Rules) -> Rules:
        """Play for points goes on through a catch."""
        return rules if self._by_penalty else rules._with_catch(0)

    def deal(self, seed: int, index: int) -> State:
        return self._deals.deal(seed, index)

    def reward_range(self, state: State) -> tuple[int, int]:
        largest = _largest_penalty(state.rules)
        return (-largest, largest) if self._by_penalty else (0, _ALL_POINTS)

    def rewards(self, state: State) -> Sequence[int]:
        return state.returns(self._objective)

    def adopt(self, state: State) -> State:
        if self._by_penalty or not state.rules.catch_penalty:
            return state.copy()
        arguments: dict[str, Any] = state._arguments() | {"rules": self._played(state.rules)}
        return State(**arguments)

    def vector(self, plan: learning.VectorPlan) -> _learning_core.Games:
        return _learning_core.Games(plan, self._deals)


class SolvedDeals:
    """Whole deals that have passed the re-deal check."""

    options: tuple[str, ...] = ("trump", "objective", "barred_teams")

    def settings(
        self,
        rules: Rules,
        trump: Any = None,
        objective: Any = "points",
        barred_teams: Any = (),
        **_: Any,
    ) -> dict[str, Any]:
        is_penalty(objective)
        trump = rules._trump(trump)
        state = State(batch.deal(1, 0, 0, trump, rules)[0], 0, trump, rules, barred_teams)
        return {
            "trump": str(trump),
            "objective": objective,
            "barred_teams": list(state.barred_teams),
            "rules": rules.to_dict(),
        }

    def states(self, settings: Mapping[str, Any], seed: int, indices: range) -> list[State]:
        rules, trump = Rules.from_dict(settings["rules"]), settings["trump"]
        dealt = batch.deal(len(indices), seed, indices.start, trump, rules)
        return [State(hands, 0, trump, rules, settings["barred_teams"]) for hands in dealt]

    def solve(self, settings: Mapping[str, Any], state: State, all_moves: bool) -> Solution:
        return solve(state, all_moves=all_moves, objective=settings["objective"])


class Tree(learning.Tree):
    """An ordinary deal: seat 0 leads, and the dealer's team may not lead trumps."""

    parameters: ClassVar[Mapping[str, str]] = {"preset": "default", "trump": "C"}
    most_redeals = 100  # OpenSpiel wants a longest game. After so many, the deal stands unchecked.
    kind = State
    exploration = 8.0

    def __init__(self, preset: str, trump: str) -> None:
        self.rules = Rules.preset(preset)
        self.largest_return = _largest_penalty(self.rules)
        self._trump = as_suit(trump)
        self._barred = DealTerms(self.rules, False).barred_teams

    def begin(self, packets: list[Hand], redeals: int) -> State | None:
        screened = redeals < self.most_redeals
        if screened and any(check_deal(packets, self._trump, self.rules)):
            return None
        return State(packets, 0, self._trump, self.rules, self._barred, screened=screened)

    def mean_returns(self, state: State, n: int, seed: int) -> list[float]:
        lead = int(batch.playouts(state, n, seed, "penalty", 0).sum()) / n
        return [lead, -lead, lead, -lead]

    def sample(self, view: View, n: int, seed: int) -> Any:
        return batch.sample(view, n, seed=seed)

    def known(self, state: State, seat: int) -> Sequence[Hand]:
        return state.view(seat).known if state.shown else [state.hands[seat]]
