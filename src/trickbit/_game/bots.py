"""What a bot is, how long it may think, and the random bot that every game has."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, ClassVar, NamedTuple, Protocol, TypeAlias, runtime_checkable

from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit._base.message import phrase
from trickbit._base.once import made_once
from trickbit._core.draws import chosen
from trickbit._core.job import Job

LONGEST_MS = 86_400_000  # a day
LARGEST_COUNT = 10**12


@runtime_checkable
class Bot(Protocol):
    """Anything that chooses an action, given only what its seat may know."""

    def choose(self, view: Any, /) -> Any:
        """One of `view.legal()`: a Card, or from a match's view perhaps one of a game's choices."""


BotFactory: TypeAlias = Callable[[int, float | None, int | None], Bot]
"""Makes a bot from its seed and its budget."""


class Budget(NamedTuple):
    """A time and a count of work for one move, of which at least one is set."""

    think_ms: float | None
    work: int | None

    @classmethod
    def checked(cls, think_ms: object, count: object, usual_ms: float) -> "Budget":
        """The budget that a caller's `think_ms=` and `count=` ask for."""
        if think_ms is None and count is None:
            return cls(usual_ms, None)
        time = None if think_ms is None else checks.positive(think_ms, "think_ms")
        if time is not None and time > LONGEST_MS:
            raise TrickbitError(f"think_ms must be at most {LONGEST_MS}, not {time:g}")
        work = None if count is None else checks.integer(count, "count", 1, LARGEST_COUNT)
        return cls(time, work)

    def times(self, factor: int) -> "Budget":
        """A larger budget, within the limits."""
        time = self.think_ms and min(factor * self.think_ms, LONGEST_MS)
        return Budget(time, self.work and min(factor * self.work, LARGEST_COUNT))

    def started(self) -> tuple[int, Job]:
        """The count and the job that a C++ search takes. The clock starts now."""
        seconds = self.think_ms and max(self.think_ms / 1000, 1e-9)
        return self.work or LARGEST_COUNT, Job(1, seconds)


def legal_on_turn(view: Any, game: str | None = None) -> Any:
    """The legal actions of a view of `game`, or of any game. There must be some."""
    if not hasattr(view, "seat") or game not in (None, getattr(view, "game", None)):
        kind = f"{type(view).__module__}.{type(view).__name__}".removeprefix("builtins.")
        wanted = f"a {game.title()} view" if game else "a view"
        raise TypeError(f"expected {wanted}, such as state.view(seat), not a {kind}")
    if legal := view.legal():
        return legal
    why = (
        phrase("the play is over")
        if view.is_over
        else phrase("it is seat {turn}'s turn", turn=view.turn)
    )
    raise TrickbitError(phrase("seat {seat} has nothing to choose: {why}", seat=view.seat, why=why))


@made_once
@dataclass(frozen=True)
class SeededBot:
    """A bot without a memory: its choice follows from the seed, the view and the budget."""

    game: ClassVar[str | None] = None

    seed: int
    think_ms: float | None = None
    count: int | None = None

    def choose(self, view: Any, /) -> Any:
        """One of `view.legal()`."""
        legal = legal_on_turn(view, self.game)
        return next(iter(legal)) if len(legal) == 1 else self._among(legal, view)

    def _among(self, legal: Any, view: Any) -> Any:
        raise NotImplementedError


class RandomBot(SeededBot):
    """Takes any legal action with equal chance."""

    def _among(self, legal: Any, view: Any) -> Any:
        return chosen(legal, self.seed, self._draw(view))

    def _draw(self, view: Any) -> int:
        """The index of this position's random draw."""
        words = (*self._moment(view), view.seat, view.hand.bits, *map(int, view.history))
        return int.from_bytes(blake2b(repr(words).encode(), digest_size=8).digest())

    def _moment(self, view: Any) -> tuple[int, ...]:
        """What tells apart the times at which a seat meets the same cards."""
        return getattr(view, "number", 0), len(view.legal())
