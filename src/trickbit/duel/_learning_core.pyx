"""Duel's observations and episodes."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from trickbit._core cimport envs
from trickbit._core.cpp cimport Line, Path
from trickbit._core.job cimport Array
from trickbit.duel._cpp cimport CState
from trickbit.duel._state_core cimport View, make_state

cdef extern from "trickbit/duel/episodes.hpp" namespace "trickbit::duel" nogil:
    const size_t kSeats
    const size_t kBytes "trickbit::duel::Observation::kBytes"

    cdef cppclass Observation:
        void write(Path, uint8_t*)

    Observation observe(const Line[CState]&, int seat)

    cdef cppclass Episodes:
        Episodes()
        Line[CState] deal(uint64_t seed, uint64_t index)

    cdef cppclass Env "trickbit::envs::VectorEnv<trickbit::duel::Episodes>" (envs.AnyVectorEnv):
        Env(const Episodes&, const envs.Settings&, const envs.Buffers&) except +
        const Line[CState]& deal(size_t)


# One observation is too little work to be worth a vector path.
def write(View view not None, out):
    cdef Array array = envs.contiguous(out, 1, kBytes)
    observe(view.line, view.seat).write(Path.kScalar, <uint8_t*>array.view.data)


def deal(uint64_t seed, uint64_t index):
    return make_state(Episodes().deal(seed, index))


@cython.final
cdef class Games(envs.Games):
    def __cinit__(self, plan):
        self.prepare(plan, kSeats, kBytes, envs.kColumns)
        self.env = new Env(Episodes(), self.settings, self.out)

    def state(self, game):
        return make_state((<Env*>self.env).deal(self.checked(game)))
