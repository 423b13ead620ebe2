from collections.abc import Iterable
from typing import ClassVar, final

from numpy.typing import ArrayLike

from trickbit._base.arguments import CardsLike, HandArray
from trickbit._game import states as base
from trickbit.tricks._rules import Rules
from trickbit.tricks._state_core import State, View

@final
class States(base.States[State]):
    """Copies of many states, with their histories. Their rules may differ, but not their seats.

    `states[7]` is a `State`, and any other index that NumPy takes on one axis gives a new `States`.
    Assigning to an index copies states in.
    """

    game: ClassVar[str]

    def __new__(cls, states: Iterable[State] = ()) -> States: ...
    @staticmethod
    def deal(
        hands: HandArray, rules: Rules, leader: ArrayLike = 0, history: CardsLike = ()
    ) -> States:
        """A state for each row of `uint64[n, seats]`, with the options of `State`.

        `leader` may be an array, with one item for each row.
        """
    @staticmethod
    def from_view(view: View, hands: HandArray) -> States:
        """`view.with_hands(row)` for each row of hands, such as `batch.sample` gives."""
