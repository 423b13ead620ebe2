from collections.abc import Iterable
from typing import ClassVar, SupportsIndex, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trickbit._base.arguments import CardLike, CardsLike, HandArray, HandLike, SuitLike
from trickbit._base.suit import Suit
from trickbit._game import states as base
from trickbit.kozel._objective import Objective
from trickbit.kozel._rules import Rules
from trickbit.kozel._state_core import State, View

@final
class States(base.States[State]):
    """Copies of many states, with their histories. Their rules, trumps and depths may differ.

    `states[7]` is a `State`, and any other index that NumPy takes on one axis gives a new `States`.
    Assigning to an index copies states in.
    """

    game: ClassVar[str]

    def __new__(cls, states: Iterable[State] = ()) -> States: ...
    @staticmethod
    def deal(
        hands: HandArray,
        leader: ArrayLike = 0,
        trump: SuitLike | ArrayLike = Suit.CLUBS,
        rules: Rules | None = None,
        barred_teams: Iterable[SupportsIndex] = (),
        first_lead: CardLike | None = None,
        screened: bool = False,
        *,
        points: Iterable[SupportsIndex] = (0, 0),
        shown: HandLike = (),
        history: CardsLike = (),
    ) -> States:
        """A state for each row of `uint64[n, 4]`, with the options of `State`.

        `leader` and `trump` may be arrays, with one item for each row.
        """
    @staticmethod
    def from_view(view: View, hands: HandArray) -> States:
        """`view.with_hands(row)` for each row of `uint64[n, 4]`, such as `batch.sample` gives."""
    def returns(self, objective: Objective = "penalty") -> NDArray[np.int16]:
        """What each finished deal is worth, as `int16[n, 4]`. A deal in play gives zeros."""
