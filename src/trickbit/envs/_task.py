"""A game and its options, as every environment takes them."""

from collections.abc import Mapping
from typing import Any

from trickbit import _games
from trickbit._base import checks
from trickbit._base.errors import TrickbitError


class Task:
    """The episodes that a game's options ask for. It pickles as the name and the options."""

    def __init__(self, game: str, options: Mapping[str, Any]) -> None:
        self.game = _games.named(game)
        self.encoding = self.game.needed(self.game.encoding, "observations")
        kind = self.game.needed(self.game.episodes, "environments")
        for name in options:
            if name not in kind.options:
                known = ", ".join(kind.options) or "none of its own"
                raise TypeError(f"{self.game.name} has no option {name!r}; it takes {known}")
        self.options = dict(options)
        self.episodes = kind(**options)
        self.seats = kind.seats

    def __reduce__(self) -> tuple[Any, ...]:
        return Task, (self.game.name, self.options)

    def budget(self, count: object) -> int:
        """The work that a searching bot may spend on an action."""
        return self.episodes.count if count is None else checks.integer(count, "count", 1, 2**56)

    def adopt(self, state: Any) -> Any:
        """A copy of the caller's state, for an episode to start from."""
        if not isinstance(state, self.episodes.kind):
            raise TypeError(f"expected a {self.game.name}.State, not {type(state).__name__}")
        if state.is_over:
            raise TrickbitError("an episode cannot start from a deal that is over")
        return self.episodes.adopt(state)
