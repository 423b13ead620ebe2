"""The legal actions of a match, in which an action is found however it is written."""

from collections.abc import Callable, Iterable
from typing import Any, Self

from trickbit._base.errors import TrickbitError
from trickbit._core.cards import Card


class Legal(tuple[Any, ...]):
    """A tuple whose `in`, `index` and `count` take an action in any form that `play` does."""

    _parse: Callable[[Any], Any] = Card

    @classmethod
    def of(cls, actions: Iterable[Any], parse: Callable[[Any], Any]) -> Self:
        """Actions that are not all cards, and their game's `parse_action`."""
        legal = cls(actions)
        legal._parse = parse
        return legal

    def _action(self, given: object) -> object:
        try:
            return self._parse(given)
        except (TrickbitError, TypeError):
            return None

    def __contains__(self, action: object) -> bool:
        return tuple.__contains__(self, action if type(action) is Card else self._action(action))

    def index(self, action: Any, *bounds: Any) -> int:
        return super().index(self._action(action), *bounds)

    def count(self, action: Any) -> int:
        return super().count(self._action(action))

    def __hash__(self) -> int:
        # From Python 3.14 a tuple caches its hash, in a field that `each_card` cannot clear.
        return hash(self[:])
