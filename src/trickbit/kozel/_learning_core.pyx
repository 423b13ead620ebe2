"""Kozel's observations and episodes."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from trickbit._core cimport envs
from trickbit._core.cpp cimport Path
from trickbit._core.job cimport Array
from trickbit.kozel._cpp cimport CRules, CView, Objective, Policy
from trickbit.kozel._rules_core cimport Setup
from trickbit.kozel._state_core cimport View, make_state

cdef extern from "trickbit/kozel/episodes.hpp" namespace "trickbit::kozel" nogil:
    const size_t kSeats
    const size_t kBytes "trickbit::kozel::Observation::kBytes"

    cdef cppclass Observation:
        void write(Path, uint8_t*)

    Observation observe(const CView&)

    cdef cppclass Episodes:
        CRules rules
        Policy policy
        Objective objective
        bint any_trump, bar
        CView deal(uint64_t seed, uint64_t index)

    cdef cppclass Env "trickbit::envs::VectorEnv<trickbit::kozel::Episodes>" (envs.AnyVectorEnv):
        Env(const Episodes&, const envs.Settings&, const envs.Buffers&) except +
        const CView& deal(size_t)


# One observation is too little work to be worth a vector path.
def write(View view not None, out):
    cdef Array array = envs.contiguous(out, 1, kBytes)
    observe(view.seen).write(Path.kScalar, <uint8_t*>array.view.data)


@cython.final
cdef class Deals:
    """`setups` has one Setup, or one for each trump to draw from."""

    cdef Episodes episodes
    cdef tuple setups

    def __cinit__(self, tuple setups not None, bint by_penalty, bint bar):
        cdef Setup setup = <Setup?>setups[0]
        self.setups = setups
        self.episodes.rules = setup.rules
        self.episodes.policy = setup.policy
        self.episodes.objective = Objective.kPenalty if by_penalty else Objective.kPoints
        self.episodes.any_trump = len(setups) > 1
        self.episodes.bar = bar

    cdef object state(self, const CView& deal):
        setup = self.setups[deal.line.start.rules.trump % len(self.setups)]
        return make_state(<Setup?>setup, deal.line, True, 0)

    def deal(self, uint64_t seed, uint64_t index):
        return self.state(self.episodes.deal(seed, index))


@cython.final
cdef class Games(envs.Games):
    cdef Deals deals

    def __cinit__(self, plan, Deals deals not None):
        self.prepare(plan, kSeats, kBytes, envs.kColumns)
        self.deals = deals
        self.env = new Env(deals.episodes, self.settings, self.out)

    def state(self, game):
        return self.deals.state((<Env*>self.env).deal(self.checked(game)))
