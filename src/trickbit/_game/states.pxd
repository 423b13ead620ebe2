from libc.stdint cimport int16_t, int64_t, uint8_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from trickbit._core.job cimport Array

cdef extern from "trickbit/search/states.hpp" namespace "trickbit" nogil:
    cdef cppclass AnyStates:
        vector[uint32_t] tags
        size_t size()
        void gather(const AnyStates&, const vector[int64_t]&) except +
        void scatter(const vector[int64_t]&, const AnyStates&, const vector[uint32_t]&)
        size_t play(const vector[uint8_t]&)
        void moves(vector[int64_t]& parents, vector[uint8_t]& cards) except +
        void turns(int64_t*)
        void ends(uint8_t*)
        void legal(uint64_t*)
        void hands(int seats, uint64_t*)
        void points(int16_t*)
        void returns(int seats, int objective, int16_t*)
        size_t key_size()
        void keys(uint8_t*)
        size_t deal_size()


# Once made, an array keeps its size. Read and write its deals inside `cython.critical_section`.
cdef class States:
    cdef AnyStates* array  # the game's `__cinit__` makes it, and this class deletes it
    cdef int seats
    cdef tuple rules  # what the deals' tags number: objects that they need, such as their rules

    # A game gives these two.
    cdef object append(self, state)  # to the array; returns the object that the state's tag is for
    cdef object item(self, size_t index)

    cdef int fill(self, states, type kind) except -1
    cdef object rules_at(self, size_t index)
    cdef object returns_for(self, int objective)
    cdef int play_all(self, history) except -1
    cdef Py_ssize_t size(self) except -1
    cdef States take(self, const vector[int64_t]& indices)


cdef int read_integers(values, size_t n, str name, low, high, vector[int64_t]& out) except -1
cdef object deal_rows(hands, int seats)
cdef int read_row(Array rows, size_t i, int seats, uint64_t* hands) except -1
cdef tuple listed(states, type kind, str name)
cdef int read_marks(at_least, tuple shape, vector[int64_t]& out) except -1
cdef int read_shown(shown, int seats, uint64_t* known) except -1
