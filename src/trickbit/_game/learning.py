"""What a game gives to the environments and the datasets. Each part is optional."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, ClassVar, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from trickbit._core.cards import Hand
from trickbit._core.envs import COLUMNS, Games


@dataclass(frozen=True)
class Encoding:
    """A seat's view of a deal as planes of 64 bytes, and actions as numbers.

    Attributes:
        view: The class of the views that it encodes.
        sets: The names of the planes of cards. The planes "order" and "facts" follow them.
        facts: The facts in their order, each with its largest value.
        longest: The largest number in the plane "order".
        write: Fills `uint8[planes, 64]` from a view.
        choices: The actions that are not cards, which are numbered from 64.
        states: The class of its arrays of states, if it has one.
        write_states: Fills `uint8[n, planes, 64]` from such an array, for the seats on turn.
    """

    view: type
    sets: tuple[str, ...]
    facts: Mapping[str, int]
    longest: int
    write: Callable[[Any, NDArray[np.uint8]], None]
    choices: tuple[Any, ...] = ()
    states: type[Any] | None = None
    write_states: Callable[[Any, NDArray[np.uint8]], None] | None = None

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.sets) + 2, COLUMNS

    @property
    def actions(self) -> int:
        return COLUMNS + len(self.choices)

    def upper_bounds(self) -> NDArray[np.uint8]:
        """A bound on each byte of an observation, and at least 1, so that it can divide."""
        bounds = np.ones(self.shape, np.uint8)
        bounds[-2] = self.longest
        bounds[-1, : len(self.facts)] = list(self.facts.values())
        return bounds

    def numbers(self, actions: Any) -> list[int]:
        """The number of each action."""
        choices = self.choices
        if not choices:
            return list(map(int, actions))
        return [COLUMNS + choices.index(a) if a in choices else int(a) for a in actions]

    def action(self, given: Any) -> Any:
        """The choice that a number stands for. Anything else is left for the deal to judge."""
        if self.choices:
            number = given[()] if isinstance(given, np.ndarray) else given
            if isinstance(number, Integral) and COLUMNS <= int(number) < self.actions:
                return self.choices[int(number) - COLUMNS]
        return given


class VectorPlan(NamedTuple):
    """What a vector environment is built from. `bots` has None for each of the caller's seats."""

    n: int
    bots: tuple[str | None, ...]
    work: int
    workers: int
    buffers: Any
    own_seeds: bool  # game i is game 0 of the seed plus i


class Episodes(ABC):
    """Single deals to learn from. The constructor checks the game's `options`, given by keyword."""

    options: ClassVar[tuple[str, ...]] = ()
    kind: ClassVar[type[Any]]  # the class of its states
    seats: ClassVar[int]
    count: ClassVar[int]  # a searching bot's usual work for an action: a millisecond or less

    @abstractmethod
    def deal(self, seed: int, index: int) -> Any:
        """The state at the start of an episode, which depends on these two numbers alone."""

    @abstractmethod
    def reward_range(self, state: Any) -> tuple[int, int]:
        """The least and the most that a deal of this kind can be worth to a seat."""

    def rewards(self, state: Any) -> Sequence[int]:
        """By seat, what a finished deal is worth."""
        return tuple(state.returns())

    def adopt(self, state: Any) -> Any:
        """A copy of the caller's state, as an episode plays it."""
        return state.copy()

    def vector(self, plan: VectorPlan) -> Games | None:
        """The same episodes, stepped in C++, if the game has them there. It needs `states`."""
        return None

    @classmethod
    def has_vector(cls) -> bool:
        return cls.vector is not Episodes.vector


class SolvedDeals(Protocol):
    """The deals of a dataset. Seat 0 leads them."""

    options: tuple[str, ...]

    def settings(self, rules: Any, **options: Any) -> dict[str, Any]:
        """The checked options, as JSON holds them."""

    def states(self, settings: Mapping[str, Any], seed: int, indices: range) -> list[Any]:
        """The deals, each of which depends on the seed and its index alone."""

    def solve(self, settings: Mapping[str, Any], state: Any, all_moves: bool) -> Any:
        """A solution, with its `value`, `best` and `moves`."""


class Tree(ABC):
    """A zero-sum deal whose cards chance gives out one at a time, as OpenSpiel plays it.

    Every action is a card. The constructor takes `parameters` by keyword.
    """

    kind: ClassVar[type[Any]]  # the class of its states
    parameters: ClassVar[Mapping[str, str]] = {}  # with their defaults
    most_redeals: ClassVar[int] = 0
    hides_cards: ClassVar[bool] = True
    exploration: ClassVar[float]  # UCT's weight, in the units of the returns

    rules: Any
    largest_return: int

    @abstractmethod
    def begin(self, packets: list[Hand], redeals: int) -> Any:
        """The state that these cards begin, or None if they must be dealt again."""

    @abstractmethod
    def mean_returns(self, state: Any, n: int, seed: int) -> list[float]:
        """By seat, the mean return of `n` random playouts."""

    def sample(self, view: Any, n: int, seed: int) -> Any:
        """`n` rows of hands for `view.with_hands`, drawn uniformly from those that it allows."""
        return [view.hands] * n

    def known(self, state: Any, seat: int) -> Sequence[Hand]:
        """The hands, as far as a seat knows them, for its information state."""
        return tuple(state.hands)
