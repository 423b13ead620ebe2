"""Kozel's observations and episodes."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from trickbit._core cimport envs
from trickbit._core.cpp cimport Path
from trickbit._core.job cimport Array, chosen_path
from trickbit.kozel._cpp cimport CView, Objective
from trickbit.kozel._match_rules cimport MatchRules, match_rules
from trickbit.kozel._rules_core cimport Setup, setup_of
from trickbit.kozel._state_core cimport View, make_state
from trickbit.kozel._states cimport CDeal, States

cdef extern from "trickbit/kozel/episodes.hpp" namespace "trickbit::kozel" nogil:
    const size_t kSeats
    const size_t kBytes "trickbit::kozel::Observation::kBytes"

    cdef cppclass Observation:
        void write(Path, uint8_t*)

    Observation observe(const CView&)
    Observation observe_deal "trickbit::kozel::Episodes::observe" (const CDeal&, int seat)

    cdef cppclass Episodes:
        MatchRules rules
        int trump
        Objective objective
        bint bar
        double first_deals
        CDeal deal(uint64_t seed, uint64_t index)
        CDeal adopted(CDeal)

    cdef cppclass Env "trickbit::envs::VectorEnv<trickbit::kozel::Episodes>" (envs.AnyVectorEnv):
        Env(const Episodes&, const envs.Settings&, const envs.Buffers&) except +
        const CDeal& deal(size_t)
        void offer(size_t, const CDeal&, uint32_t tag) except +


# One observation is too little work to be worth a vector path.
def write(View view not None, out):
    cdef Array array = envs.contiguous(out, 1, kBytes)
    observe(view.seen).write(Path.kScalar, <uint8_t*>array.view.data)


def write_states(States states not None, out):
    cdef size_t i, n = states.size()
    cdef Array array = envs.contiguous(out, 1, n * kBytes)
    cdef uint8_t* planes = <uint8_t*>array.view.data
    cdef Path path = chosen_path()
    cdef const CDeal* deal
    with cython.critical_section(states):
        for i in range(n):
            deal = &states.deals.at(i)
            observe_deal(deal[0], deal.view.line.now.turn).write(path, planes + i * kBytes)


cdef object state_of(const CDeal& deal, rules):
    """`rules` are the deal's, but for the price of a catch."""
    played = rules._with_catch(deal.view.line.start.rules.catch_penalty)
    cdef Setup setup = setup_of(played, deal.view.line.start.rules.trump)
    return make_state(setup, deal.view.line, deal.screened, deal.shown)


@cython.final
cdef class Deals:
    """With no `trump`, each deal draws its own."""

    cdef Episodes episodes
    cdef object rules

    def __cinit__(self, rules, trump, bint by_penalty, bint bar, double first_deals):
        self.rules = rules
        self.episodes.rules = match_rules(rules)
        self.episodes.trump = -1 if trump is None else setup_of(rules, trump).rules.trump
        self.episodes.objective = Objective.kPenalty if by_penalty else Objective.kPoints
        self.episodes.bar = bar
        self.episodes.first_deals = first_deals

    def deal(self, uint64_t seed, uint64_t index):
        return state_of(self.episodes.deal(seed, index), self.rules)


@cython.final
cdef class Games(envs.Games):
    cdef Deals deals
    cdef list rules  # by a deal's tag
    cdef dict tags  # of the rules of the caller's deals

    def __cinit__(self, plan, Deals deals not None):
        self.prepare(plan, kSeats, kBytes, envs.kColumns)
        self.deals = deals
        self.rules = [deals.rules]
        self.tags = {}
        self.env = new Env(deals.episodes, self.settings, self.out)

    cdef int offer(self, states, games) except -1:
        cdef States given = (<States?>states).copy()  # which no other thread can change
        cdef list tags = [self.tag_of(setup.source) for setup in given.rules]
        cdef CDeal deal
        cdef size_t i
        for i, game in zip(range(given.size()), games, strict=True):
            deal = self.deals.episodes.adopted(given.deals.at(i))
            (<Env*>self.env).offer(self.checked(game), deal, tags[given.deals.tags[i]])
        return 0

    cdef object tag_of(self, rules):
        if rules not in self.tags:
            self.tags[rules] = len(self.rules)
            self.rules.append(rules)
        return self.tags[rules]

    def state(self, game):
        cdef size_t i = self.checked(game)
        return state_of((<Env*>self.env).deal(i), self.rules[self.env.tag(i)])
