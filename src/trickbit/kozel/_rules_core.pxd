cimport cython
from libc.stdint cimport uint64_t

from trickbit.kozel._cpp cimport CRules, Objective, Policy


@cython.final
@cython.no_gc
cdef class Setup:
    cdef CRules rules
    cdef Policy policy
    cdef readonly object source
    cdef uint64_t in_deck(self, uint64_t cards) except 1
    cdef uint64_t whole(self, uint64_t hand) except 1
    cdef tuple players_among(self, uint64_t dealt, int leader, history)


cpdef Setup setup_of(object rules, object trump)
cdef int barred_bits(object teams) except -1
cdef Objective read_objective(object objective) except *
