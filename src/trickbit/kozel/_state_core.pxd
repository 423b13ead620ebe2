from libc.stdint cimport uint64_t

from trickbit._core.cpp cimport Line
from trickbit.kozel._cpp cimport CState, CView
from trickbit.kozel._rules_core cimport Setup


cdef class Position:
    cdef Line[CState] line
    cdef readonly Setup _setup
    cdef readonly bint screened
    cdef uint64_t shown_cards


cdef class State(Position):
    pass


cdef class View(Position):
    cdef CView seen


# Instances of the public classes.
cdef State make_state(Setup setup, const Line[CState]& line, bint screened, uint64_t shown)
cdef View make_view(Setup setup, const CView& seen, bint screened, uint64_t shown)
