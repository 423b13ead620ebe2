from libc.stdint cimport int64_t, uint64_t

cdef int64_t integer(object value, str name, int64_t low, int64_t high) except? -1
cdef bint flag(object value, str name) except -1
cdef uint64_t read_seed(object seed) except? 1
cdef int read_suit(object suit) except -1
