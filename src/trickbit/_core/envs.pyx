"""Observations and the vector environment."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

from trickbit.duel cimport _cpp as duel_cpp
from trickbit.duel cimport _state_core as duel_state
from trickbit.kozel cimport _cpp as kozel_cpp
from trickbit.kozel cimport _state_core as kozel_state
from trickbit._core.cpp cimport Line, Path, Stop
from trickbit._core.job cimport Array, Job
from trickbit.kozel._rules_core cimport Setup

from trickbit._base.errors import TrickbitError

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

cdef extern from "trickbit/envs/vector.hpp" namespace "trickbit::envs" nogil:
    const size_t kMostGames
    cdef enum class Seat(int):
        kCaller, kRandom, kRules, kSearch, kSolver

    cdef cppclass Buffers:
        uint8_t* observations
        uint8_t* masks
        int64_t* turns
        float* rewards
        uint8_t* done
        uint8_t* final_observations

    cdef cppclass Settings:
        size_t games
        Seat seats[4]
        uint64_t count
        int workers
        Path path

    cdef cppclass AnyVectorEnv:
        void restart(uint64_t seed, Stop&) except +
        void skip(Stop&) except +
        size_t step(const uint8_t* cards, Stop&) except +
        uint64_t save(uint64_t* episodes, uint8_t* cards, size_t stride)
        bint restore(uint64_t seed, const uint64_t* episodes, const uint8_t* cards, size_t) except +

cdef extern from "trickbit/envs/kozel.hpp" namespace "trickbit::envs" nogil:
    cdef enum class Objective "trickbit::kozel::Objective" (int):
        kPoints, kPenalty

    cdef cppclass Kozel:
        kozel_cpp.CRules rules
        kozel_cpp.Policy policy
        Objective objective
        bint any_trump, bar

    cdef cppclass KozelEnv "trickbit::envs::VectorEnv<trickbit::envs::Kozel>" (AnyVectorEnv):
        KozelEnv(const Kozel&, const Settings&, const Buffers&) except +
        const Line[kozel_cpp.CState]& line(size_t)

cdef extern from "trickbit/envs/duel.hpp" namespace "trickbit::envs" nogil:
    cdef cppclass Duel:
        pass

    cdef cppclass DuelEnv "trickbit::envs::VectorEnv<trickbit::envs::Duel>" (AnyVectorEnv):
        DuelEnv(const Duel&, const Settings&, const Buffers&) except +
        const Line[duel_cpp.CState]& line(size_t)

VERSION = kObservationVersion
COLUMNS = kColumns
MOST_GAMES = kMostGames
PLANES = {"kozel": kKozelPlanes, "duel": kDuelPlanes}


cdef Array contiguous(array, int itemsize, size_t size, bint writable=True):
    cdef Array held = Array(array, itemsize, writable)
    if held.view.axes or held.view.size != size:
        raise ValueError(f"expected a contiguous array of {size} items")
    return held


# One observation is too little work to be worth a vector path.
def write_kozel(kozel_state.View view not None, out):
    cdef Array array = contiguous(out, 1, kKozelPlanes * kColumns)
    observe_kozel(view.seen).write(Path.kScalar, <uint8_t*>array.view.data)


def write_duel(duel_state.View view not None, out):
    cdef Array array = contiguous(out, 1, kDuelPlanes * kColumns)
    observe_duel(view.line, view.seat).write(Path.kScalar, <uint8_t*>array.view.data)


@cython.final
cdef class Games:
    """A vector environment. The caller lets one thread in at a time.

    `seats` holds a Seat for each seat. `setups` is empty for Duel; for Kozel it has one Setup, or
    one for each trump to draw from.
    """

    cdef AnyVectorEnv* env
    cdef size_t n
    cdef tuple setups
    cdef list arrays
    cdef bint is_changing

    def __cinit__(
        self, size_t n, tuple seats not None, uint64_t count, tuple setups not None,
        bint by_penalty, bint bar, buffers, Job job not None,
    ):
        cdef int players = 4 if setups else 2
        cdef size_t size = kColumns * (kKozelPlanes if setups else kDuelPlanes)
        cdef Settings settings
        cdef Buffers out
        cdef Kozel kozel
        cdef Duel duel
        cdef int seat
        if not 0 < n <= kMostGames or len(seats) != players or 0 not in seats:
            raise ValueError("there must be some games, and a seat for the caller")
        self.n, self.setups, self.arrays = n, setups, []
        settings.games, settings.count = n, count
        settings.workers, settings.path = job.workers, job.path
        for seat in range(players):
            settings.seats[seat] = <Seat><int>seats[seat]
        out.observations = <uint8_t*>self.hold(buffers[0], 1, n * size)
        out.masks = <uint8_t*>self.hold(buffers[1], 1, n * kColumns)
        out.turns = <int64_t*>self.hold(buffers[2], 8, n)
        out.rewards = <float*>self.hold(buffers[3], 4, n * players)
        out.done = <uint8_t*>self.hold(buffers[4], 1, n)
        out.final_observations = <uint8_t*>self.hold(buffers[5], 1, n * players * size)
        if not setups:
            self.env = new DuelEnv(duel, settings, out)
            return
        cdef Setup setup = <Setup?>setups[0]
        kozel.rules, kozel.policy = setup.rules, setup.policy
        kozel.objective = Objective.kPenalty if by_penalty else Objective.kPoints
        kozel.any_trump, kozel.bar = len(setups) > 1, bar
        self.env = new KozelEnv(kozel, settings, out)

    def __dealloc__(self):
        del self.env

    cdef char* hold(self, array, int itemsize, size_t size) except NULL:
        cdef Array held = contiguous(array, itemsize, size)
        self.arrays.append(held)
        return held.view.data

    # A signal handler runs inside a long call, on the thread that was let in.
    cdef int enter(self) except -1:
        if self.is_changing:
            raise TrickbitError("the environment is in the middle of a step or a reset")
        self.is_changing = True
        return 0

    def restart(self, uint64_t seed, Job job not None):
        self.enter()
        try:
            with nogil:
                self.env.restart(seed, job.stop[0])
        finally:
            self.is_changing = False
        job.finish()

    def skip(self, Job job not None):
        self.enter()
        try:
            with nogil:
                self.env.skip(job.stop[0])
        finally:
            self.is_changing = False
        job.finish()

    def step(self, cards, Job job not None):
        """Returns the first game whose card is illegal, or the number of games."""
        cdef Array given = contiguous(cards, 1, self.n, False)
        cdef size_t done
        self.enter()
        try:
            with nogil:
                done = self.env.step(<uint8_t*>given.view.data, job.stop[0])
        finally:
            self.is_changing = False
        job.finish()
        return done

    def state(self, size_t i):
        if i >= self.n:
            raise IndexError(i)
        if not self.setups:
            return duel_state.make_state((<DuelEnv*>self.env).line(i))
        cdef Line[kozel_cpp.CState] line = (<KozelEnv*>self.env).line(i)
        setup = self.setups[line.start.rules.trump % len(self.setups)]
        return kozel_state.make_state(<Setup?>setup, line, True, 0)

    def save(self, episodes, cards):
        """Fills uint64[n] and uint8[n, 64], and returns the seed."""
        cdef Array numbers = contiguous(episodes, 8, self.n)
        cdef Array played = contiguous(cards, 1, self.n * kColumns)
        return self.env.save(<uint64_t*>numbers.view.data, <uint8_t*>played.view.data, kColumns)

    def restore(self, uint64_t seed, episodes, cards):
        cdef Array numbers = contiguous(episodes, 8, self.n, False)
        cdef Array played = contiguous(cards, 1, self.n * kColumns, False)
        cdef bint restored
        with nogil:
            restored = self.env.restore(
                seed, <uint64_t*>numbers.view.data, <uint8_t*>played.view.data, kColumns
            )
        return restored
