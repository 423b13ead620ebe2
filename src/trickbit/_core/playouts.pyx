"""Playouts and perft of both games.

`values` is a contiguous array with a row for each start. A call returns the number of starts, or
the index of the first that it refuses: an item that is no State, a finished deal with no side
given, or a row of hands that does not fit the position.
"""

from libc.stdint cimport int8_t, int16_t, uint64_t
from libcpp.vector cimport vector

from trickbit.duel cimport _state_core as duel_state
from trickbit.kozel cimport _state_core as kozel_state
from trickbit._core.cpp cimport Path, Stop, Strided
from trickbit.duel._cpp cimport CState as DuelState
from trickbit._core.job cimport Array, Job
from trickbit.kozel._cpp cimport CState as KozelState, CView
from trickbit.kozel._state_core cimport Position, View

cdef extern from "trickbit/kozel/playouts.hpp" namespace "trickbit::kozel" nogil:
    cdef enum class Objective(int):
        kPoints, kPenalty
    void play_kozel "trickbit::kozel::playouts" (
        Path, const KozelState*, size_t, size_t, Objective, int, uint64_t, int8_t*, int, Stop&
    ) except +
    size_t play_kozel_hands "trickbit::kozel::playouts_with_hands" (
        Path, const KozelState&, const CView*, const Strided&, size_t, Objective, int, uint64_t,
        int8_t*, int, Stop&,
    ) except +

cdef extern from "trickbit/duel/playouts.hpp" nogil:
    void play_duel "trickbit::duel::playouts" (
        Path, const DuelState*, size_t, size_t, int, uint64_t, int16_t*, int, Stop&
    ) except +
    size_t play_duel_hands "trickbit::duel::playouts_with_hands" (
        Path, const DuelState&, const Strided&, size_t, int, uint64_t, int16_t*, int, Stop&
    ) except +

cdef extern from "trickbit/search/perft.hpp" nogil:
    uint64_t count_kozel "trickbit::perft" (const KozelState&, int, int, Stop&) except +
    uint64_t count_duel "trickbit::perft" (const DuelState&, int, int, Stop&) except +


cdef Array results(values, int itemsize, size_t starts, size_t each):
    cdef Array out = Array(values, itemsize, True)
    if out.view.axes or out.view.size != <object>starts * each:
        raise ValueError("values must be contiguous, with a row for each start")
    return out


cdef object accepted(size_t done, size_t rows, Job job):
    # A refused row stops the job too, and that is not its time limit.
    if done == rows or job.interruption is not None:
        job.finish()
    return done


def kozel_from_states(
    list states not None, size_t each, bint by_penalty, int team, uint64_t seed, values,
    Job job not None,
):
    cdef Objective objective = Objective.kPenalty if by_penalty else Objective.kPoints
    cdef vector[KozelState] starts
    starts.reserve(len(states))
    for state in states:
        if not isinstance(state, kozel_state.State):
            return starts.size()
        if team < 0 and (<kozel_state.State>state).line.now.is_over():
            return starts.size()
        starts.push_back((<kozel_state.State>state).line.now)
    cdef Array out = results(values, 1, starts.size(), each)
    with nogil:
        play_kozel(
            job.path, starts.data(), starts.size(), each, objective, team, seed,
            <int8_t*>out.view.data, job.workers, job.stop[0],
        )
    job.finish()
    return starts.size()


def kozel_from_hands(
    Position position not None, hands, size_t each, bint by_penalty, int team, uint64_t seed,
    values, Job job not None,
):
    cdef Objective objective = Objective.kPenalty if by_penalty else Objective.kPoints
    cdef Array given = Array(hands, 8)
    cdef size_t done, rows = given.view.size // 4
    cdef Array out = results(values, 1, rows, each)
    cdef KozelState start = position.line.now
    cdef CView seen
    cdef CView* view = NULL
    if isinstance(position, View):
        seen = (<View>position).seen
        view = &seen
    with nogil:
        done = play_kozel_hands(
            job.path, start, view, given.view, each, objective, team, seed, <int8_t*>out.view.data,
            job.workers, job.stop[0],
        )
    return accepted(done, rows, job)


def kozel_perft(kozel_state.State state not None, int depth, Job job not None):
    cdef KozelState start = state.line.now
    cdef uint64_t lines
    with nogil:
        lines = count_kozel(start, max(depth, 0), job.workers, job.stop[0])
    job.finish()
    return lines


def duel_from_states(
    list states not None, size_t each, int player, uint64_t seed, values, Job job not None
):
    cdef vector[DuelState] starts
    starts.reserve(len(states))
    for state in states:
        if not isinstance(state, duel_state.State):
            return starts.size()
        if player < 0 and (<duel_state.State>state).line.now.is_over():
            return starts.size()
        starts.push_back((<duel_state.State>state).line.now)
    cdef Array out = results(values, 2, starts.size(), each)
    with nogil:
        play_duel(
            job.path, starts.data(), starts.size(), each, player, seed, <int16_t*>out.view.data,
            job.workers, job.stop[0],
        )
    job.finish()
    return starts.size()


def duel_from_hands(
    duel_state.State state not None, hands, size_t each, int player, uint64_t seed, values,
    Job job not None,
):
    cdef Array given = Array(hands, 8)
    cdef size_t done, rows = given.view.size // 2
    cdef Array out = results(values, 2, rows, each)
    cdef DuelState start = state.line.now
    with nogil:
        done = play_duel_hands(
            job.path, start, given.view, each, player, seed, <int16_t*>out.view.data, job.workers,
            job.stop[0],
        )
    return accepted(done, rows, job)


def duel_perft(duel_state.State state not None, int depth, Job job not None):
    cdef DuelState start = state.line.now
    cdef uint64_t lines
    with nogil:
        lines = count_duel(start, max(depth, 0), job.workers, job.stop[0])
    job.finish()
    return lines
