"""Ctrl-C ends a call that would run for hours."""

import _thread
import threading

import numpy as np
import pytest

from trickbit import TimeLimitError, kozel

STRICT = kozel.Rules(redeal=kozel.Redeal(min_points=30))


@pytest.mark.parametrize("workers", [1, 2])
def test_dealing_stops_and_the_next_call_works(workers):
    wanted = kozel.batch.deal(1, seed=1, rules=STRICT)
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        kozel.batch.deal(10_000_000, seed=1, rules=STRICT, workers=workers)
    assert np.array_equal(kozel.batch.deal(1, seed=1, rules=STRICT), wanted)


def test_the_odds_take_a_time_limit():
    with pytest.raises(TimeLimitError):
        kozel.redeal_odds(time_limit=1e-9)
