from libc.stdint cimport int8_t, int32_t, uint8_t, uint64_t
from libcpp.vector cimport vector

cdef extern from "trickbit/event.hpp" namespace "trickbit" nogil:
    cdef enum class Kind "trickbit::Event::Kind" (uint8_t):
        kDealBegan, kTrumpSet, kAnswered, kRedealt, kFined, kPlayBegan, kPlayed
        kTrickTaken, kTrickScored, kCaught, kDealEnded, kMatchWon

    const int kMostCards "trickbit::Event::kMostCards"

    cdef cppclass Event:
        Kind kind
        int8_t seat, side
        uint8_t* cards
        int32_t value
        bint ends_trick()

    cdef cppclass Move:
        uint8_t seat, action


cdef enum Outcome:
    REFUSED, DONE, NEEDS_DEAL


cdef class CompiledMatch:
    cdef readonly object rules, start
    cdef object deals
    cdef size_t deals_used
    cdef uint64_t seed
    cdef vector[Event]* log
    cdef vector[Move]* moves
    cdef tuple known_results

    # Each game gives these.
    cdef int restart(self) except -1
    cdef int copy_from(self, CompiledMatch other) except -1
    cdef bint needs_deal(self) noexcept
    cdef int take_deal(self, object deal) except -1  # None: shuffle
    cdef int act(self, uint8_t action) except -1  # an Outcome
    cdef object refusal(self, uint8_t action)
    cdef size_t result_count(self) noexcept
    cdef object result(self, size_t index)

    # A game with choices or events of its own extends these.
    cdef int action_code(self, object action) except -1
    cdef object action_of(self, uint8_t code)
    cdef object event(self, Event event)

    cdef int ready(self) except -1
    cdef int supply(self) except -1
    cdef int replay(self, bytes actions) except -1


cdef int read_whole(object hands, int seats, uint64_t deck, uint64_t* words) except -1
cdef tuple leading_cards(const uint8_t* cards)
cdef object each_card(uint64_t hand)
