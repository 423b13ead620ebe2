"""Deals, samples and playouts of point-trick games."""

from libc.stdint cimport int16_t, uint64_t
from libcpp.vector cimport vector

from trickbit._core.arguments cimport integer, read_seed
from trickbit._core.cpp cimport Path, Stop
from trickbit._core.job cimport Array, Job, results
from trickbit.tricks._cpp cimport CRules, CState, CView
from trickbit.tricks._rules cimport Rules, read_rules
from trickbit.tricks._state_core cimport View, read_view
from trickbit.tricks._states cimport read_positions, read_team

import numpy as np

from trickbit._base import batches
from trickbit._game import playouts as starts

cdef extern from "trickbit/tricks/sample.hpp" nogil:
    void c_deal "trickbit::tricks::deal" (
        const CRules&, int size, uint64_t seed, uint64_t start, size_t n, uint64_t*, int, Stop&
    ) except +
    void c_sample "trickbit::tricks::sample" (
        const CView&, uint64_t seed, uint64_t start, size_t n, uint64_t*, int, Stop&
    ) except +

cdef extern from "trickbit/tricks/playouts.hpp" nogil:
    void c_playouts "trickbit::tricks::playouts" (
        Path, const CState*, size_t states, size_t each, int team, uint64_t, int16_t*, int, Stop&
    ) except +


def deal(n, rules, seed, start, hand_size, Job job not None):
    cdef Rules game = read_rules(rules)
    cdef size_t count
    cdef uint64_t first, key = read_seed(seed)
    count, first = batches.span(n, start)
    cdef int size = game.hand_size
    if hand_size is not None:
        size = integer(hand_size, "hand_size", 1, game.largest_hand)
    cdef Array out = results((count, game.seats), np.dtype(np.uint64))
    with nogil:
        c_deal(
            game.game, size, key, first, count, <uint64_t*>out.view.data, job.workers, job.stop[0]
        )
    job.finish()
    return out.array


def sample(view, n, seed, start, Job job not None):
    cdef View known = read_view(view)
    cdef size_t count
    cdef uint64_t first, key = read_seed(seed)
    count, first = batches.span(n, start)
    cdef Array out = results((count, known.own_rules().seats), np.dtype(np.uint64))
    with nogil:
        c_sample(known.seen, key, first, count, <uint64_t*>out.view.data, job.workers, job.stop[0])
    job.finish()
    return out.array


def playouts(states, n, seed, team, Job job not None):
    cdef size_t each = integer(n, "n", 0, starts.MOST_PLAYOUTS)
    cdef int side = read_team(team)
    cdef uint64_t key = read_seed(seed)
    if isinstance(states, View):
        raise TypeError("a view hides cards: pass States.from_view(view, batch.sample(view, ...))")
    cdef vector[CState] positions
    cdef tuple shape = read_positions(states, "state", team, positions)
    cdef Array out = results(shape + (each,), np.dtype(np.int16))
    with nogil:
        c_playouts(
            job.path, positions.data(), positions.size(), each, side, key,
            <int16_t*>out.view.data, job.workers, job.stop[0],
        )
    job.finish()
    return out.array
