"""Piquet's solver, sampler and bots, and what its hands hold, singly and over arrays."""

from libc.stdint cimport int16_t, uint8_t, uint64_t
from libcpp.vector cimport vector

from trickbit._core.cards cimport Hand, make_card, make_hand
from trickbit._core.cpp cimport Path, Stop, Strided, holds
from trickbit._core.job cimport Array, Job
from trickbit.piquet cimport _cpp as cpp
from trickbit.piquet._cpp cimport CView, Play
from trickbit.piquet._state_core cimport Deal, Sight

cdef extern from "trickbit/piquet/scores.hpp" namespace "trickbit::piquet" nogil:
    cppclass HandScores:
        pass

    size_t c_scores "trickbit::piquet::scores" (
        Path, const Strided&, HandScores*, int, Stop&
    ) except +

cdef extern from "trickbit/piquet/odds.hpp" namespace "trickbit::piquet" nogil:
    uint64_t all_hands()
    uint64_t blanche_hands()
    uint64_t hands_with_best(int kind, int length)

cdef extern from "trickbit/piquet/bots/search.hpp" namespace "trickbit::piquet" nogil:
    cppclass Margins "std::array<trickbit::i16, 64>":
        int16_t* data()

    cppclass Means "std::array<double, 64>":
        double* data()

    cppclass Solver:
        Solver() except +
        int margin(const Play&)
        Margins margins(const Play&)
        uint8_t best_card(const Play&, int margin)
        uint64_t nodes()

    cppclass CardValues:
        Means margins
        uint64_t deals

    cppclass SearchBot:
        SearchBot() except +
        uint8_t choose(const CView&, uint64_t deals, uint64_t seed, Stop&) except +
        CardValues weigh(const CView&, uint64_t deals, uint64_t seed, Stop&) except +

    uint8_t textbook_action(const CView&)
    void solve_many(const Play*, size_t, int16_t*, int, Stop&) except +
    void c_sample "trickbit::piquet::sample" (
        const CView&, uint64_t seed, uint64_t start, size_t n, uint64_t*, int, Stop&
    ) except +


cdef Array output(array, size_t itemsize, size_t size):
    cdef Array out = Array(array, itemsize, True)
    if out.view.axes or out.view.size != size:
        raise ValueError(f"the output must be contiguous, with {size} items")
    return out


def holding(int kind, Hand hand not None, int shortest_point):
    cdef cpp.Holding held = cpp.holding(kind, hand.bits & cpp.kDeck, shortest_point)
    return {
        "cards": make_hand(held.cards),
        "best": make_hand(held.best),
        "length": held.strength.length,
        "height": held.strength.height,
        "score": held.score,
    }


def is_blanche(Hand hand not None):
    return cpp.is_blanche(hand.bits)


def scores(hands, result, Job job not None):
    """Returns the index of the first hand that it refuses, or the number of hands."""
    cdef Array held = Array(hands, 8)
    cdef Array out = output(result, 1, 4 * held.view.size)
    cdef size_t done
    with nogil:
        done = c_scores(job.path, held.view, <HandScores*>out.view.data, job.workers, job.stop[0])
    job.finish()
    return done


def count_all():
    return all_hands()


def count_blanche():
    return blanche_hands()


def count_with_best(int kind, int length):
    return hands_with_best(kind, length)


def solve(Deal deal not None, bint all_moves):
    """The fields of a Solution, but for the order of the moves. The exchange is over."""
    cdef Play play = deal.line.now.table
    cdef int seat = play.turn, in_hand = deal.line.now.margin_in_hand(seat), margin, rest
    cdef uint64_t valued = play.legal() if all_moves else 0
    cdef Solver solver
    cdef Margins margins
    cdef vector[uint8_t] line
    with nogil:
        margin = solver.margin(play)
        if all_moves:
            margins = solver.margins(play)
        while not play.is_over():
            rest = margin if play.turn == seat else -margin
            line.push_back(solver.best_card(play, rest))
            play.play(line.back())
    return {
        "value": in_hand + margin,
        "moves": {
            make_card(card): in_hand + margins.data()[card]
            for card in range(64) if holds(valued, card)
        },
        "line": tuple([make_card(card) for card in line]),
        "nodes": solver.nodes(),
    }


def solve_deals(list deals not None, result, Job job not None):
    """The exchange is over in each."""
    cdef Array out = output(result, 2, len(deals))
    cdef int16_t* values = <int16_t*>out.view.data
    cdef vector[Play] plays
    cdef vector[int] in_hand
    cdef Deal deal
    for deal in deals:
        plays.push_back(deal.line.now.table)
        in_hand.push_back(deal.line.now.margin_in_hand(deal.line.now.turn()))
    with nogil:
        solve_many(plays.data(), plays.size(), values, job.workers, job.stop[0])
    job.finish()
    for index in range(plays.size()):
        values[index] += in_hand[index]


def sample(Sight sight not None, uint64_t seed, uint64_t start, result, Job job not None):
    cdef size_t n = len(result)
    cdef Array out = output(result, 8, 2 * n)
    with nogil:
        c_sample(sight.view, seed, start, n, <uint64_t*>out.view.data, job.workers, job.stop[0])
    job.finish()


cdef int require_turn(Sight sight) except -1:
    if sight.view.legal.size() == 0:
        raise ValueError("the seat is not on turn")
    return 0


def textbook(Sight sight not None):
    require_turn(sight)
    return textbook_action(sight.view)


def search(Sight sight not None, uint64_t seed, uint64_t deals, Job job not None):
    cdef SearchBot bot
    cdef uint8_t action
    require_turn(sight)
    with nogil:
        action = bot.choose(sight.view, deals, seed, job.stop[0])
    job.finish_early()
    return action


def weigh(Sight sight not None, uint64_t seed, uint64_t deals, Job job not None):
    """The number of deals tried, and each legal card's expected margin."""
    cdef SearchBot bot
    cdef CardValues values
    require_turn(sight)
    if sight.view.legal.cards == 0:
        raise ValueError("no card is due")
    with nogil:
        values = bot.weigh(sight.view, deals, seed, job.stop[0])
    job.finish_early()
    return values.deals, {
        make_card(card): values.margins.data()[card]
        for card in range(64) if sight.view.legal.contains(card)
    }
