"""The sampler beside plain rejection in C++, on the views of 100 deals that club players play."""

from functools import cache

import numpy as np
import pytest

from harness import call
from trickbit import Hand, arrays, bots, kozel

VIEWS, SAMPLES = 100, 10_000

pytestmark = pytest.mark.parametrize("played", [0, 8, 16, 24])


@cache
def views(played):
    bot, found = bots.make("kozel", "rules"), []
    for hands in kozel.batch.deal(2 * VIEWS, seed=1):
        state = kozel.State(hands, barred_teams=[1], screened=True)
        while len(state.history) < played and not state.is_over:
            state.play(bot.choose(state.view(state.turn)))
        if not state.is_over:
            found.append(state.view(state.turn))
    return found[:VIEWS]


def facts(view):
    moves = list(zip(view.players, view.history, strict=True))
    spent = [Hand([card for who, card in moves if who == seat]) for seat in range(4)]
    hidden = [size - len(hand) for size, hand in zip(view.hand_sizes, view.known, strict=True)]
    words = [arrays.from_hands(list(hands)) for hands in (view.known, view.candidates, spent)]
    return [*words, np.array(hidden, np.uint64)]


def test_trickbit(benchmark, played):
    benchmark.group = f"{VIEWS} views after {played:2} cards, {SAMPLES} samples each"
    benchmark(lambda: [kozel.batch.sample(view, SAMPLES, seed=1)[-1, 0] for view in views(played)])


def test_plain_rejection(benchmark, played):
    benchmark.group = f"{VIEWS} views after {played:2} cards, {SAMPLES} samples each"
    given, out = [facts(view) for view in views(played)], np.empty((SAMPLES, 4), np.uint64)
    benchmark(lambda: [call("sample.cpp", "reject", *f, SAMPLES, out) for f in given])
    views(played)[-1].with_hands(out[-1])  # raises unless the baseline's sample agrees
