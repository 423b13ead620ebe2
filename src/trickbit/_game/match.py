"""What the matches of both games share above their C++ cores."""

import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, NamedTuple, Self, TypeVar

from trickbit import events
from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit._base.suit import Suit
from trickbit._core import match
from trickbit._core.cards import Card, Hand

Deal = TypeVar("Deal")

# Event::Kind in the C++.
DEAL_BEGAN, TRUMP_SET, ANSWERED, REDEALT, FINED, PLAY_BEGAN, PLAYED = range(7)
TRICK_TAKEN, TRICK_SCORED, CAUGHT, DEAL_ENDED, MATCH_WON = range(7, 12)

# Dealt::Fate in the C++.
STANDS, REJECTED, NO_TRUMP = range(3)


class Shuffle(NamedTuple):
    """One set of hands that a match dealt, whether or not it stood. This is the host's secret."""

    number: int
    hands: tuple[Hand, ...]
    first_move: int
    first_event: int
    face_up: tuple[Card, ...] = ()
    trump: int | None = None
    fate: int = STANDS


class Deals(Generic[Deal]):
    """Reads an iterable as needed and remembers it, so that copies of a match deal alike."""

    def __init__(self, source: Iterable[Any], check: Callable[[Any], Deal]) -> None:
        if isinstance(source, str | bytes) or not isinstance(source, Iterable):
            raise TypeError(f"deals must be an iterable of deals, not {checks.brief(source)}")
        self._source: Iterator[Any] = iter(source)
        self._check = check
        self._read: list[Deal] = []
        self._refused = 0
        self._lock = threading.RLock()  # the copies may be played in different threads

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_lock": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())

    def get(self, index: int) -> Deal | None:
        """A deal, or None once they have run out. A bad deal is refused, and then passed over."""
        with self._lock:
            return self._get(index)

    def _get(self, index: int) -> Deal | None:
        while index >= len(self._read):
            try:
                item = next(self._source)
            except StopIteration:
                self._source = iter(())
                return None
            try:
                self._read.append(self._check(item))
            except (TrickbitError, TypeError) as error:
                place = f"deals[{len(self._read) + self._refused}]"
                self._refused += 1
                raise type(error)(f"{place}: {error}") from None
        return self._read[index]


def restore(kind: type[match.Match], arguments: tuple[Any, ...]) -> match.Match:
    """Called by pickles, so its name and place are fixed."""
    restored = kind.__new__(kind)
    restored._begin(*arguments)
    return restored


class MatchBase(match.Match):
    """Copying, pickling and the events that both games have."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, (type(self), self._arguments)

    def _event(
        self, kind: int, seat: int, side: int, cards: tuple[Card, ...], value: int
    ) -> events.Event:
        if kind == PLAYED:
            return events.Played(seat, cards[0])
        if kind == TRICK_TAKEN:
            return events.TrickTaken(seat, cards, side, value)
        if kind == DEAL_BEGAN:
            return events.DealBegan(value)
        if kind == PLAY_BEGAN:
            return events.PlayBegan(seat)
        if kind == DEAL_ENDED:
            return events.DealEnded(self._result(value))
        if kind == TRUMP_SET:
            return events.TrumpSet(Suit(value), seat if seat >= 0 else None, cards)
        if kind == ANSWERED:
            return events.Answered(seat)
        if kind == REDEALT:
            return events.Redealt()
        if kind == FINED:
            return events.Fined(side, value)
        if kind == CAUGHT:
            return events.Caught(seat, cards, side)
        return events.MatchWon(side)

    def _result(self, index: int) -> Any:
        raise NotImplementedError
