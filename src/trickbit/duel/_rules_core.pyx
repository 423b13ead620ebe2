"""Duel's scoring and dealing, singly and over arrays."""

from libc.stdint cimport int64_t, uint64_t

from trickbit.duel cimport _cpp as cpp
from trickbit._core.cards cimport card_index, hand_bits, make_card
from trickbit._core.cpp cimport Path, Stop, Strided
from trickbit._core.job cimport Array, Job, results

from typing import NamedTuple

import numpy as np

from trickbit._base import batches, checks
from trickbit._base.errors import TrickbitError
from trickbit._core.cards import is_number

cdef extern from "trickbit/duel/batch.hpp" namespace "trickbit::duel" nogil:
    size_t c_scores "trickbit::duel::scores" (
        Path, const Strided&, const Strided&, cpp.Score*, int, Stop&
    ) except +
    void deal_many(uint64_t, uint64_t, size_t, uint64_t*, int, Stop&) except +


class Score(NamedTuple):
    """The points and the bonus that each player gains from one trick."""

    leader: int
    responder: int
    leader_bonus: int
    responder_bonus: int


def score(lead, reply):
    """The score of one trick."""
    cdef int led = card_index(lead)
    cdef int replied = card_index(reply)
    if led == replied:
        raise TrickbitError(f"{make_card(led)} is both the lead and the reply")
    cdef cpp.Score trick = cpp.score(led, replied)
    return Score(trick.leader, trick.responder, trick.leader_bonus, trick.responder_bonus)


def payout(loser_points, winner_bonus, unplayed=()):
    """2 × the loser's points + 3 × the winner's bonus − the values of the cards in both hands."""
    if is_number(unplayed) and unplayed != 0:
        raise TypeError("unplayed must be the cards left, not a number, which could be their total")
    cdef int64_t points = checks.integer(loser_points, "loser_points", 0, 10**18)
    cdef int64_t bonus = checks.integer(winner_bonus, "winner_bonus", 0, 10**18)
    return cpp.payout(points, bonus, hand_bits(unplayed)).total()


def scores(leads, replies, Job job not None):
    cdef Array led = Array(leads, 1)
    cdef Array replied = Array(replies, 1)
    if replied.view.size != led.view.size:
        raise ValueError("each lead must have one reply")
    cdef Array out = results(leads.shape + (4,), np.dtype(np.uint8))
    cdef size_t done
    with nogil:
        done = c_scores(
            job.path, led.view, replied.view, <cpp.Score*>out.view.data, job.workers, job.stop[0]
        )
    job.finish()
    if done < led.view.size:
        batches.refuse("tricks", done, leads.shape, lambda at: score(leads[at], replies[at]))
    return out.array


def deal(uint64_t seed, uint64_t start, size_t n, Job job not None):
    cdef Array out = results((n, 2), np.dtype(np.uint64))
    with nogil:
        deal_many(seed, start, n, <uint64_t*>out.view.data, job.workers, job.stop[0])
    job.finish()
    return out.array
