cimport cython

from trickbit._core.cpp cimport Line
from trickbit._game.value cimport Value
from trickbit.tricks._cpp cimport CState, CView
from trickbit.tricks._rules cimport Rules


@cython.no_gc
cdef class Position(Value):
    cdef Line[CState] line  # another thread may play on a State: read it by `now` or `past`
    cdef Rules _rules
    cdef Rules own_rules(self)
    cdef CState now(self) noexcept
    cdef Line[CState] past(self) noexcept


@cython.no_gc
cdef class State(Position):
    pass


@cython.no_gc
cdef class View(Position):
    cdef CView seen


cdef State make_state(Rules rules, const Line[CState]& line)
cdef View read_view(view)
