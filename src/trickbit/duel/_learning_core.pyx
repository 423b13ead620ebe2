"""Duel's observations and episodes."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from trickbit._core cimport envs
from trickbit._core.cpp cimport Line, Path
from trickbit._core.job cimport Array, chosen_path
from trickbit.duel._cpp cimport CState
from trickbit.duel._state_core cimport View, make_state
from trickbit.duel._states cimport States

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
        void offer(size_t, const Line[CState]&, uint32_t tag) except +


# One observation is too little work to be worth a vector path.
def write(View view not None, out):
    cdef Array array = envs.contiguous(out, 1, kBytes)
    observe(view.line, view.seat).write(Path.kScalar, <uint8_t*>array.view.data)


def write_states(States states not None, out):
    cdef size_t i, n = states.size()
    cdef Array array = envs.contiguous(out, 1, n * kBytes)
    cdef uint8_t* planes = <uint8_t*>array.view.data
    cdef Path path = chosen_path()
    cdef const Line[CState]* line
    with cython.critical_section(states):
        for i in range(n):
            line = &states.deals.at(i)
            observe(line[0], line.now.turn).write(path, planes + i * kBytes)


def deal(uint64_t seed, uint64_t index):
    return make_state(Episodes().deal(seed, index))


@cython.final
cdef class Games(envs.Games):
    def __cinit__(self, plan):
        self.prepare(plan, kSeats, kBytes, envs.kColumns)
        self.env = new Env(Episodes(), self.settings, self.out)

    cdef int offer(self, states, games) except -1:
        cdef States given = <States?>states
        cdef size_t i
        for i, game in zip(range(given.size()), games, strict=True):
            with cython.critical_section(given):
                (<Env*>self.env).offer(self.checked(game), given.deals.at(i), 1)
        return 0

    def state(self, game):
        return make_state((<Env*>self.env).deal(self.checked(game)))
