from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from trickbit._core.cpp cimport Path, Stop
from trickbit._core.job cimport Array

cdef extern from "trickbit/search/vector_env.hpp" namespace "trickbit::envs" nogil:
    const int kObservationVersion, kGameBits
    const size_t kColumns, kMostGames

    cdef enum class Player(int):
        kCaller, kRandom, kRules, kSearch, kSolver

    cdef enum class Order(uint8_t):
        kAct, kWait, kSkip

    cdef cppclass Buffers:
        uint8_t* observations
        uint8_t* masks
        int64_t* turns
        float* rewards
        uint8_t* done
        uint8_t* final_observations

    cdef cppclass Settings:
        size_t games
        Player seats[4]
        uint64_t count
        int workers
        Path path
        bint own_seeds

    cdef cppclass AnyVectorEnv:
        void restart(uint64_t seed, Stop&) except +
        size_t start(const uint64_t* seed, Stop&) except +
        uint32_t tag(size_t)
        size_t step(const uint8_t* actions, const Order*, Stop&) except +
        uint64_t save(uint64_t* episodes, uint8_t* actions, size_t stride)
        bint restore(uint64_t seed, const uint64_t*, const uint8_t*, size_t, Stop&) except +


cdef Array contiguous(array, int itemsize, size_t size, bint writable=*)


cdef class Games:
    cdef AnyVectorEnv* env
    cdef Settings settings
    cdef Buffers out
    cdef list arrays
    cdef bint is_changing
    cdef int prepare(self, plan, size_t seats, size_t observation_bytes, size_t actions) except -1
    cdef char* hold(self, array, int itemsize, size_t size) except NULL
    cdef int enter(self) except -1
    cdef size_t checked(self, size_t game) except? 0
    cdef int offer(self, states, games) except -1
