from collections.abc import Sequence
from typing import Any, Self, SupportsIndex, final, overload

from typing_extensions import disjoint_base

from trickbit._base.arguments import CardLike
from trickbit._game.events import Event

@final
class Events(Sequence[Event]):
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: SupportsIndex, /) -> Event: ...
    @overload
    def __getitem__(self, index: slice, /) -> tuple[Event, ...]: ...
    def __hash__(self) -> int: ...
    def index(self, event: Any, *bounds: int) -> int: ...
    def count(self, event: Any) -> int: ...

@disjoint_base
class CompiledMatch:
    @property
    def events(self) -> Events:
        """All that has happened, from the first deal's beginning."""
    def play(self, action: CardLike, /) -> Events:
        """Act for the seat on turn, and return what happened. An error changes nothing."""
    def copy(self) -> Self:
        """An independent match, which will get the same deals."""
    def _begin(self, rules: Any, start: Any, seed: int, deals: Any, actions: bytes) -> None: ...
    @property
    def _action_count(self) -> int: ...
    @property
    def _last_trick(self) -> Any: ...
    @property
    def _arguments(self) -> tuple[Any, ...]: ...
    @property
    def actions(self) -> tuple[tuple[int, Any], ...]:
        """Every action so far, with its seat. It may tell what no view does."""
    @property
    def results(self) -> tuple[Any, ...]:
        """A `DealResult` for each finished deal, one that the win cut short included."""
    @property
    def rules(self) -> Any: ...
    @property
    def start(self) -> Any: ...
