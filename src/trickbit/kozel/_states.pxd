cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libcpp.vector cimport vector

from trickbit._game cimport states as base
from trickbit.kozel._cpp cimport CState, CView

cdef extern from "trickbit/kozel/states.hpp" namespace "trickbit::kozel" nogil:
    cdef cppclass CDeal "trickbit::kozel::Deal":
        CView view
        uint64_t shown
        bint screened
        uint64_t hidden_from(int seat)

    cdef cppclass CStates "trickbit::kozel::States" (base.AnyStates):
        const CDeal& at(size_t)
        void reserve(size_t) except +
        void append(const CDeal&, uint32_t tag) except +
        void positions(vector[CState]&) except +


# A deal's tag is for its Setup.
@cython.final
cdef class States(base.States):
    cdef CStates* deals


cdef int read_team(team) except -2
cdef tuple read_positions(states, str name, team, vector[CState]& out)
