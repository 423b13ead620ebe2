"""Equality, repr, pickling and printing for states and views, from their constructor arguments."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from trickbit._base import svg
from trickbit._base.arguments import CardsLike
from trickbit._base.errors import IllegalMove, placed
from trickbit._base.scene import Scene
from trickbit._core.cards import Card, as_cards


def rebuild(kind: type, arguments: dict[str, Any]) -> Any:
    """Called by pickles, so its name and place are fixed."""
    return kind(**arguments)


def text_of(cards: Iterable[Card]) -> str:
    """Cards in order, as the constructors read them."""
    return " ".join(map(str, cards))


def replay(history: CardsLike, play: Callable[[Card], object]) -> None:
    """Plays a history, and names the card at which it goes wrong."""
    for number, card in enumerate(as_cards(history, repeats=True), 1):
        try:
            play(card)
        except IllegalMove as error:
            raise placed(f"card {number} of the history", error) from None


class Value:
    """A pickle holds only what the public constructor takes, so it outlives any C++ layout."""

    __slots__ = ()

    game: ClassVar[str]

    def _arguments(self) -> dict[str, Any]:
        """The keyword arguments that make this object, less those at their defaults."""
        raise NotImplementedError

    def _scene(self) -> Scene:
        """What this object shows of its deal."""
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Value) or type(other) is not type(self):
            return NotImplemented
        return self._arguments() == other._arguments()

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self._arguments().items())
        kind = type(self)
        return f"{kind.__module__.removeprefix('trickbit.')}.{kind.__name__}({arguments})"

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuild, (type(self), self._arguments())

    def __str__(self) -> str:
        return str(self._scene())

    def _repr_svg_(self) -> str:
        return svg.draw(self._scene())
