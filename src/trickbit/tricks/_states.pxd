cimport cython
from libcpp.vector cimport vector

from trickbit._game cimport states as base
from trickbit.tricks._cpp cimport CState, CStates


# A deal's tag is for its Rules.
@cython.final
cdef class States(base.States):
    cdef CStates* deals


cdef int read_team(team) except -2
cdef tuple read_positions(states, str name, team, vector[CState]& out)
