from collections.abc import Iterable, Iterator, Sequence
from types import EllipsisType
from typing import Any, Generic, NamedTuple, Self, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from trickbit._base.arguments import CardLike

_State = TypeVar("_State")
_States = TypeVar("_States")
_Many: TypeAlias = slice | EllipsisType | Sequence[int] | NDArray[np.integer[Any] | np.bool_]

class Expansion(NamedTuple, Generic[_States]):
    children: _States
    parents: NDArray[np.int64]
    cards: NDArray[np.uint8]

@disjoint_base
class States(Generic[_State]):
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[_State]: ...
    @overload
    def __getitem__(self, index: int | np.integer[Any], /) -> _State: ...
    @overload
    def __getitem__(self, index: _Many, /) -> Self: ...
    def __setitem__(
        self, index: int | np.integer[Any] | _Many, others: _State | Iterable[_State], /
    ) -> None: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object) -> Self: ...
    def copy(self) -> Self:
        """Independent states with the same histories."""
    @property
    def nbytes(self) -> int:
        """The memory that the states hold."""
    @property
    def turn(self) -> NDArray[np.int64]:
        """The seat to play in each state."""
    @property
    def is_over(self) -> NDArray[np.bool_]:
        """Whether each deal has ended."""
    @property
    def hands(self) -> NDArray[np.uint64]:
        """The cards that each seat still holds, as `uint64[n, seats]`."""
    @property
    def points(self) -> NDArray[np.int16]:
        """The points that each side has taken, as `int16[n, 2]`."""
    def keys(self) -> NDArray[np.void]:
        """Each state's `key`, as one item of raw bytes, which `np.unique` can compare."""
    def legal(self) -> NDArray[np.uint64]:
        """The cards that the seat on turn may play in each state, as `uint64[n]`."""
    def returns(self) -> NDArray[np.int16]:
        """What each finished deal is worth, as `int16[n, seats]`. A deal in play gives zeros."""
    def play(self, cards: NDArray[np.integer[Any]] | Sequence[CardLike] | str, /) -> None:
        """Play a card in each state, or none for a 0. An error leaves all as they were."""
    def expand(self) -> Expansion[Self]:
        """The state after each legal card, with the index of its parent and the card.

        The children come in the order of their parents, and then of their cards.
        """
