"""The driver of a match that is written in C++: it feeds in the deals and hands out the events."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyTypeObject
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_SetItem

from trickbit._core.cards cimport Card, card_index, make_card, make_cards, read_deal
from trickbit._core.cpp cimport count, holds, kAllCards, lowest

from collections.abc import Sequence

from trickbit._base.errors import TrickbitError
from trickbit._game import events
from trickbit._game.legal import Legal

cdef extern from "Python.h":
    object PyType_GenericAlloc(PyTypeObject* kind, Py_ssize_t items)

cdef object LEGAL = Legal
cdef int MOST_SHUFFLES = 100_000  # in a row; only a source of deals that never stand gets there


cdef int read_whole(hands, int seats, uint64_t deck, uint64_t* words) except -1:
    """Only a damaged pickle gets a deal past `whole_deal`, so this need not say what is wrong."""
    cdef uint64_t dealt = 0
    cdef int seat
    read_deal(hands, seats, words)
    for seat in range(seats):
        dealt |= words[seat]
    if dealt != deck:
        raise TrickbitError("these hands are not the whole deck")
    return 0


cdef tuple leading_cards(const uint8_t* cards):
    """The cards of an event's array, up to its first gap."""
    cdef int n = 0
    while n < kMostCards and cards[n]:
        n += 1
    return make_cards(cards, n)


cdef object each_card(uint64_t hand):
    """As `Legal(Hand)`, without the list and the iterator on the way."""
    cdef int i, n = count(hand)
    cards = PyType_GenericAlloc(<PyTypeObject*>LEGAL, n)
    for i in range(n):
        card = make_card(lowest(hand))
        Py_INCREF(card)  # the tuple takes this reference
        PyTuple_SetItem(cards, i, card)
        hand &= hand - 1
    return cards


@cython.final
@cython.freelist(8)
cdef class Events:
    """An immutable sequence of events. Each is built when read, so ignoring them costs nothing."""

    cdef CompiledMatch match
    cdef size_t first, size

    def __len__(self):
        return self.size

    def __getitem__(self, index):
        found = range(self.first, self.first + self.size)[index]
        if isinstance(found, range):
            return tuple([self.event(i) for i in found])
        return self.event(found)

    def __iter__(self):
        return iter(self[:])

    def __eq__(self, other):
        if not isinstance(other, (Events, tuple, list)):
            return NotImplemented
        return self[:] == tuple(other)

    def __hash__(self):
        return hash(self[:])

    def __repr__(self):
        return repr(self[:])

    def __reduce__(self):
        return tuple, (self[:],)  # not the match, which holds every hand

    def index(self, event, *bounds):
        return self[:].index(event, *bounds)

    def count(self, event):
        return self[:].count(event)

    cdef object event(self, size_t i):
        with cython.critical_section(self.match):
            return self.match.event(self.match.log.at(i))


Sequence.register(Events)


cdef inline Events events_since(CompiledMatch match, size_t first):
    cdef Events since = Events.__new__(Events)
    since.match = match
    since.first = first
    since.size = match.log.size() - first
    return since


# Each way in from Python, here and in a subclass, holds the match's lock where there is no GIL.
cdef class CompiledMatch:
    @cython.critical_section
    def _begin(self, rules, start, uint64_t seed, deals, bytes actions not None):
        self.rules, self.start, self.seed, self.deals = rules, start, seed, deals
        self.replay(actions)

    @property
    @cython.critical_section
    def _arguments(self):
        """Those of `_begin` that make this match again."""
        self.ready()
        return self.rules, self.start, self.seed, self.deals, action_codes(self)

    @property
    @cython.critical_section
    def actions(self):
        self.ready()
        return tuple([(move.seat, self.action_of(move.action)) for move in self.moves[0]])

    @property
    @cython.critical_section
    def _action_count(self):
        self.ready()
        return self.moves.size()

    @property
    @cython.critical_section
    def results(self):
        # Every view has them, so each is made only once.
        cdef tuple known = self.known_results or ()
        if len(known) < self.result_count():
            known += tuple([self.result(i) for i in range(len(known), self.result_count())])
            self.known_results = known
        return known

    @property
    @cython.critical_section
    def events(self):
        self.ready()
        return events_since(self, 0)

    @property
    @cython.critical_section
    def _last_trick(self):
        self.ready()
        cdef size_t i = self.log.size()
        while i > 0:
            i -= 1
            if self.log.at(i).ends_trick():
                return self.event(self.log.at(i))
        return None

    @cython.critical_section
    def play(self, action, /):
        """Act for the seat on turn, and return what happened. An error changes nothing."""
        cdef bint is_card = type(action) is Card
        cdef uint8_t code = (<Card>action).index if is_card else self.action_code(action)
        cdef size_t first = self.log.size() if self.log else 0
        cdef int outcome = self.act(code)
        if outcome == REFUSED:
            raise self.refusal(code)
        if outcome == NEEDS_DEAL:
            try:
                self.supply()
            except BaseException:
                self.replay(action_codes(self)[:-1])
                raise
        return events_since(self, first)

    @cython.critical_section
    def copy(self):
        """An independent match, which will get the same deals."""
        self.ready()
        cdef CompiledMatch match = type(self).__new__(type(self))
        match.rules, match.start, match.seed = self.rules, self.start, self.seed
        match.deals, match.deals_used = self.deals, self.deals_used
        match.copy_from(self)
        return match

    cdef int ready(self) except -1:
        # Only the code behind `deals`, or a thread that it lets run, can see a match in this state.
        if self.needs_deal():
            raise TrickbitError("the match is waiting for its next deal")
        return 0

    cdef int supply(self) except -1:
        cdef int shuffles = 0
        while self.needs_deal():
            if shuffles == MOST_SHUFFLES:
                raise TrickbitError(f"none of {MOST_SHUFFLES:,} deals in a row stands")
            shuffles += 1
            deal = None if self.deals is None else self.deals.get(self.deals_used)
            self.take_deal(deal)
            self.deals_used += deal is not None
            if shuffles % 256 == 0:
                PyErr_CheckSignals()
        return 0

    cdef int replay(self, bytes actions) except -1:
        self.restart()
        self.deals_used = 0
        self.known_results = ()
        self.supply()
        for code in actions:
            if self.act(code) == REFUSED:
                raise self.refusal(code)
            self.supply()
        return 0

    cdef int restart(self) except -1:
        raise NotImplementedError

    cdef int copy_from(self, CompiledMatch other) except -1:
        raise NotImplementedError

    cdef bint needs_deal(self) noexcept:
        return True

    cdef int take_deal(self, deal) except -1:
        raise NotImplementedError

    cdef int act(self, uint8_t action) except -1:
        raise NotImplementedError

    cdef object refusal(self, uint8_t action):
        raise NotImplementedError

    cdef size_t result_count(self) noexcept:
        return 0

    cdef object result(self, size_t index):
        raise NotImplementedError

    cdef int action_code(self, action) except -1:
        return card_index(action)

    cdef object action_of(self, uint8_t code):
        return make_card(code) if holds(kAllCards, code) else Card(code)  # which refuses it

    cdef object event(self, Event event):
        if event.kind == Kind.kPlayed:
            return events.Played(event.seat, make_card(event.cards[0]))
        if event.kind == Kind.kTrickTaken:
            cards = leading_cards(event.cards)
            return events.TrickTaken(event.seat, cards, winner=event.side, points=event.value)
        if event.kind == Kind.kDealBegan:
            return events.DealBegan(event.value)
        if event.kind == Kind.kPlayBegan:
            return events.PlayBegan(event.seat)
        if event.kind == Kind.kDealEnded:
            return events.DealEnded(self.result(event.value))
        return events.MatchWon(event.side)


cdef bytes action_codes(CompiledMatch match):
    return bytes([move.action for move in match.moves[0]])
