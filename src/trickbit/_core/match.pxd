from libc.stdint cimport int8_t, int32_t, uint8_t, uint64_t
from libcpp.vector cimport vector

cdef extern from "trickbit/event.hpp" namespace "trickbit" nogil:
    cdef cppclass Event:
        uint8_t kind
        int8_t seat, side
        uint8_t cards[9]
        int32_t value

    cdef cppclass Move:
        uint8_t seat, action


cdef enum Outcome:
    REFUSED, DONE, NEEDS_DEAL


cdef class Match:
    cdef readonly object rules, start
    cdef object deals
    cdef size_t deals_used
    cdef uint64_t seed
    cdef vector[Event]* log
    cdef vector[Move]* moves

    # Each game gives these.
    cdef int restart(self) except -1
    cdef int copy_from(self, Match other) except -1
    cdef bint needs_deal(self) noexcept
    cdef int take_deal(self, object deal) except -1  # None: shuffle
    cdef int act(self, uint8_t action) except -1  # an Outcome

    cdef int ready(self) except -1
    cdef int supply(self) except -1
    cdef int replay(self, bytes actions) except -1


cdef tuple leading_cards(const uint8_t* cards)
cdef tuple each_card(uint64_t hand)
