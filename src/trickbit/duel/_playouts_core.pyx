"""Duel's playouts and perft."""

from libc.stdint cimport int16_t, int64_t, uint64_t
from libcpp.vector cimport vector

from trickbit._core.arguments cimport integer, read_seed
from trickbit._core.cpp cimport Path, Stop, Strided, perft as c_perft
from trickbit._core.job cimport Array, Job, results
from trickbit.duel._cpp cimport CState
from trickbit.duel._state_core cimport State
from trickbit.duel._states cimport read_positions

import numpy as np

from trickbit._base import batches
from trickbit._game import playouts as starts

cdef extern from "trickbit/duel/playouts.hpp" namespace "trickbit::duel" nogil:
    const int kPlayerOnTurn
    void playouts(Path, const CState*, size_t, size_t, int, uint64_t, int16_t*, int, Stop&) except +
    size_t playouts_with_hands(
        Path, const CState&, const Strided&, size_t, int, uint64_t, int16_t*, int, Stop&
    ) except +

cdef object INT16 = np.dtype(np.int16)
cdef int64_t MOST_PLAYOUTS = starts.MOST_PLAYOUTS


def from_states(states, n, seed, player, Job job not None):
    cdef size_t each = integer(n, "n", 0, MOST_PLAYOUTS)
    cdef int side = kPlayerOnTurn if player is None else integer(player, "player", 0, 1)
    cdef uint64_t key = read_seed(seed)
    cdef vector[CState] positions
    cdef tuple shape = read_positions(states, "state", player is None, positions)
    cdef Array out = results(shape + (each,), INT16)
    with nogil:
        playouts(
            job.path, positions.data(), positions.size(), each, side, key, <int16_t*>out.view.data,
            job.workers, job.stop[0],
        )
    job.finish()
    return out.array


def from_hands(state, hands, n, seed, player, Job job not None):
    cdef size_t each = integer(n, "n", 0, MOST_PLAYOUTS)
    cdef int side = kPlayerOnTurn if player is None else integer(player, "player", 0, 1)
    cdef uint64_t key = read_seed(seed)
    if isinstance(state, State):
        state = State.copy(state)
    if not isinstance(state, State) or (player is None and state.is_over):
        starts.refuse_state(state, 0, (), State, "player")
    cdef CState start = (<State>state).now()
    words = starts.hand_rows(hands, 2)
    shape = words.shape[:-1]
    cdef Array given = Array(words, 8)
    cdef Array out = results(shape + (each,), INT16)
    cdef size_t done
    with nogil:
        done = playouts_with_hands(
            job.path, start, given.view, each, side, key, <int16_t*>out.view.data, job.workers,
            job.stop[0],
        )
    if done < given.view.size // 2:  # which stopped the job too, but is not its time limit
        job.finish_early()
        check = starts.check_reshared
        batches.refuse("hands", done, shape, lambda at: check(state.hands, words[at]))
    job.finish()
    return out.array


def perft(State state not None, int depth, Job job not None):
    cdef CState start = state.now()
    cdef uint64_t lines
    with nogil:
        lines = c_perft(start, max(depth, 0), job.workers, job.stop[0])
    job.finish()
    return lines
