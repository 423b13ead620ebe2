cimport cython
from libcpp.vector cimport vector

from trickbit._core.cpp cimport Line
from trickbit._game cimport states as base
from trickbit.duel._cpp cimport CState

cdef extern from "trickbit/duel/states.hpp" namespace "trickbit::duel" nogil:
    cdef cppclass CStates "trickbit::duel::States" (base.AnyStates):
        const Line[CState]& at(size_t)
        void reserve(size_t) except +
        void append(const Line[CState]&) except +
        void positions(vector[CState]&) except +


@cython.final
cdef class States(base.States):
    cdef CStates* deals


cdef tuple read_positions(states, str name, bint in_play, vector[CState]& out)
