from libc.stdint cimport uint64_t

from trickbit._core.cpp cimport Line
from trickbit._game.value cimport Value
from trickbit.duel._cpp cimport CState


cdef class Position(Value):
    cdef Line[CState] line  # another thread may play on a State: read it by `now` or `past`
    cdef bint made
    cdef CState now(self) noexcept
    cdef Line[CState] past(self) noexcept


cdef class State(Position):
    pass


cdef class View(Position):
    cdef readonly int seat


cdef int leader_of(const uint64_t* hands) except -1
cdef State make_state(const Line[CState]& line)
cdef View make_view(const Line[CState]& line, int seat)
