from collections.abc import Container, Sequence
from typing import Any, Self, SupportsIndex, final, overload

from typing_extensions import disjoint_base

from trickbit._types import CardLike
from trickbit.events import Event

@final
class Events(Sequence[Event]):
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: SupportsIndex, /) -> Event: ...
    @overload
    def __getitem__(self, index: slice, /) -> tuple[Event, ...]: ...
    def __hash__(self) -> int: ...
    def index(self, event: Any, *bounds: int) -> int: ...  # type: ignore[override]
    def count(self, event: Any) -> int: ...

@disjoint_base
class Match:
    @property
    def events(self) -> Events:
        """All that has happened, from the first deal's beginning."""
    def play(self, action: CardLike, /) -> Events:
        """Act for the seat on turn, and return what happened. An error changes nothing."""
    def copy(self) -> Self:
        """An independent match, which will get the same deals."""
    def _begin(self, rules: Any, start: Any, seed: int, deals: Any, actions: bytes) -> None: ...
    def _last_event(self, kinds: Container[int]) -> Any: ...
    @property
    def _arguments(self) -> tuple[Any, ...]: ...
    @property
    def _moves(self) -> list[tuple[int, int]]: ...
    @property
    def rules(self) -> Any: ...
    @property
    def start(self) -> Any: ...
