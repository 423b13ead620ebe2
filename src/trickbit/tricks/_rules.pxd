cimport cython

from trickbit.tricks._cpp cimport CRules


@cython.final
@cython.no_gc
cdef class Rules:
    cdef CRules game
    cdef readonly tuple teams, trumps, suits
    cdef readonly int hand_size
    cdef int largest_hand


cdef Rules read_rules(rules)
