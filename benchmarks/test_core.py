"""The core's calls on each vector path, beside NumPy and plain C++ that give the same answers."""

import numpy as np
import pytest

from harness import call
from trickbit import Hand, arrays, duel, kozel

BASELINES = "core.cpp"
TRICKS, DEALS = 250_000, 500_000


def draw(cards, size):
    """Rows of `size` different cards."""
    rows = np.tile(arrays.from_cards(list(cards)), (TRICKS, 1))
    return np.random.default_rng(1).permuted(rows, axis=1)[:, :size].copy()


@pytest.fixture(scope="module")
def hands():
    return kozel.batch.deal(2_500_000, seed=1, rules=kozel.Rules(redeal=None)).ravel()


@pytest.fixture(scope="module")
def tricks():
    return draw(kozel.Rules().deck, 4)


@pytest.fixture(scope="module")
def duel_tricks():
    return draw(Hand.from_bits(duel.batch.deal(1).sum()), 2).T.copy()


@pytest.mark.benchmark(group="re-deal check, 10 M hands")
class TestRedeal:
    def test_trickbit(self, benchmark, hands, path):
        benchmark(kozel.batch.check_redeal, hands, out=np.empty(len(hands), np.uint8))

    def test_numpy_sum(self, benchmark, hands):
        benchmark(hands.sum)

    @pytest.mark.skipif(not hasattr(np, "bitwise_count"), reason="needs NumPy 2")
    def test_numpy_formula(self, benchmark, hands):
        def held(ranks, suits="CSHD"):
            cards = Hand([rank + suit for rank in ranks for suit in suits])
            return np.bitwise_count(hands & np.uint64(cards.bits))

        def formula():
            queens = held("Q")
            points = 11 * held("A") + 10 * held("T") + 4 * held("K") + 3 * queens + 2 * held("J")
            long = held("ATK98", "C") > 4
            for suit in "SHD":
                long |= held("ATK987", suit) > 4
            return (points < 13).view("u1") + 2 * (queens == 4).view("u1") + 4 * long.view("u1")

        assert np.array_equal(benchmark(formula), kozel.batch.check_redeal(hands))


@pytest.mark.benchmark(group="trick winners, 250,000")
class TestTricks:
    def test_trickbit(self, benchmark, tricks, path):
        benchmark(kozel.batch.trick_winner, tricks)

    def test_plain_cpp(self, benchmark, tricks):
        winners = np.empty(TRICKS, np.uint8)
        benchmark(call, BASELINES, "look_up_winners", tricks, winners, TRICKS)
        assert np.array_equal(winners, kozel.batch.trick_winner(tricks))


@pytest.mark.benchmark(group="Duel scores, 250,000")
class TestScores:
    def test_trickbit(self, benchmark, duel_tricks, path):
        benchmark(duel.batch.score, *duel_tricks)

    def test_plain_cpp(self, benchmark, duel_tricks):
        scores = np.empty((TRICKS, 4), np.uint8)
        benchmark(call, BASELINES, "look_up_scores", *duel_tricks, scores, TRICKS)
        assert np.array_equal(scores, duel.batch.score(*duel_tricks))


@pytest.mark.benchmark(group="dealing, 500,000")
class TestDealing:
    def test_trickbit(self, benchmark, path):
        benchmark(kozel.batch.deal, DEALS, seed=1)

    def test_two_workers(self, benchmark):
        benchmark(kozel.batch.deal, DEALS, seed=1, workers=2)

    def test_plain_cpp(self, benchmark):
        dealt = np.empty((DEALS, 4), np.uint64)
        benchmark(call, BASELINES, "shuffle_deals", dealt, DEALS)
        assert not kozel.batch.check_redeal(dealt).any()


@pytest.mark.benchmark(group="32 steps from Python")
class TestStep:
    def test_legal_and_play(self, benchmark):
        start = kozel.State(kozel.batch.deal(1, seed=1)[0], rules=kozel.Rules(catch_penalty=0))
        end = start.copy()
        while not end.is_over:
            end.play(min(end.legal()))

        def play(cards):
            state = start.copy()
            for card in cards:
                state.legal()
                state.play(card)

        benchmark(play, end.history)

    def test_six_empty_calls(self, benchmark):
        def nothing():
            pass

        def calls():
            for _ in range(32):
                nothing(), nothing(), nothing(), nothing(), nothing(), nothing()

        benchmark(calls)
