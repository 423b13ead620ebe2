"""Duel's scoring and dealing, singly and over arrays."""

from libc.stdint cimport int64_t, uint64_t

from trickbit.duel cimport _cpp as cpp
from trickbit._core.cards cimport card_index, hand_bits, make_card
from trickbit._core.cpp cimport Path, Stop, Strided
from trickbit._core.job cimport Array, Job

from trickbit._base import checks
from trickbit._base.errors import TrickbitError

cdef extern from "trickbit/duel/batch.hpp" namespace "trickbit::duel" nogil:
    size_t c_scores "trickbit::duel::scores" (
        Path, const Strided&, const Strided&, cpp.Score*, int, Stop&
    ) except +
    void deal_many(uint64_t, uint64_t, size_t, uint64_t*, int, Stop&) except +


def score(lead, reply):
    cdef int led = card_index(lead), replied = card_index(reply)
    if led == replied:
        raise TrickbitError(f"{make_card(led)} is both the lead and the reply")
    cdef cpp.Score trick = cpp.score(led, replied)
    return trick.leader, trick.responder, trick.leader_bonus, trick.responder_bonus


def payout_terms(loser_points, winner_bonus, unplayed):
    """The payout's three terms: for points, for bonus, and (negative) for unplayed cards."""
    cdef int64_t points = checks.integer(loser_points, "loser_points", 0, 10**18)
    cdef int64_t bonus = checks.integer(winner_bonus, "winner_bonus", 0, 10**18)
    cdef cpp.Payout terms = cpp.payout(points, bonus, hand_bits(unplayed))
    return terms.for_points, terms.for_bonus, terms.for_unplayed


def scores(leads, replies, out, Job job not None):
    """Returns the index of the first trick that it refuses, or the number of tricks."""
    cdef Array led = Array(leads, 1), replied = Array(replies, 1), result = Array(out, 1, True)
    cdef size_t n = led.view.size, done
    if replied.view.size != n or result.view.size != 4 * n or result.view.axes:
        raise ValueError("out must be contiguous, with four items for each lead and reply")
    with nogil:
        done = c_scores(
            job.path, led.view, replied.view, <cpp.Score*>result.view.data, job.workers, job.stop[0]
        )
    job.finish()
    return done


def deal(uint64_t seed, uint64_t start, hands, Job job not None):
    cdef Array out = Array(hands, 8, True)
    if out.view.axes:
        raise ValueError("hands must be contiguous")
    with nogil:
        deal_many(
            seed, start, out.view.size // 2, <uint64_t*>out.view.data, job.workers, job.stop[0]
        )
    job.finish()
