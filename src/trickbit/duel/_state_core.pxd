from trickbit._core.cpp cimport Line
from trickbit.duel._cpp cimport CState


cdef class Position:
    cdef Line[CState] line


cdef class State(Position):
    pass


cdef class View(Position):
    cdef readonly int seat


# Instances of the public classes.
cdef State make_state(const Line[CState]& line)
cdef View make_view(const Line[CState]& line, int seat)
