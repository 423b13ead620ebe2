"""The observations of point-trick games."""

cimport cython
from libc.stdint cimport uint8_t

from trickbit._core cimport envs
from trickbit._core.cpp cimport Path
from trickbit._core.job cimport Array, chosen_path
from trickbit.tricks._cpp cimport CView
from trickbit.tricks._state_core cimport View
from trickbit.tricks._states cimport States

cdef extern from "trickbit/tricks/observation.hpp" namespace "trickbit::tricks" nogil:
    const size_t kBytes "trickbit::tricks::Observation::kBytes"

    cdef cppclass Observation:
        void write(Path, uint8_t*)

    Observation observe(const CView&)
    Observation observe_on_turn(const CView&)


def write(View view not None, out):
    cdef Array array = envs.contiguous(out, 1, kBytes)
    observe(view.seen).write(chosen_path(), <uint8_t*>array.view.data)


def write_states(States states not None, out):
    cdef size_t i, n = states.size()
    cdef Array array = envs.contiguous(out, 1, n * kBytes)
    cdef uint8_t* planes = <uint8_t*>array.view.data
    cdef Path path = chosen_path()
    with cython.critical_section(states):
        for i in range(n):
            observe_on_turn(states.deals.at(i)).write(path, planes + i * kBytes)
