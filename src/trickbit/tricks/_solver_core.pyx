"""The exact solver of point-trick games."""

from libc.stdint cimport INT64_MAX, INT64_MIN, int16_t, int64_t, uint8_t, uint64_t
from libcpp.memory cimport unique_ptr
from libcpp.vector cimport vector

from trickbit._core.arguments cimport flag, integer
from trickbit._core.cards cimport make_cards, make_hand
from trickbit._core.cpp cimport Answers, Line, Path, Stop
from trickbit._core.job cimport Array, Job, address, results
from trickbit._game.states cimport read_marks
from trickbit.tricks._cpp cimport CState, kLargestHand
from trickbit.tricks._state_core cimport State
from trickbit.tricks._states cimport read_positions, read_team

import numpy as np

from trickbit._base import checks
from trickbit._game.solutions import best_first, blank_solutions, no_team_on_turn
from trickbit.tricks._solution import Solution

cdef extern from "trickbit/tricks/solve_many.hpp" namespace "trickbit::tricks" nogil:
    cdef cppclass Solver:
        Solver(Path) except +
        void limit(Stop*)
        uint64_t nodes()
        bint finish(Line[CState]&, int team, int16_t* values) except +

    void c_solve_states "trickbit::tricks::solve_states" (
        Path, const CState*, size_t, int, Answers[int16_t], int, Stop&
    ) except +
    void reach_states(
        Path, const CState*, size_t, int, const int64_t*, uint8_t*, int, Stop&
    ) except +


cdef CState read_position(state, team) except *:
    if not isinstance(state, State):
        raise TypeError(f"state must be a tricks.State, not {checks.brief(state)}")
    cdef CState now = (<State>state).now()
    if team is None and now.is_over():
        raise no_team_on_turn()
    return now


def solve(state, team, all_moves, Job job not None):
    cdef Line[CState] line = Line[CState](read_position(state, team))
    cdef int side = line.start.team_meant(read_team(team))
    cdef bint every_card = flag(all_moves, "all_moves")
    cdef unique_ptr[Solver] solver
    cdef int16_t[kLargestHand] values
    with nogil:
        solver.reset(new Solver(job.path))
        solver.get().limit(job.stop)
        solver.get().finish(line, side, &values[0] if every_card else NULL)
    job.finish()

    value = line.now.points[side]
    cards = make_cards(line.cards, line.length)
    best = cards[0] if cards else None
    legal = make_hand(line.start.legal()) if every_card else ()
    moves = {card: values[i] for i, card in enumerate(legal)}
    return Solution(value, best, best_first(moves, value, best), cards, solver.get().nodes())


def reaches(state, at_least, team, Job job not None):
    cdef CState now = read_position(state, team)
    cdef int64_t mark = integer(at_least, "at_least", INT64_MIN, INT64_MAX)
    cdef int side = read_team(team)
    cdef uint8_t reached = False
    with nogil:
        reach_states(job.path, &now, 1, side, &mark, &reached, 1, job.stop[0])
    job.finish()
    return reached != 0


def states_reach(states, at_least, team, Job job not None):
    cdef int side = read_team(team)
    cdef vector[CState] positions
    shape = read_positions(states, "states", team, positions)
    cdef vector[int64_t] marks
    read_marks(at_least, shape, marks)
    cdef Array out = results(shape, np.dtype(np.bool_))
    with nogil:
        reach_states(
            job.path, positions.data(), positions.size(), side, marks.data(),
            <uint8_t*>out.view.data, job.workers, job.stop[0],
        )
    job.finish()
    return out.array


def solve_states(states, team, all_moves, Job job not None):
    cdef int side = read_team(team)
    cdef vector[CState] positions
    found = blank_solutions(read_positions(states, "states", team, positions), np.int16, all_moves)
    cdef Answers[int16_t] answers
    answers.values = <int16_t*>address(found.value)
    answers.best = <uint8_t*>address(found.best)
    answers.moves = <int16_t*>address(found.moves)
    with nogil:
        c_solve_states(
            job.path, positions.data(), positions.size(), side, answers, job.workers, job.stop[0]
        )
    job.finish()
    return found
