"""The protocol that every bot meets, and the built-in bots by name."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, Protocol, SupportsIndex, runtime_checkable

from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit.bots import _budget

_GAMES = ("kozel", "duel")


@runtime_checkable
class Bot(Protocol):
    """Anything that chooses an action, given only what its seat may know."""

    def choose(self, view: Any, /) -> Any:
        """One of `view.legal()`: a Card, or from a Kozel match's view perhaps a Choice."""


def _factories(game: str) -> Mapping[str, Callable[[int, float | None, int | None], Bot]]:
    if not isinstance(game, str):
        raise TypeError(f"game must be a name, not {checks.brief(game)}")
    if game not in _GAMES:
        raise TrickbitError(f"game must be {' or '.join(_GAMES)}, not {checks.brief(game)}")
    return dict(import_module(f"trickbit.bots._{game}").BOTS)


def names(game: str) -> tuple[str, ...]:
    """The built-in bots of "kozel" or "duel"."""
    return tuple(_factories(game))


def make(
    game: str,
    name: str = "search",
    *,
    seed: SupportsIndex | None = None,
    think_ms: float | None = None,
    count: SupportsIndex | None = None,
) -> Bot:
    """A built-in bot. It can be pickled, and takes the view of a deal or of a match.

    Args:
        game: "kozel" or "duel".
        name: One of `names(game)`.
        seed: For the bot's own random choices. With none, the operating system gives one.
        think_ms: The time for a move; 20 if there is no `count` either.
        count: The work for a move. With a seed and no `think_ms`, play is the same on any machine.
    """
    factories = _factories(game)
    if not isinstance(name, str):
        raise TypeError(f"name must be a bot's name, not {checks.brief(name)}")
    if name not in factories:
        known = ", ".join(factories)
        raise TrickbitError(f"{game} has no bot {checks.brief(name)}; its bots are {known}")
    return factories[name](checks.seed(seed), *_budget.checked(think_ms, count, 20.0))
