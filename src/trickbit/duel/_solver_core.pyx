"""Duel's solver and bots."""

cimport cython
from libc.stdint cimport int16_t, uint8_t, uint64_t
from libcpp cimport bool
from libcpp.optional cimport optional
from libcpp.vector cimport vector

from trickbit._core.cards cimport make_card, make_cards
from trickbit._core.cpp cimport Answers, Path, Stop, count as count_cards, lowest
from trickbit._core.job cimport Job, address
from trickbit.duel._cpp cimport CState
from trickbit.duel._state_core cimport Position
from trickbit.duel._states cimport read_positions

import numpy as np

from trickbit._base import batches, checks
from trickbit._base.errors import TrickbitError, located
from trickbit._game.solutions import blank_solutions
from trickbit.duel._memory import require_memory
from trickbit.duel._solution import Solution

cdef extern from "trickbit/duel/bots.hpp" namespace "trickbit::duel" nogil:
    const int kPoint
    const int kMostPoints

    cpdef enum class Keep "trickbit::duel::Tablebase::Keep":
        kFirstTricks, kEveryOther, kAll

    cdef cppclass MoveValues:
        uint64_t cards
        int of[64]

    cdef cppclass CSolution "trickbit::duel::Solution":
        int value, length
        MoveValues moves
        uint8_t* line

    cdef cppclass Tablebase:
        @staticmethod
        uint64_t memory(const CState&, Keep)

        @staticmethod
        optional[Tablebase] build(Path, const CState&, Keep, Stop&) except +
        uint64_t size()
        bint covers(const CState&)

    optional[CSolution] solve(Path, const Tablebase&, CState, Stop&) except +

    cdef cppclass Needs:
        int of[2]

    cdef cppclass Race:
        Race(const CState&, Needs)
        uint64_t memory()
        optional[MoveValues] winners(Path, Stop&) except +

    cdef cppclass Budget:
        double seconds
        uint64_t count

    cdef cppclass Estimate "trickbit::duel::SearchBot::Estimate":
        MoveValues moves
        bint exact

    cdef cppclass SearchBot:
        SearchBot(Path, bool tables) except +
        uint8_t choose(const CState&, Needs, Budget, Stop&) except +
        Estimate estimate(const CState&, Needs, Budget, Stop&) except +

    uint8_t c_greedy_card "trickbit::duel::greedy_card"(const CState&)

cdef extern from "trickbit/duel/solve_many.hpp" namespace "trickbit::duel" nogil:
    uint64_t solve_memory(const CState&)
    void c_solve_states "trickbit::duel::solve_states" (
        Path, const CState*, size_t, const Tablebase*, Answers[int16_t], int, Stop&
    ) except +


cdef dict by_card(const MoveValues& values):
    cdef uint64_t rest = values.cards
    found = {}
    while rest:
        found[make_card(lowest(rest))] = values.of[lowest(rest)]
        rest &= rest - 1
    return found


cdef CState in_play(Position position) except *:
    cdef CState now = position.now()
    if now.is_over():
        raise TrickbitError("the deal is over, so there is no card to play")
    return now


cdef Needs read_needs(first, second) except *:
    cdef Needs needs
    if first < 1 or second < 1:
        raise TrickbitError("the race is over: both players must still need points")
    needs.of[0] = min(first, kMostPoints + 1)
    needs.of[1] = min(second, kMostPoints + 1)
    return needs


def table_memory(Position position not None, Keep keep):
    """The most bytes in use while the table is built."""
    return Tablebase.memory(position.now(), keep)


@cython.final
cdef class Table:
    """Only read once it is built, so threads may share it."""

    cdef optional[Tablebase] table

    def __cinit__(self, Position position not None, Keep keep, Job job not None):
        cdef CState state = position.now()
        with nogil:
            self.table = Tablebase.build(job.path, state, keep, job.stop[0])
        job.finish()

    @property
    def size(self):
        return self.table.value().size()

    def covers(self, Position position not None):
        return self.table.value().covers(position.now())

    def solve(self, Position position not None, bint all_moves, Job job not None):
        cdef CState state = position.now()
        cdef optional[CSolution] found
        cdef Tablebase* table = &self.table.value()
        if not table.covers(state):
            raise TrickbitError(
                f"this position cannot follow the one that was solved: {position!r}"
            )
        with nogil:
            found = solve(job.path, table[0], state, job.stop[0])
        job.finish()
        cdef CSolution* solution = &found.value()
        line = make_cards(solution.line, solution.length)
        best = line[0] if line else None
        moves = by_card(solution.moves) if all_moves else {}
        ranked = sorted(moves.items(), key=lambda move: (-move[1], move[0] != best))
        return Solution(solution.value, best, dict(ranked), line)


def solve_states(states, Table table, all_moves, memory_limit, Job job not None):
    limit = checks.integer(memory_limit, "memory_limit", 1)
    cdef vector[CState] positions
    shape = read_positions(states, "states", False, positions)
    cdef uint64_t needed, most = 1
    cdef size_t i
    cdef const Tablebase* solved = NULL
    if table is not None:
        solved = &table.table.value()
    for i in range(positions.size()):
        if solved:
            if not solved.covers(positions[i]):
                with located(batches.place("states", i, shape)):
                    raise TrickbitError("this position cannot follow the one that was solved")
            continue
        needed = solve_memory(positions[i])
        if needed > most:
            most = needed
            with located(batches.place("states", i, shape)):
                require_memory(needed, limit, "solving", count_cards(positions[i].legal()))
    cdef int workers = min(job.workers, limit // most)

    found = blank_solutions(shape, np.int16, all_moves)
    cdef Answers[int16_t] answers
    answers.values = <int16_t*>address(found.value)
    answers.best = <uint8_t*>address(found.best)
    answers.moves = <int16_t*>address(found.moves)
    with nogil:
        c_solve_states(
            job.path, positions.data(), positions.size(), solved, answers, workers, job.stop[0]
        )
    job.finish()
    return found


def race_memory(Position position not None, first, second):
    """The most bytes in use while the race is solved."""
    return Race(in_play(position), read_needs(first, second)).memory()


def race_winners(Position position not None, first, second, Job job not None):
    """For each legal card, the seat that can then force the win, or -1."""
    cdef CState state = in_play(position)
    cdef Needs needs = read_needs(first, second)
    cdef optional[MoveValues] winners
    with nogil:
        winners = Race(state, needs).winners(job.path, job.stop[0])
    job.finish()
    return by_card(winners.value())


def greedy_card(Position position not None):
    return make_card(c_greedy_card(in_play(position)))


@cython.final
cdef class Estimates:
    """Each card's final margin, and whether the values are exact."""

    cdef readonly dict values
    cdef readonly bint is_exact


@cython.final
cdef class Searcher:
    """The search bot's memory. It serves one call at a time."""

    cdef SearchBot* bot
    cdef bint busy

    def __cinit__(self, bint tables=True):
        self.bot = new SearchBot(Job().path, tables)

    def __dealloc__(self):
        del self.bot

    cdef Budget begin(self, double seconds, uint64_t count) except *:
        cdef Budget budget
        with cython.critical_section(self):
            if self.busy:
                raise RuntimeError("the searcher is in use")
            self.busy = True
        budget.seconds = seconds
        budget.count = count
        return budget

    cdef void end(self) noexcept:
        with cython.critical_section(self):
            self.busy = False

    def choose(self, Position position not None, first, second, seconds, count):
        cdef CState state = in_play(position)
        cdef Needs needs = read_needs(first, second)
        cdef Job job = Job()
        cdef Budget budget = self.begin(seconds, count)
        cdef uint8_t card
        try:
            with nogil:
                card = self.bot.choose(state, needs, budget, job.stop[0])
        finally:
            self.end()
        job.finish()
        return make_card(card)

    def estimate(self, Position position not None, first, second, seconds, count):
        cdef CState state = in_play(position)
        cdef Needs needs = read_needs(first, second)
        cdef Job job = Job()
        cdef Budget budget = self.begin(seconds, count)
        cdef Estimate found
        try:
            with nogil:
                found = self.bot.estimate(state, needs, budget, job.stop[0])
        finally:
            self.end()
        job.finish()
        cdef Estimates estimates = Estimates.__new__(Estimates)
        estimates.values = {card: value / kPoint for card, value in by_card(found.moves).items()}
        estimates.is_exact = found.exact
        return estimates
