"""A Kozel match. `trickbit.kozel` completes the class."""

from libc.stdint cimport int8_t, uint8_t, uint64_t
from libcpp.vector cimport vector

from trickbit._core cimport match as base
from trickbit._core.cards cimport card_index, make_hand, make_hands, read_hands
from trickbit._core.cpp cimport Line
from trickbit.kozel._cpp cimport CRules, CState, Policy
from trickbit.kozel._rules_core cimport Setup
from trickbit.kozel._state_core cimport make_state

from trickbit._base.errors import TrickbitError, placed

cdef extern from "trickbit/kozel/match.hpp" namespace "trickbit::kozel" nogil:
    cdef enum class TrumpRule(int):
        pass

    cdef enum class Eggs(int):
        pass

    cdef enum class Phase(int):
        kDealing, kTrump, kRedeal, kPlay, kOver

    const uint8_t kNameTrump, kWaive
    int c_after_eggs "trickbit::kozel::after_eggs" (Eggs, int eggs, int base)

    cdef cppclass MatchRules:
        CRules play
        Policy policy
        TrumpRule trump, first_trump
        Eggs eggs
        uint8_t first_leader
        bint eggs_keep_leader, first_lead_forced, first_bars_both, first_catch_loses
        bint on_request, new_trump
        int target, limit, fine, fine_at

    cdef cppclass Start:
        int number, leader, eggs
        int penalties[2]

    cdef cppclass Result:
        int number, leader, trump, caught_team, redeals
        int points[2]
        int penalties[2]
        int totals[2]

    cdef cppclass Dealt:
        uint64_t hands[4]
        uint8_t face_up[9]
        int8_t trump
        uint8_t fate
        int number
        size_t first_move, first_event

    cdef cppclass CMatch "trickbit::kozel::Match":
        CMatch()
        CMatch(const MatchRules&, const Start&) except +
        Phase phase
        int number, winner, eggs, redeals, leader, trump
        int penalties[2]
        uint64_t shown
        Line[CState] line
        vector[base.Event] events
        vector[base.Move] moves
        vector[Dealt] dealt
        vector[Result] results
        bint is_over()
        bint needs_deal()
        bint has_hands()
        bint has_state()
        bint may_redeal()
        bint screened()
        int turn()
        int dealer()
        int reasons(int seat)
        uint64_t legal()
        bint allows(uint8_t action)
        void deal(const uint64_t* hands, const vector[uint8_t]& order, uint64_t seed) except +
        void shuffle(uint64_t seed) except +
        void skip_rejected(int trump) except +
        void act(uint8_t action) except +

# In the order of the C++ enumerations.
TRUMP_RULES = ("clubs", "spades", "hearts", "diamonds", "face_up", "face_up_anew", "leader", "jack")
EGGS_RULES = ("nothing", "double", "add")
cdef tuple PHASES = ("dealing", "trump", "redeal", "play", "over")


def after_eggs(rule, int eggs, int penalty):
    return c_after_eggs(<Eggs><int>EGGS_RULES.index(rule), eggs, penalty)


cdef int read_whole(Setup setup, hands, uint64_t* words) except -1:
    cdef int seat
    read_hands(hands, 4, words)
    for seat in range(4):
        try:
            setup.whole(words[seat])
        except TrickbitError as error:
            raise placed(f"seat {seat}", error) from None
    return 0


def whole_deal(Setup setup not None, hands):
    """The four hands of a whole deck."""
    cdef uint64_t[4] words
    read_whole(setup, hands, words)
    return make_hands(words, 4)


cdef MatchRules match_rules(Setup setup) except *:
    cdef MatchRules rules
    source = setup.source
    rules.play, rules.policy = setup.rules, setup.policy
    rules.trump = <TrumpRule><int>TRUMP_RULES.index(source.trump)
    rules.eggs = <Eggs><int>EGGS_RULES.index(source.eggs)
    rules.eggs_keep_leader = source.eggs_keep_leader
    rules.target = source.target
    rules.first_trump = <TrumpRule><int>TRUMP_RULES.index(source.first_trump or source.trump)
    rules.first_leader = card_index(source.first_leader)
    rules.first_lead_forced = source.first_lead_forced
    rules.first_bars_both = source.first_bars_both
    rules.first_catch_loses = source.first_catch_loses
    rules.on_request = source.redeal_on_request
    rules.limit = -1 if source.redeal_limit is None else source.redeal_limit
    rules.fine, rules.fine_at = source.redeal_penalty, source.redeal_penalty_at
    rules.new_trump = source.redeal_new_trump
    return rules


cdef class Match(base.Match):
    cdef CMatch match
    cdef Setup any_trump
    cdef Setup setup  # that of the latest `state`

    def __cinit__(self):
        self.log, self.moves = &self.match.events, &self.match.moves

    cdef int restart(self) except -1:
        cdef Start start
        start.number, start.eggs = self.start.deal, self.start.eggs
        start.leader = self.start.leader or 0
        start.penalties[0], start.penalties[1] = self.start.penalties
        self.any_trump, self.setup = Setup(self.rules, 0), None
        self.match = CMatch(match_rules(self.any_trump), start)
        return 0

    cdef int copy_from(self, base.Match other) except -1:
        cdef Match source = <Match?>other
        self.match, self.any_trump, self.setup = source.match, source.any_trump, source.setup
        return 0

    cdef bint needs_deal(self) noexcept:
        return self.match.needs_deal()

    cdef int take_deal(self, deal) except -1:
        cdef uint64_t[4] hands
        cdef vector[uint8_t] order
        if deal is None:
            self.match.shuffle(self.seed)
        elif deal.hands is not None:
            read_whole(self.any_trump, deal.hands, hands)
            for card in deal.order:
                order.push_back(card_index(card))
            self.match.deal(hands, order, self.seed)
        elif self.match.may_redeal():
            self.match.skip_rejected(-1 if deal.trump is None else deal.trump & 3)
        else:
            raise TrickbitError(f"deal {self.number} has more re-deals than the rules allow")
        return 0

    cdef int act(self, uint8_t action) except -1:
        if not self.match.allows(action):
            return base.REFUSED
        self.match.act(action)
        return base.NEEDS_DEAL if self.match.needs_deal() else base.DONE

    @property
    def turn(self):
        self.ready()
        return None if self.match.is_over() else self.match.turn()

    @property
    def phase(self):
        self.ready()
        return PHASES[<int>self.match.phase]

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
    def penalties(self):
        return self.match.penalties[0], self.match.penalties[1]

    @property
    def hands(self):
        self.ready()
        if self.match.has_state():
            return make_hands(self.match.line.now.hands, 4)
        if self.match.has_hands():
            return make_hands(self.match.dealt.back().hands, 4)
        return (make_hand(0),) * 4

    @property
    def state(self):
        self.ready()
        if not self.match.has_state():
            return None
        cdef CRules* rules = &self.match.line.start.rules
        cdef Setup setup = self.setup
        if (
            setup is None
            or setup.rules.trump != rules.trump
            or setup.rules.catch_penalty != rules.catch_penalty
        ):
            self.setup = Setup(self._deal_rules(rules.catch_penalty), rules.trump)
        return make_state(self.setup, self.match.line, self.match.screened(), self.match.shown)

    def legal_actions(self):
        """The cards or the choices open to the seat on turn; none once the match is over."""
        cdef int code
        if self.match.phase == Phase.kPlay:
            return base.each_card(self.match.legal())
        codes = [code for code in range(kNameTrump, kWaive + 1) if self.match.allows(code)]
        return tuple(map(self._action, codes))

    @property
    def _progress(self):
        """The eggs waiting, the re-deals so far, the leader and the dealer."""
        return self.match.eggs, self.match.redeals, self.match.leader, self.match.dealer()

    def _reasons(self, int seat):
        return self.match.reasons(seat & 3) if self.match.phase == Phase.kRedeal else 0

    @property
    def _result_count(self):
        return self.match.results.size()

    def _result_fields(self, size_t index):
        cdef Result r = self.match.results.at(index)
        return (
            r.number, r.leader, r.trump, (r.points[0], r.points[1]),
            r.caught_team if r.caught_team >= 0 else None,
            (r.penalties[0], r.penalties[1]), (r.totals[0], r.totals[1]), r.redeals,
        )

    @property
    def _shuffle_count(self):
        return self.match.dealt.size()

    def _shuffle_fields(self, size_t index):
        cdef Dealt d = self.match.dealt.at(index)
        return (
            d.number, make_hands(d.hands, 4), d.first_move, d.first_event,
            base.leading_cards(d.face_up), d.trump if d.trump >= 0 else None, d.fate,
        )
