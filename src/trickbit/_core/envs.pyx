"""A seat's view as planes. `out` is a contiguous uint8 array of the game's planes."""

from libc.stdint cimport uint8_t

from trickbit._core cimport duel_cpp, duel_state, kozel_cpp, kozel_state
from trickbit._core.cpp cimport Line, Path
from trickbit._core.job cimport Array

cdef extern from "trickbit/envs/planes.hpp" namespace "trickbit::envs" nogil:
    const int kObservationVersion
    const size_t kColumns
    const size_t kKozelPlanes "trickbit::envs::KozelObservation::kPlanes"
    const size_t kDuelPlanes "trickbit::envs::DuelObservation::kPlanes"

    cdef cppclass KozelObservation:
        void write(Path, uint8_t*)

    cdef cppclass DuelObservation:
        void write(Path, uint8_t*)

    KozelObservation observe_kozel "trickbit::envs::observe" (const kozel_cpp.CView&)
    DuelObservation observe_duel "trickbit::envs::observe" (const Line[duel_cpp.CState]&, int seat)

VERSION = kObservationVersion
COLUMNS = kColumns
PLANES = {"kozel": kKozelPlanes, "duel": kDuelPlanes}


cdef Array planes(out, size_t n):
    cdef Array array = Array(out, 1, True)
    if array.view.axes or array.view.size != n * kColumns:
        raise ValueError(f"out must be contiguous, with {n} planes")
    return array


# One observation is too little work to be worth a vector path.
def write_kozel(kozel_state.View view not None, out):
    cdef Array array = planes(out, kKozelPlanes)
    observe_kozel(view.seen).write(Path.kScalar, <uint8_t*>array.view.data)


def write_duel(duel_state.View view not None, out):
    cdef Array array = planes(out, kDuelPlanes)
    observe_duel(view.line, view.seat).write(Path.kScalar, <uint8_t*>array.view.data)
