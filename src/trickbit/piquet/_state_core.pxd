from trickbit._core.cpp cimport Line
from trickbit.piquet._cpp cimport Board, CState, CView


cdef class Position:
    cdef Board* board


cdef class Deal(Position):
    cdef Line[CState] line


cdef class Sight(Position):
    cdef CView view
