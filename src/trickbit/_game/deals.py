"""The cards that a match is dealt: a check of one deal, a source of many, and a log of each."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any, TypeVar

from trickbit._base import checks
from trickbit._base.errors import TrickbitError, located, placed
from trickbit._base.message import counted, meant, phrase
from trickbit._core.cards import Card, Hand, as_cards, as_hand
from trickbit._game.rules import RulesBase

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Shuffle:
    """The cards of one deal as dealt, and where it begins in the match's actions and events.

    This is the host's secret.
    """

    number: int
    hands: tuple[Hand, ...]
    talon: tuple[Card, ...] = ()
    first_move: int
    first_event: int


def in_packets(rules: RulesBase, deck: Sequence[T]) -> list[Sequence[T]]:
    """A shuffled deck, cut into the hands and the talon."""
    return [deck[start:end] for start, end in pairwise(accumulate(rules.packets, initial=0))]


def has_order(cards: object) -> bool:
    """Whether these cards were written one after another, unlike a `Hand` or its bits."""
    return isinstance(cards, Sequence) or bool(getattr(cards, "ndim", 0))


def whole_deal(rules: RulesBase, deal: Any) -> tuple[Any, ...]:
    """Each seat's `Hand`, and then any talon as a tuple from the top. Pickles name this."""
    if isinstance(deal, Hand):
        raise TypeError(f"hands must be {rules.seats} hands, not one")
    deck, sizes = rules.deck, rules.packets
    packets: list[Any] = []
    for number, given in enumerate(checks.exactly(deal, len(sizes), "hands")):
        is_hand = number < rules.seats
        with located(phrase("seat {seat}", seat=number) if is_hand else phrase("the talon")):
            packet = as_hand(given) if is_hand else as_cards(given)
            cards = Hand(packet)
            if strangers := cards - deck:
                raise TrickbitError._of(
                    "not_in_deck",
                    "{strangers} is not in this deck of {size} cards",
                    strangers=strangers,
                    size=len(deck),
                )
            if len(cards) != sizes[number]:
                whole = phrase("a whole hand") if is_hand else phrase(meant("the talon", "it"))
                raise TrickbitError._of(
                    "packet_size",
                    counted("size", "{whole} has {size} cards, not {found}"),
                    whole=whole,
                    size=sizes[number],
                    found=len(cards),
                )
        for seat, earlier in enumerate(packets):
            if shared := cards & earlier:
                both = (
                    phrase("seats {first} and {second}", first=seat, second=number)
                    if is_hand
                    else phrase("seat {seat} and the talon", seat=seat)
                )
                raise TrickbitError._of(
                    "held_twice", "{both} both hold {shared}", both=both, shared=shared
                )
        packets.append(packet)
    return tuple(packets)


class Deals:
    """Reads an iterable as needed and remembers it, so that copies of a match deal alike."""

    def __init__(self, source: Iterable[Any], check: Callable[[Any], Any]) -> None:
        if isinstance(source, str | bytes) or not isinstance(source, Iterable):
            raise TypeError(f"deals must be an iterable of deals, not {checks.brief(source)}")
        self._source: Iterator[Any] = iter(source)
        self._check = check
        self._read: list[Any] = []
        self._refused = 0
        self._lock = threading.RLock()  # the copies may be played in different threads

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_lock": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())

    def get(self, index: int) -> Any:
        """A deal, or None once they have run out. A bad deal is refused, and then passed over."""
        with self._lock:
            return self._get(index)

    def _get(self, index: int) -> Any:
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
                raise placed(place, error) from None
        return self._read[index]
