"""The C++ Duel match, under the driver."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libcpp.vector cimport vector

from trickbit._core.cards cimport make_hands
from trickbit._core.cpp cimport Line, holds, kAllCards
from trickbit._game cimport compiled_match as base
from trickbit._game.compiled_match cimport CompiledMatch, Event, Kind, leading_cards
from trickbit.duel._cpp cimport CState, Payout, Score, score
from trickbit.duel._state_core cimport make_state

from trickbit._game import refusals
from trickbit._game.deals import Shuffle
from trickbit.duel import _events

cdef extern from "trickbit/duel/match.hpp" namespace "trickbit::duel" nogil:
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
        vector[Event] events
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


cdef class Match(CompiledMatch):
    cdef CMatch match

    def __cinit__(self):
        self.log, self.moves = &self.match.events, &self.match.moves

    cdef int restart(self) except -1:
        cdef MatchRules rules
        cdef Start start
        rules.target = self.rules.target
        rules.reshuffle = self.rules.reshuffle
        rules.carry_lead = self.rules.carry_lead
        start.number = self.start.deal
        start.leader = -1 if self.start.leader is None else self.start.leader
        start.points[0], start.points[1] = self.start.points
        start.bonus[0], start.bonus[1] = self.start.bonus
        self.match = CMatch(rules, start)
        return 0

    cdef int copy_from(self, CompiledMatch other) except -1:
        self.match = (<Match?>other).match
        return 0

    cdef bint needs_deal(self) noexcept:
        return self.match.needs_deal()

    cdef int take_deal(self, deal) except -1:
        cdef uint64_t[2] hands
        if deal is None:
            self.match.shuffle(self.seed)
        else:
            base.read_whole(deal, 2, kAllCards, hands)
            self.match.deal(hands)
        return 0

    cdef int act(self, uint8_t action) except -1:
        if not holds(self.match.legal(), action):
            return base.REFUSED
        self.match.play(action)
        return base.NEEDS_DEAL if self.match.needs_deal() else base.DONE

    cdef object refusal(self, uint8_t code):
        card = self.action_of(code)
        if not self.match.is_over():
            self.state.play(card)  # the copy of the deal raises its own refusal
        return refusals.over(card, refusals.MATCH_OVER)

    cdef object event(self, Event event):
        if event.kind != Kind.kTrickScored:
            return CompiledMatch.event(self, event)
        cdef Score gains = score(event.cards[0], event.cards[1])
        cdef tuple points = (gains.leader, gains.responder)
        cdef tuple bonus = (gains.leader_bonus, gains.responder_bonus)
        if event.seat == 1:  # the event's pairs are by player
            points, bonus = points[::-1], bonus[::-1]
        return _events.TrickScored(event.seat, leading_cards(event.cards), points, bonus)

    cdef size_t result_count(self) noexcept:
        return self.match.results.size()

    cdef object result(self, size_t index):
        cdef Result result = self.match.results.at(index)
        return _events.DealResult(
            number=result.number,
            leader=result.leader,
            points=(result.points[0], result.points[1]),
            bonus=(result.bonus[0], result.bonus[1]),
            totals=(result.totals[0], result.totals[1]),
        )

    @property
    @cython.critical_section
    def turn(self):
        self.ready()
        return None if self.match.is_over() else self.match.turn()

    @property
    @cython.critical_section
    def is_over(self):
        return self.match.is_over()

    @property
    @cython.critical_section
    def winner(self):
        return self.match.winner if self.match.is_over() else None

    @property
    @cython.critical_section
    def number(self):
        return self.match.number

    @property
    @cython.critical_section
    def hands(self):
        self.ready()
        return make_hands(self.match.line.now.hands, 2)

    @property
    @cython.critical_section
    def state(self):
        self.ready()
        return make_state(self.match.line)

    @property
    @cython.critical_section
    def points(self):
        return self.match.points(0), self.match.points(1)

    @property
    @cython.critical_section
    def bonus(self):
        return self.match.bonus(0), self.match.bonus(1)

    @property
    @cython.critical_section
    def payout(self):
        return self.match.payout().total() if self.match.is_over() else None

    @cython.critical_section
    def legal_actions(self):
        """The cards that the player on turn may play; none once the match is over."""
        return base.each_card(self.match.legal())

    @property
    @cython.critical_section
    def payout_terms(self):
        if not self.match.is_over():
            return None
        cdef Payout terms = self.match.payout()
        return _events.Payout(
            loser_points=self.match.points(1 - self.match.winner),
            winner_bonus=self.match.bonus(self.match.winner),
            unplayed_value=-terms.for_unplayed,
            for_points=terms.for_points,
            for_bonus=terms.for_bonus,
            for_unplayed=terms.for_unplayed,
            total=terms.total(),
        )

    @property
    @cython.critical_section
    def _shuffle_count(self):
        return self.match.dealt.size()

    @cython.critical_section
    def _shuffle(self, size_t index):
        cdef Dealt dealt = self.match.dealt.at(index)
        return Shuffle(
            number=self.start.deal + index,
            hands=make_hands(dealt.hands, 2),
            first_move=dealt.first_move,
            first_event=dealt.first_event,
        )
