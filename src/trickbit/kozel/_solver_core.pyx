"""The exact Kozel solver. A call over an array returns the first index that it refuses."""

from libc.stdint cimport int8_t, uint64_t
from libcpp.memory cimport unique_ptr

from trickbit._core.cards cimport make_cards
from trickbit._core.cpp cimport Line, Path, Stop, Strided, count
from trickbit._core.job cimport Array, Job
from trickbit.kozel._cpp cimport CRules, CState, CView
from trickbit.kozel._rules_core cimport Setup, barred_bits
from trickbit.kozel._state_core cimport State, View

cdef extern from "trickbit/kozel/solve_many.hpp" namespace "trickbit::kozel" nogil:
    cdef enum class Objective(int):
        kPoints, kPenalty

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


cdef Objective objective_of(bint by_penalty) noexcept nogil:
    return Objective.kPenalty if by_penalty else Objective.kPoints


def solve(State state not None, bint by_penalty, bint team, bint all_moves, Job job not None):
    """The value, the best line, the values of the legal cards and the number of nodes."""
    cdef Line[CState] line = Line[CState](state.line.now)
    cdef Objective objective = objective_of(by_penalty)
    cdef unique_ptr[Solver] solver
    cdef int8_t[9] values
    cdef int i, moves = count(line.start.legal()) if all_moves else 0
    with nogil:
        solver.reset(new Solver(job.path))
        solver.get().limit(job.stop)
        solver.get().finish(line, objective, &values[0] if all_moves else NULL)
    job.finish()
    if team != line.start.turn % 2:
        for i in range(moves):
            values[i] = for_other_team(line.start, objective, values[i])
    return (
        final_value(line.now, objective, team),
        make_cards(line.cards, line.length),
        [values[i] for i in range(moves)],
        solver.get().nodes(),
    )


def solve_deals(
    Setup setup not None, hands, int leader, barred_teams, bint by_penalty, bint team, values,
    Job job not None,
):
    cdef Array given = Array(hands, 8), out = Array(values, 1, True)
    cdef int barred = barred_bits(barred_teams)
    cdef size_t done
    if given.view.size != 4 * out.view.size or out.view.axes:
        raise ValueError("values must be contiguous, with one item for each deal")
    with nogil:
        done = solve_many(
            job.path, setup.rules, given.view, leader & 3, barred, objective_of(by_penalty), team,
            <int8_t*>out.view.data, job.workers, job.stop[0],
        )
    job.finish()
    return done


def move_values(View view not None, hands, bint by_penalty, values, Job job not None):
    cdef Array given = Array(hands, 8), out = Array(values, 1, True)
    cdef CView seen = view.seen
    cdef size_t done, moves = count(seen.legal())
    if not moves or given.view.size // 4 * moves != out.view.size or out.view.axes:
        raise ValueError("values must be contiguous, with one item for each deal and legal card")
    with nogil:
        done = move_values_many(
            job.path, seen, given.view, objective_of(by_penalty), <int8_t*>out.view.data,
            job.workers, job.stop[0],
        )
    job.finish()
    return done
