"""Kozel's rules over arrays, and the exact odds."""

from libc.stdint cimport uint8_t, uint64_t

from trickbit._core.cpp cimport Path, Stop, Strided
from trickbit._core.job cimport Array, Job, held, results
from trickbit.kozel._cpp cimport CRules, Policy
from trickbit.kozel._rules_core cimport Setup, setup_of

import numpy as np

from trickbit import arrays
from trickbit._base import batches
from trickbit._base.errors import TrickbitError
from trickbit.kozel import _rules_core

cdef extern from "trickbit/kozel/batch.hpp" namespace "trickbit::kozel" nogil:
    size_t c_check_hands "trickbit::kozel::check_hands" (
        Path, const CRules&, const Policy&, const Strided&, const Strided&, int, Stop&
    ) except +
    size_t c_trick_winners "trickbit::kozel::trick_winners" (
        Path, const CRules&, const Strided&, uint8_t*, int, Stop&
    ) except +
    void deal_many(
        Path, const CRules&, const Policy&, uint64_t, uint64_t, size_t, uint64_t*, int, Stop&
    ) except +
    bint c_stands_often "trickbit::kozel::stands_often" (const CRules&, const Policy&)

cdef extern from "trickbit/kozel/odds.hpp" namespace "trickbit::kozel" nogil:
    ctypedef unsigned long long Ways  # 128 bits in C++, so it leaves here in two halves
    Ways c_standing_deals "trickbit::kozel::standing_deals" (
        const CRules&, const Policy&, bint, Stop&
    ) except +


cdef object ndarray = np.ndarray
cdef object UINT8 = np.dtype(np.uint8)
cdef object UINT64 = np.dtype(np.uint64)

# Up to this many results wait in a buffer until all the input has passed. Past it, that would cost
# either memory or a second pass.
cdef size_t MOST_STAGED = 2**20


def check_redeal(hands, trump, rules, out, workers, time_limit):
    cdef Setup setup = setup_of(rules, trump)
    cdef Job job = Job.__new__(Job, workers, time_limit)
    cdef bint is_ready = type(hands) is ndarray and hands.dtype is UINT64
    words = hands if is_ready else arrays.from_hands(hands)
    cdef Array given = held(words)
    if out is not None:
        batches.check_out(out, words.shape, np.uint8)
        if np.may_share_memory(out, words) and np.shares_memory(out, words):
            raise TrickbitError("out overlaps the hands")
    cdef bint in_place = out is not None and given.view.size > MOST_STAGED
    cdef Array reasons = Array(out, 1, True) if in_place else results(words.shape, UINT8)
    cdef size_t done
    with nogil:
        done = c_check_hands(
            job.path, setup.rules, setup.policy, given.view, reasons.view, job.workers, job.stop[0]
        )
    job.finish()
    if done < given.view.size:
        refuse("hands", done, words, words.shape, _rules_core.check_redeal, setup)
    if out is None or in_place:
        return reasons.array
    out[...] = reasons.array
    return out


def trick_winners(Setup setup not None, tricks, Job job not None):
    cards = arrays.from_cards(tricks)
    if cards.shape[-1:] != (4,):
        raise TrickbitError(f"tricks must have the shape [..., 4], not {list(cards.shape)}")
    cdef Array given = Array(cards, 1)
    cdef Array out = results(cards.shape[:-1], UINT8)
    cdef size_t done
    with nogil:
        done = c_trick_winners(
            job.path, setup.rules, given.view, <uint8_t*>out.view.data, job.workers, job.stop[0]
        )
    job.finish()
    if done < out.view.size:
        refuse("tricks", done, cards, cards.shape[:-1], _rules_core.trick_winner, setup)
    return out.array


cdef int refuse(str name, size_t index, items, shape, scalar_call, Setup setup) except -1:
    batches.refuse(name, index, shape, lambda at: scalar_call(items[at], setup.trump, setup.source))


def deal(Setup setup not None, uint64_t seed, uint64_t start, size_t n, Job job not None):
    cdef Array out = results((n, 4), UINT64)
    with nogil:
        deal_many(
            job.path, setup.rules, setup.policy, seed, start, n, <uint64_t*>out.view.data,
            job.workers, job.stop[0],
        )
    job.finish()
    return out.array


def stands_often(Setup setup not None):
    return c_stands_often(setup.rules, setup.policy)


def standing_deals(Setup setup not None, int reasons, bint whole_deal, Job job not None):
    cdef Ways ways
    with nogil:
        ways = c_standing_deals(setup.rules, setup.policy.only(reasons), whole_deal, job.stop[0])
    job.finish()
    high = <object><uint64_t>(ways >> 64)
    low = <object><uint64_t>ways
    return high << 64 | low
