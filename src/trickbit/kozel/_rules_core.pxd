cimport cython
from libc.stdint cimport uint64_t

from trickbit.kozel._cpp cimport CRules, Policy


@cython.final
cdef class Setup:
    cdef CRules rules
    cdef Policy policy
    cdef readonly object source
    cdef uint64_t in_deck(self, uint64_t cards) except 1
    cdef uint64_t whole(self, uint64_t hand) except 1


cdef int barred_bits(object teams) except -1
