"""Kozel's rules over arrays, and the exact odds."""

from cpython.buffer cimport PyBUF_STRIDED_RO, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from trickbit._core.cpp cimport Path, Stop, Strided
from trickbit._core.job cimport Array, Job, held, is_plain, new_row, results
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
    size_t check_each "trickbit::kozel::scalar::check_hands" (
        CRules, Policy, const uint64_t*, size_t, uint8_t*
    )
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

cdef enum:
    FEW = 16  # hands, which are checked in less time than it takes to set up a job


cdef object check_few(Setup setup, words):
    """The reasons of a short row of whole hands, and None for any other array."""
    cdef uint64_t[FEW] hands
    cdef Py_buffer row
    cdef Py_ssize_t i, n = 0
    PyObject_GetBuffer(words, &row, PyBUF_STRIDED_RO)
    if row.ndim == 1 and row.shape[0] <= FEW and row.itemsize == 8:
        n = row.shape[0]
        for i in range(n):
            memcpy(&hands[i], <char*>row.buf + i * row.strides[0], 8)
    PyBuffer_Release(&row)
    if n == 0:
        return None
    cdef void* items
    reasons = new_row(n, UINT8, &items)
    cdef Py_ssize_t done = check_each(setup.rules, setup.policy, hands, n, <uint8_t*>items)
    return reasons if done == n else None


def check_redeal(hands, trump, rules, out, workers, time_limit):
    cdef Setup setup = setup_of(rules, trump)
    cdef bint is_ready = type(hands) is ndarray and hands.dtype is UINT64
    if is_ready and out is None and is_plain(workers, time_limit):
        if (few := check_few(setup, hands)) is not None:
            return few
    cdef Job job = Job.__new__(Job, workers, time_limit)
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
