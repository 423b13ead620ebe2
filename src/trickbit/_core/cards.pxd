cimport cython
from libc.stdint cimport uint8_t, uint64_t


@cython.final
cdef class Card:
    cdef uint8_t index


@cython.final
cdef class Hand:
    cdef readonly uint64_t bits


# From C++ to Python: the caller vouches for the value.
cdef Card make_card(int index)
cdef Hand make_hand(uint64_t bits)
cdef tuple make_cards(const uint8_t* cards, int n)
cdef tuple make_hands(const uint64_t* hands, int n)

# From Python to C++: anything is accepted or refused by name.
cdef int card_index(object card) except -1
cdef uint64_t hand_bits(object hand) except 1
cdef int read_hands(object hands, int seats, uint64_t* out) except -1  # disjoint
cdef int read_deal(object hands, int seats, uint64_t* out) except -1  # and of one size

# Keeps an object for good on a free-threaded CPython.
cdef void share(object constant) noexcept
