cimport cython
from libc.stdint cimport uint64_t
from libcpp.memory cimport unique_ptr

from trickbit._core.cpp cimport Stop
from trickbit.kozel._cpp cimport CView, Policy
from trickbit.kozel._state_core cimport View

cdef extern from "trickbit/kozel/sample.hpp" namespace "trickbit::kozel" nogil:
    cdef cppclass CSampler "trickbit::kozel::Sampler":
        CSampler(const CView&, const Policy&, Stop&) except +
        bint empty()
        void draw_many(uint64_t seed, uint64_t start, size_t n, uint64_t*, int, Stop&) except +

    cdef cppclass SampleStream:
        SampleStream()
        SampleStream(uint64_t seed, uint64_t start)
        uint64_t seed, index
        const uint64_t* next(const CSampler&)


@cython.final
cdef class Sampler:
    cdef unique_ptr[CSampler] sampler  # only read once it is made
    cdef SampleStream stream
    cdef readonly View view
