"""The re-deal check, trick winners and dealing over arrays."""

from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from trickbit import arrays
from trickbit._base import batches, checks
from trickbit._base.arguments import CardArray, HandArray, SuitLike
from trickbit._base.errors import TrickbitError
from trickbit._base.suit import Suit
from trickbit._core.job import Job
from trickbit.kozel import _batch_core
from trickbit.kozel._odds import require_dealable
from trickbit.kozel._rules import Rules, setup_of

# Up to this many results wait in a buffer until all the input has passed. Past it, that would cost
# either memory or a second pass.
_STAGED = 2**20


def check_redeal(
    hands: HandArray,
    trump: SuitLike = Suit.CLUBS,
    rules: Rules | None = None,
    out: NDArray[np.uint8] | None = None,
    *,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> NDArray[np.uint8]:
    """The `Reason` flags of each whole hand, in an array of the same shape.

    An error leaves `out` as it was, unless it has more than 1,048,576 items. Then hands are checked
    and results written in one pass, and its contents after an error mean nothing.
    """
    setup, job, words = setup_of(rules, trump), Job(workers, time_limit), arrays.from_hands(hands)
    if out is not None:
        _check_out(out, words)
    reasons = out if out is not None and out.size > _STAGED else None
    if reasons is None:
        reasons = batches.allocate(words.shape, np.uint8)
    if (done := _batch_core.check_hands(setup, words, reasons, job)) < words.size:
        batches.refuse("hands", done, words.shape, lambda at: setup.hand_reasons(words[at]))
    if out is None or out is reasons:
        return reasons
    out[...] = reasons
    return out


def _check_out(out: object, words: NDArray[np.uint64]) -> None:
    if not isinstance(out, np.ndarray) or out.dtype != np.uint8:
        raise TypeError(f"out must be a uint8 array, not {getattr(out, 'dtype', type(out))}")
    if out.shape != words.shape:
        raise TrickbitError(f"out must have the shape {words.shape}, not {out.shape}")
    if not out.flags.writeable:
        raise TrickbitError("out is read-only")
    if np.may_share_memory(out, words) and np.shares_memory(out, words):
        raise TrickbitError("out overlaps the hands")


def trick_winner(
    tricks: CardArray,
    trump: SuitLike = Suit.CLUBS,
    rules: Rules | None = None,
    *,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> NDArray[np.uint8]:
    """The index of each trick's best card: `uint8[..., 4]` gives `uint8[...]`."""
    setup, job, cards = setup_of(rules, trump), Job(workers, time_limit), arrays.from_cards(tricks)
    if cards.shape[-1:] != (4,):
        raise TrickbitError(f"tricks must have the shape [..., 4], not {list(cards.shape)}")
    winners = batches.allocate(cards.shape[:-1], np.uint8)
    if (done := _batch_core.trick_winners(setup, cards, winners, job)) < winners.size:
        batches.refuse("tricks", done, winners.shape, lambda at: setup.trick_winner(cards[at]))
    return winners


def deal(
    n: SupportsIndex,
    seed: SupportsIndex | None = None,
    start: SupportsIndex = 0,
    trump: SuitLike = Suit.CLUBS,
    rules: Rules | None = None,
    *,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> NDArray[np.uint64]:
    """Deals `start` to `start + n - 1` of a seed as `uint64[n, 4]`, uniform over those that stand.

    A deal depends on the seed and its index alone. With no seed, the operating system gives one.
    A policy under which fewer than one deal in a million stands is refused.
    """
    setup, job = setup_of(rules, trump), Job(workers, time_limit)
    (count, first), key = batches.span(n, start), checks.seed(seed)
    require_dealable(setup)
    hands = batches.allocate((count, 4), np.uint64)
    _batch_core.deal(setup, key, first, hands, job)
    return hands
