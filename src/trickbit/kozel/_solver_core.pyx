"""The exact Kozel solver."""

from libc.stdint cimport INT64_MAX, INT64_MIN, int8_t, int64_t, uint8_t, uint64_t
from libcpp.memory cimport unique_ptr
from libcpp.vector cimport vector

from trickbit._core.arguments cimport flag, integer
from trickbit._core.cards cimport make_cards, make_hand
from trickbit._core.cpp cimport Answers, Line, Path, Stop, Strided, count
from trickbit._core.job cimport Array, Job, address, results
from trickbit._game.states cimport read_marks
from trickbit.kozel._cpp cimport CRules, CState, CView, Objective, team_for
from trickbit.kozel._rules_core cimport Setup, barred_bits, read_objective
from trickbit.kozel._state_core cimport State, View
from trickbit.kozel._states cimport read_positions, read_team

import numpy as np

from trickbit._base import batches, checks
from trickbit._base.errors import TrickbitError
from trickbit._game.playouts import hand_rows
from trickbit._game.solutions import best_first, blank_solutions, no_team_on_turn
from trickbit.kozel._solution import Solution

cdef extern from "trickbit/kozel/solve_many.hpp" namespace "trickbit::kozel" nogil:
    cdef cppclass Solver:
        Solver(Path) except +
        void limit(Stop*)
        uint64_t nodes()
        bint finish(Line[CState]&, Objective, int8_t* values) except +

    int final_value(const CState&, Objective, int team)
    int for_other_team(const CState&, Objective, int value)
    size_t solve_many(
        Path, const CRules&, const Strided&, int, int, Objective, int, int8_t*, int, Stop&
    ) except +
    size_t move_values_many(
        Path, const CView&, const Strided&, Objective, int8_t*, int, Stop&
    ) except +
    void c_solve_states "trickbit::kozel::solve_states" (
        Path, const CState*, size_t, Objective, int, Answers[int8_t], int, Stop&
    ) except +
    void reach_states(
        Path, const CState*, size_t, Objective, int, const int64_t*, uint8_t*, int, Stop&
    ) except +


cdef CState read_position(state, team) except *:
    if not isinstance(state, State):
        raise TypeError(f"state must be a kozel.State, not {checks.brief(state)}")
    cdef CState now = (<State>state).now()
    if team is None and now.is_over():
        raise no_team_on_turn()
    return now


def solve(state, objective, team, all_moves, Job job not None):
    cdef Line[CState] line = Line[CState](read_position(state, team))
    cdef Objective goal = read_objective(objective)
    cdef int side = team_for(line.start, read_team(team))
    cdef bint every_card = flag(all_moves, "all_moves")
    cdef unique_ptr[Solver] solver
    cdef int8_t[9] values
    with nogil:
        solver.reset(new Solver(job.path))
        solver.get().limit(job.stop)
        solver.get().finish(line, goal, &values[0] if every_card else NULL)
    job.finish()

    value = final_value(line.now, goal, side)
    cards = make_cards(line.cards, line.length)
    best = cards[0] if cards else None
    moves = {}
    for i, card in enumerate(make_hand(line.start.legal()) if every_card else ()):
        on_turn = side == line.start.turn % 2
        moves[card] = values[i] if on_turn else for_other_team(line.start, goal, values[i])
    return Solution(value, best, best_first(moves, value, best), cards, solver.get().nodes())


def reaches(state, at_least, objective, team, Job job not None):
    cdef CState now = read_position(state, team)
    cdef int64_t mark = integer(at_least, "at_least", INT64_MIN, INT64_MAX)
    cdef Objective goal = read_objective(objective)
    cdef int side = read_team(team)
    cdef uint8_t reached = False
    with nogil:
        reach_states(job.path, &now, 1, goal, side, &mark, &reached, 1, job.stop[0])
    job.finish()
    return reached != 0


def states_reach(states, at_least, objective, team, Job job not None):
    cdef Objective goal = read_objective(objective)
    cdef int side = read_team(team)
    cdef vector[CState] positions
    shape = read_positions(states, "states", team, positions)
    cdef vector[int64_t] marks
    read_marks(at_least, shape, marks)
    cdef Array out = results(shape, np.dtype(np.bool_))
    with nogil:
        reach_states(
            job.path, positions.data(), positions.size(), goal, side, marks.data(),
            <uint8_t*>out.view.data, job.workers, job.stop[0],
        )
    job.finish()
    return out.array


def solve_states(states, objective, team, all_moves, Job job not None):
    cdef Objective goal = read_objective(objective)
    cdef int side = read_team(team)
    cdef vector[CState] positions
    found = blank_solutions(read_positions(states, "states", team, positions), np.int8, all_moves)
    cdef Answers[int8_t] answers
    answers.values = <int8_t*>address(found.value)
    answers.best = <uint8_t*>address(found.best)
    answers.moves = <int8_t*>address(found.moves)
    with nogil:
        c_solve_states(
            job.path, positions.data(), positions.size(), goal, side, answers, job.workers,
            job.stop[0],
        )
    job.finish()
    return found


def solve_deals(
    Setup setup not None, hands, leader, barred_teams, objective, team, Job job not None
):
    deals = hand_rows(hands, 4)
    cdef int seat = integer(leader, "leader", 0, 3)
    cdef int barred = barred_bits(barred_teams)
    cdef Objective goal = read_objective(objective)
    cdef int side = read_team(team)
    cdef Array given = Array(deals, 8)
    cdef Array out = results(deals.shape[:-1], np.dtype(np.int8))
    cdef size_t done
    with nogil:
        done = solve_many(
            job.path, setup.rules, given.view, seat, barred, goal, side, <int8_t*>out.view.data,
            job.workers, job.stop[0],
        )
    job.finish()
    if done < out.view.size:
        options = {"trump": setup.trump, "rules": setup.source}
        batches.refuse("hands", done, deals.shape[:-1], lambda at: State(deals[at], **options))
    return out.array


def move_values(view, hands, objective, Job job not None):
    if not isinstance(view, View):
        raise TypeError(f"view must be a kozel.View, not {checks.brief(view)}")
    cdef CView seen = (<View>view).seen
    cdef Objective goal = read_objective(objective)
    deals = hand_rows(hands, 4)
    if not seen.legal():
        cause = "the deal is over" if view.is_over else f"seat {view.turn} is on turn"
        raise TrickbitError(f"seat {view.seat} has no card to value: {cause}")
    cdef Array given = Array(deals, 8)
    cdef Array out = results(deals.shape[:-1] + (count(seen.legal()),), np.dtype(np.int8))
    cdef size_t done
    with nogil:
        done = move_values_many(
            job.path, seen, given.view, goal, <int8_t*>out.view.data, job.workers, job.stop[0]
        )
    job.finish()
    if done < given.view.size // 4:
        batches.refuse("hands", done, deals.shape[:-1], lambda at: view.with_hands(deals[at]))
    return out.array
