"""Kozel's playouts and perft."""

from libc.stdint cimport int8_t, int64_t, uint64_t
from libcpp.vector cimport vector

from trickbit._core.arguments cimport integer, read_seed
from trickbit._core.cpp cimport Path, Stop, Strided, perft as c_perft
from trickbit._core.job cimport Array, Job, chosen_path, is_plain, new_row, results
from trickbit.kozel._cpp cimport CState, CView, Objective
from trickbit.kozel._rules_core cimport read_objective
from trickbit.kozel._state_core cimport Position, State, View
from trickbit.kozel._states cimport read_positions, read_team

import numpy as np

from trickbit._base import batches
from trickbit._base.errors import TrickbitError
from trickbit._game import playouts as starts

cdef extern from "trickbit/kozel/playouts.hpp" namespace "trickbit::kozel" nogil:
    void playouts(
        Path, const CState*, size_t, size_t, Objective, int, uint64_t, int8_t*, int, Stop&
    ) except +
    void few_playouts(Path, const CState&, Objective, int, uint64_t, size_t, int8_t*)
    size_t playouts_with_hands(
        Path, const CState&, const CView*, const Strided&, size_t, Objective, int, uint64_t,
        int8_t*, int, Stop&,
    ) except +

cdef object INT8 = np.dtype(np.int8)
cdef int64_t MOST_PLAYOUTS = starts.MOST_PLAYOUTS
cdef size_t FEW = 64  # playouts, which take about as long as it does to set up a job


def from_states(states, n, seed, objective, team, workers, time_limit):
    cdef size_t each = integer(n, "n", 0, MOST_PLAYOUTS)
    cdef int side = read_team(team)
    cdef Objective goal = read_objective(objective)
    cdef uint64_t key = read_seed(seed)
    cdef CState start
    cdef void* items
    if type(states) is State and 0 < each <= FEW and is_plain(workers, time_limit):
        start = (<State>states).now()
        if not start.is_over():
            values = new_row(each, INT8, &items)
            few_playouts(chosen_path(), start, goal, side, key, each, <int8_t*>items)
            return values
    cdef Job job = Job.__new__(Job, workers, time_limit)
    if isinstance(states, View):
        raise TypeError("a view hides three hands: pass hands=batch.sample(view, ...) with it")
    cdef vector[CState] positions
    cdef tuple shape = read_positions(states, "state", team, positions)
    cdef Array out = results(shape + (each,), INT8)
    with nogil:
        playouts(
            job.path, positions.data(), positions.size(), each, goal, side, key,
            <int8_t*>out.view.data, job.workers, job.stop[0],
        )
    job.finish()
    return out.array


def from_hands(position, hands, n, seed, objective, team, Job job not None):
    cdef size_t each = integer(n, "n", 0, MOST_PLAYOUTS)
    cdef int side = read_team(team)
    cdef Objective goal = read_objective(objective)
    cdef uint64_t key = read_seed(seed)
    cdef CView* view = NULL
    if isinstance(position, View):
        view = &(<View>position).seen
    elif isinstance(position, State):
        position = State.copy(position)
    if not isinstance(position, (State, View)) or (team is None and position.is_over):
        starts.refuse_state(position, 0, (), View if view else State, "team")
    cdef CState start = (<Position>position).now()
    words = starts.hand_rows(hands, 4)
    shape = words.shape[:-1]
    cdef Array given = Array(words, 8)
    cdef Array out = results(shape + (each,), INT8)
    cdef size_t done
    with nogil:
        done = playouts_with_hands(
            job.path, start, view, given.view, each, goal, side, key, <int8_t*>out.view.data,
            job.workers, job.stop[0],
        )
    if done < given.view.size // 4:  # which stopped the job too, but is not its time limit
        job.finish_early()
        batches.refuse("hands", done, shape, lambda at: check_row(position, words[at]))
    job.finish()
    return out.array


cdef int check_row(position, words) except -1:
    if isinstance(position, View):
        position.with_hands(words)
        return 0
    hand = starts.check_reshared(position.hands, words)[position.turn]
    first = position.first_lead
    if first is not None and not position.history and first not in hand:
        raise TrickbitError(f"seat {position.turn} must lead {first}, but does not hold it")
    return 0


def perft(State state not None, int depth, Job job not None):
    cdef CState start = state.now()
    cdef uint64_t lines
    with nogil:
        lines = c_perft(start, max(depth, 0), job.workers, job.stop[0])
    job.finish()
    return lines
