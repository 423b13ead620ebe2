"""Kozel's rules over arrays, and the exact odds. A check returns the first index it refuses."""

from libc.stdint cimport uint8_t, uint64_t

from trickbit._core.cpp cimport Path, Stop, Strided
from trickbit._core.job cimport Array, Job
from trickbit.kozel._cpp cimport CRules, Policy
from trickbit.kozel._rules_core cimport Setup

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


def check_hands(Setup setup not None, hands, reasons, Job job not None):
    cdef Array given = Array(hands, 8), out = Array(reasons, 1, True)
    cdef size_t done
    if given.view.size != out.view.size:
        raise ValueError("the arrays differ in size")
    with nogil:
        done = c_check_hands(
            job.path, setup.rules, setup.policy, given.view, out.view, job.workers, job.stop[0]
        )
    job.finish()
    return done


def trick_winners(Setup setup not None, tricks, winners, Job job not None):
    cdef Array given = Array(tricks, 1), out = Array(winners, 1, True)
    cdef size_t done
    if given.view.size != 4 * out.view.size or out.view.axes:
        raise ValueError("winners must be contiguous, with one item for each trick")
    with nogil:
        done = c_trick_winners(
            job.path, setup.rules, given.view, <uint8_t*>out.view.data, job.workers, job.stop[0]
        )
    job.finish()
    return done


def deal(Setup setup not None, uint64_t seed, uint64_t start, hands, Job job not None):
    cdef Array out = Array(hands, 8, True)
    if out.view.axes:
        raise ValueError("hands must be contiguous")
    with nogil:
        deal_many(
            job.path, setup.rules, setup.policy, seed, start, out.view.size // 4,
            <uint64_t*>out.view.data, job.workers, job.stop[0],
        )
    job.finish()


def stands_often(Setup setup not None):
    return c_stands_often(setup.rules, setup.policy)


def standing_deals(Setup setup not None, int reasons, bint whole_deal, Job job not None):
    cdef Ways ways
    with nogil:
        ways = c_standing_deals(setup.rules, setup.policy.only(reasons), whole_deal, job.stop[0])
    job.finish()
    high, low = <object><uint64_t>(ways >> 64), <object><uint64_t>ways
    return high << 64 | low
