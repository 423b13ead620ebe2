cimport cython
from libc.stdint cimport uint8_t, uint64_t

from trickbit._core.cpp cimport Line
from trickbit._game.value cimport Value
from trickbit.kozel._cpp cimport CState, CView, Policy
from trickbit.kozel._rules_core cimport Setup


@cython.no_gc
cdef class Position(Value):
    cdef Line[CState] line  # another thread may play on a State: read it by `now` or `past`
    cdef readonly Setup _setup
    cdef readonly bint screened
    cdef uint64_t shown_cards
    cdef CState now(self) noexcept
    cdef Line[CState] past(self) noexcept
    cdef Setup setup(self)
    cdef Policy screen(self) except *


@cython.no_gc
cdef class State(Position):
    pass


@cython.no_gc
cdef class View(Position):
    cdef CView seen
    cdef bint screened_with(self, const CState& start) noexcept


# The options of State that a whole array of deals may share.
cdef struct Options:
    int barred
    uint8_t first_lead
    int points[2]
    bint screened
    uint64_t shown


cdef Options read_options(barred_teams, first_lead, screened, points, shown) except *
cdef CState deal_opening(Setup setup, const uint64_t* hands, int leader, Options options) except *
cdef State make_state(Setup setup, const Line[CState]& line, bint screened, uint64_t shown)
cdef View make_view(Setup setup, const CView& seen, bint screened, uint64_t shown)
