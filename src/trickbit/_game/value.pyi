from collections.abc import Callable, Iterable
from typing import Any, Self

from trickbit._base.arguments import CardsLike
from trickbit._base.scene import Scene
from trickbit._core.cards import Card

def rebuild(kind: type, arguments: dict[str, Any]) -> Any: ...
def text_of(cards: Iterable[Card]) -> str:
    """Cards in order, as the constructors read them."""

def replay(history: CardsLike, play: Callable[[Card], object]) -> None:
    """Plays a history, and names the card at which it goes wrong."""

class Value:
    """A pickle holds only what the public constructor takes, so it outlives any C++ layout."""

    def _arguments(self) -> dict[str, Any]:
        """The keyword arguments that make this object, less those at their defaults."""
    def _scene(self) -> Scene:
        """What this object shows of its deal."""
    def __eq__(self, other: object, /) -> bool: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object) -> Self: ...
    def _repr_svg_(self) -> str: ...
