"""`checks` for the bindings: the usual argument is read here, and any other is passed on."""

from cpython.long cimport PyLong_AsLongLongAndOverflow

from trickbit._base import checks, suit as suits

cdef object Suit = suits.Suit


cdef int64_t integer(value, str name, int64_t low, int64_t high) except? -1:
    cdef int overflow
    cdef int64_t number
    if type(value) is int:
        number = PyLong_AsLongLongAndOverflow(value, &overflow)
        if not overflow and low <= number <= high:
            return number
    return checks.integer(value, name, low, high)


cdef bint flag(value, str name) except -1:
    return value if type(value) is bool else checks.flag(value, name)


cdef uint64_t read_seed(seed) except? 1:
    if type(seed) is int:
        try:
            return seed
        except OverflowError:
            pass
    return checks.seed(seed)


cdef int read_suit(suit) except -1:
    return suit if type(suit) is Suit else suits.as_suit(suit)
