"""The re-deal check, trick winners and dealing over arrays."""

from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from trickbit._base import batches, checks
from trickbit._base.arguments import CardArray, HandArray, SuitLike
from trickbit._base.suit import Suit
from trickbit._core.job import Job
from trickbit.kozel import _batch_core
from trickbit.kozel._odds import require_dealable
from trickbit.kozel._rules import Rules
from trickbit.kozel._rules_core import setup_of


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
    return _batch_core.check_redeal(hands, trump, rules, out, workers, time_limit)


def trick_winner(
    tricks: CardArray,
    trump: SuitLike = Suit.CLUBS,
    rules: Rules | None = None,
    *,
    workers: SupportsIndex = 1,
    time_limit: float | None = None,
) -> NDArray[np.uint8]:
    """The index of each trick's best card: `uint8[..., 4]` gives `uint8[...]`."""
    return _batch_core.trick_winners(setup_of(rules, trump), tricks, Job(workers, time_limit))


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
    setup = setup_of(rules, trump)
    job = Job(workers, time_limit)
    count, first = batches.span(n, start)
    require_dealable(setup)
    return _batch_core.deal(setup, checks.seed(seed), first, count, job)
