"""The vector environment of any game."""

from trickbit._core.job cimport Job

from trickbit._base.errors import TrickbitError

VERSION = kObservationVersion
COLUMNS = kColumns
GAME_BITS = kGameBits
MOST_GAMES = kMostGames
ACT = <int>Order.kAct
WAIT = <int>Order.kWait
SKIP = <int>Order.kSkip

cdef dict PLAYERS = {
    None: <int>Player.kCaller,
    "random": <int>Player.kRandom,
    "rules": <int>Player.kRules,
    "search": <int>Player.kSearch,
    "solver": <int>Player.kSolver,
}


cdef Array contiguous(array, int itemsize, size_t size, bint writable=True):
    cdef Array held = Array(array, itemsize, writable)
    if held.view.axes or held.view.size != size:
        raise ValueError(f"expected a contiguous array of {size} items")
    return held


cdef class Games:
    """A game's subclass calls `prepare` and sets `env`. The caller lets one thread in at a time."""

    def __cinit__(self, *arguments):
        if type(self) is Games:
            raise TypeError("each game has a subclass of its own")

    cdef int prepare(self, plan, size_t seats, size_t observation_bytes, size_t actions) except -1:
        cdef Job job = Job(plan.workers)
        cdef size_t n = plan.n
        if not 0 < n <= kMostGames or <size_t>len(plan.bots) != seats or None not in plan.bots:
            raise ValueError("there must be some games, and a seat for the caller")
        self.settings.games = n
        self.settings.count = plan.work
        self.settings.workers = job.workers
        self.settings.path = job.path
        self.settings.own_seeds = plan.own_seeds
        for seat in range(seats):
            self.settings.seats[seat] = <Player><int>PLAYERS[plan.bots[seat]]
        self.arrays = []
        buffers = plan.buffers
        self.out.observations = <uint8_t*>self.hold(buffers.observations, 1, n * observation_bytes)
        self.out.masks = <uint8_t*>self.hold(buffers.masks, 1, n * actions)
        self.out.turns = <int64_t*>self.hold(buffers.turns, 8, n)
        self.out.rewards = <float*>self.hold(buffers.rewards, 4, n * seats)
        self.out.done = <uint8_t*>self.hold(buffers.done, 1, n)
        self.out.final_observations = <uint8_t*>self.hold(
            buffers.final_observations, 1, n * seats * observation_bytes
        )
        return 0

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

    cdef size_t checked(self, size_t game) except? 0:
        if game >= self.settings.games:
            raise IndexError(game)
        return game

    def restart(self, uint64_t seed, Job job not None):
        self.enter()
        try:
            with nogil:
                self.env.restart(seed, job.stop[0])
        finally:
            self.is_changing = False
        job.finish()

    cdef int offer(self, states, games) except -1:
        """Offers each of the `games` the state in the same place of `states`, which is a States."""
        raise NotImplementedError

    def start(self, states, seed, Job job not None):
        """Returns a game whose state cannot begin an episode, or the number of games."""
        cdef uint64_t number = seed or 0
        cdef uint64_t* first = NULL
        cdef size_t refused
        if seed is not None:
            first = &number
        self.enter()
        try:
            self.offer(states, range(self.settings.games))
            with nogil:
                refused = self.env.start(first, job.stop[0])
        finally:
            self.is_changing = False
        if refused == self.settings.games or job.interruption is not None:
            job.finish()
        return refused

    def started(self):
        """The games whose deals are the caller's own."""
        return [game for game in range(self.settings.games) if self.env.tag(game)]

    def step(self, actions, orders, Job job not None):
        """Returns the first game whose action is illegal, or the number of games."""
        cdef Array given = contiguous(actions, 1, self.settings.games, False)
        cdef Array ordered
        cdef const Order* each = NULL
        cdef size_t done
        if orders is not None:
            ordered = contiguous(orders, 1, self.settings.games, False)
            each = <Order*>ordered.view.data
        self.enter()
        try:
            with nogil:
                done = self.env.step(<uint8_t*>given.view.data, each, job.stop[0])
        finally:
            self.is_changing = False
        job.finish()
        return done

    def state(self, game):
        raise NotImplementedError

    def save(self, episodes, actions):
        """Fills uint64[n] and uint8[n, 64], and returns the seed."""
        cdef Array numbers = contiguous(episodes, 8, self.settings.games)
        cdef Array taken = contiguous(actions, 1, self.settings.games * kColumns)
        return self.env.save(<uint64_t*>numbers.view.data, <uint8_t*>taken.view.data, kColumns)

    def restore(self, uint64_t seed, episodes, actions, started, states, Job job not None):
        cdef Array numbers = contiguous(episodes, 8, self.settings.games, False)
        cdef Array taken = contiguous(actions, 1, self.settings.games * kColumns, False)
        cdef bint restored
        self.offer(states, started)
        with nogil:
            restored = self.env.restore(
                seed, <uint64_t*>numbers.view.data, <uint8_t*>taken.view.data, kColumns, job.stop[0]
            )
        job.finish()
        return restored
