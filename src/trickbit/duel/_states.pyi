from collections.abc import Iterable
from typing import ClassVar, final

from numpy.typing import ArrayLike

from trickbit._base.arguments import CardsLike, HandArray
from trickbit._game import states as base
from trickbit.duel._state_core import State, View

@final
class States(base.States[State]):
    """Copies of many states, with their histories. Their depths may differ.

    `states[7]` is a `State`, and any other index that NumPy takes on one axis gives a new `States`.
    Assigning to an index copies states in.
    """

    game: ClassVar[str]

    def __new__(cls, states: Iterable[State] = ()) -> States: ...
    @staticmethod
    def deal(
        hands: HandArray, leader: ArrayLike | None = None, *, history: CardsLike = ()
    ) -> States:
        """A state for each row of `uint64[n, 2]`, with the options of `State`.

        `leader` may be an array, with one item for each row.
        """
    @staticmethod
    def from_view(view: View, hands: HandArray) -> States:
        """`view.with_hands(row)` for each row of `uint64[n, 2]`, so each must be `view.hands`."""
