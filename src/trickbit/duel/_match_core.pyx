"""A Duel match. `trickbit.duel` completes the class."""

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libcpp.vector cimport vector

from trickbit._core cimport match as base
from trickbit._core.cards cimport make_hands, read_hands
from trickbit._core.cpp cimport Line, count, holds
from trickbit.duel._cpp cimport CState, Payout
from trickbit.duel._state_core cimport make_state

from trickbit._base.errors import TrickbitError

cdef extern from "trickbit/duel/match.hpp" namespace "trickbit::duel" nogil:
    const int kHandSize

    cdef cppclass MatchRules:
        int64_t target
        bint reshuffle, carry_lead

    cdef cppclass Start:
        int number, leader
        int64_t points[2]
        int64_t bonus[2]

    cdef cppclass Result:
        int number, leader
        int points[2]
        int bonus[2]
        int64_t totals[2]

    cdef cppclass Dealt:
        uint64_t hands[2]
        size_t first_move, first_event

    cdef cppclass CMatch "trickbit::duel::Match":
        CMatch()
        CMatch(const MatchRules&, const Start&) except +
        int number, winner
        Line[CState] line
        vector[base.Event] events
        vector[base.Move] moves
        vector[Dealt] dealt
        vector[Result] results
        bint is_over()
        bint needs_deal()
        int turn()
        uint64_t legal()
        int64_t points(int seat)
        int64_t bonus(int seat)
        Payout payout()
        void deal(const uint64_t* hands) except +
        void shuffle(uint64_t seed) except +
        void play(uint8_t card) except +


cdef int read_whole(hands, uint64_t* words) except -1:
    cdef int seat
    read_hands(hands, 2, words)
    for seat in range(2):
        if count(words[seat]) != kHandSize:
            raise TrickbitError(
                f"seat {seat}: a whole hand has {kHandSize} cards, not {count(words[seat])}"
            )
    return 0


def whole_deal(hands):
    """The two hands of a whole deck."""
    cdef uint64_t[2] words
    read_whole(hands, words)
    return make_hands(words, 2)


cdef class Match(base.Match):
    cdef CMatch match

    def __cinit__(self):
        self.log, self.moves = &self.match.events, &self.match.moves

    cdef int restart(self) except -1:
        cdef MatchRules rules
        cdef Start start
        rules.target = self.rules.target
        rules.reshuffle, rules.carry_lead = self.rules.reshuffle, self.rules.carry_lead
        start.number = self.start.deal
        start.leader = -1 if self.start.leader is None else self.start.leader
        start.points[0], start.points[1] = self.start.points
        start.bonus[0], start.bonus[1] = self.start.bonus
        self.match = CMatch(rules, start)
        return 0

    cdef int copy_from(self, base.Match other) except -1:
        self.match = (<Match?>other).match
        return 0

    cdef bint needs_deal(self) noexcept:
        return self.match.needs_deal()

    cdef int take_deal(self, deal) except -1:
        cdef uint64_t[2] hands
        if deal is None:
            self.match.shuffle(self.seed)
        else:
            read_whole(deal, hands)
            self.match.deal(hands)
        return 0

    cdef int act(self, uint8_t action) except -1:
        if not holds(self.match.legal(), action):
            return base.REFUSED
        self.match.play(action)
        return base.NEEDS_DEAL if self.match.needs_deal() else base.DONE

    @property
    def turn(self):
        self.ready()
        return None if self.match.is_over() else self.match.turn()

    @property
    def is_over(self):
        return self.match.is_over()

    @property
    def winner(self):
        return self.match.winner if self.match.is_over() else None

    @property
    def number(self):
        return self.match.number

    @property
    def hands(self):
        self.ready()
        return make_hands(self.match.line.now.hands, 2)

    @property
    def state(self):
        self.ready()
        return make_state(self.match.line)

    @property
    def points(self):
        return self.match.points(0), self.match.points(1)

    @property
    def bonus(self):
        return self.match.bonus(0), self.match.bonus(1)

    @property
    def payout(self):
        return self.match.payout().total() if self.match.is_over() else None

    def legal_actions(self):
        """The cards that the player on turn may play; none once the match is over."""
        return base.each_card(self.match.legal())

    @property
    def _payout_terms(self):
        if not self.match.is_over():
            return None
        cdef Payout terms = self.match.payout()
        return terms.for_points, terms.for_bonus, terms.for_unplayed

    @property
    def _result_count(self):
        return self.match.results.size()

    def _result_fields(self, size_t index):
        cdef Result r = self.match.results.at(index)
        return (
            r.number, r.leader, (r.points[0], r.points[1]), (r.bonus[0], r.bonus[1]),
            (r.totals[0], r.totals[1]),
        )

    @property
    def _shuffle_count(self):
        return self.match.dealt.size()

    def _shuffle_fields(self, size_t index):
        cdef Dealt d = self.match.dealt.at(index)
        return self.start.deal + index, make_hands(d.hands, 2), d.first_move, d.first_event
