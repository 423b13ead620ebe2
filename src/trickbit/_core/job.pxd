cimport cython
from cpython.buffer cimport Py_buffer

from trickbit._core.cpp cimport Path, Stop, Strided


@cython.final
cdef class Job:
    cdef Stop* stop
    cdef Path path
    cdef int workers
    cdef double seconds
    cdef object interruption
    cdef int finish(self) except -1


@cython.final
cdef class Array:
    cdef Strided view
    cdef Py_buffer buffer
