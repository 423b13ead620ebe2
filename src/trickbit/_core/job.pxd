cimport cython
from cpython.buffer cimport Py_buffer

from trickbit._core.cpp cimport Path, Stop, Strided


@cython.final
@cython.no_gc
cdef class Job:
    cdef Stop* stop
    cdef Path path
    cdef int workers
    cdef double seconds
    cdef object interruption
    cdef int finish(self) except -1
    cdef int finish_early(self) except -1


@cython.final
@cython.no_gc
cdef class Array:
    cdef object array
    cdef Strided view
    cdef Py_buffer buffer
    cdef int hold(self, array, bint writable) except -1


cdef Array held(object array)
cdef Array results(tuple shape, object dtype)
cdef Path chosen_path() noexcept nogil
cdef void* address(object array) except? NULL
cdef object new_row(Py_ssize_t n, object dtype, void** items)
cdef bint is_plain(object workers, object time_limit) except -1
