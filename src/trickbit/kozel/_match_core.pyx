"""The C++ Kozel match, under the driver."""

cimport cython
from libc.stdint cimport int8_t, uint8_t, uint64_t
from libcpp.vector cimport vector

from trickbit._core.cards cimport card_index, make_hand, make_hands
from trickbit._core.cpp cimport Line
from trickbit._game cimport compiled_match as base
from trickbit._game.compiled_match cimport CompiledMatch, Event, Kind, leading_cards
from trickbit.kozel._cpp cimport CRules, CState
from trickbit.kozel._match_rules cimport MatchRules, match_rules
from trickbit.kozel._rules_core cimport Setup
from trickbit.kozel._state_core cimport make_state

from trickbit._base.errors import TrickbitError
from trickbit._base.message import Message
from trickbit._base.suit import Suit
from trickbit._game import refusals
from trickbit._game.legal import Legal
from trickbit.kozel import _events
from trickbit.kozel._choice import Choice, parse_action
from trickbit.kozel._deals import Shuffle

cdef extern from "trickbit/kozel/match.hpp" namespace "trickbit::kozel" nogil:
    cdef enum class Phase(int):
        kDealing, kTrump, kRedeal, kPlay, kOver

    cdef enum class Objection "trickbit::kozel::Match::Objection" (int):
        kOver, kCard, kTrumpDue, kTrumpSet, kAnswerDue, kNoReason, kDealStands, kTooLate

    cdef enum class Fate "trickbit::kozel::Dealt::Fate" (uint8_t):
        kStands, kRejected, kNoTrump

    const uint8_t kNameTrump, kClaim, kWaive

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
        uint8_t* face_up
        int8_t trump
        Fate fate
        int number
        size_t first_move, first_event

    cdef cppclass CMatch "trickbit::kozel::Match":
        CMatch()
        CMatch(const MatchRules&, const Start&) except +
        MatchRules rules
        Phase phase
        int number, winner, eggs, redeals, leader, trump
        int penalties[2]
        uint64_t shown
        Line[CState] line
        vector[Event] events
        vector[base.Move] moves
        vector[Dealt] dealt
        vector[Result] results
        bint is_over()
        bint needs_deal()
        bint has_hands()
        bint has_state()
        bint may_redeal()
        bint screened()
        bint leader_is_known()
        int turn()
        int dealer()
        int reasons(int seat)
        uint64_t legal()
        bint allows(uint8_t action)
        Objection objection(uint8_t action)
        void deal(const uint64_t* hands, const vector[uint8_t]& order, uint64_t seed) except +
        void shuffle(uint64_t seed) except +
        void skip_rejected(int trump) except +
        void act(uint8_t action) except +

cdef dict PHASES = {
    <int>Phase.kTrump: "trump",
    <int>Phase.kRedeal: "redeal",
    <int>Phase.kPlay: "play",
    <int>Phase.kOver: "over",
}
cdef dict FATES = {
    <int>Fate.kStands: "stands", <int>Fate.kRejected: "rejected", <int>Fate.kNoTrump: "no trump"
}
cdef dict CHOICES = {kNameTrump + suit: Choice.trump(suit) for suit in Suit}
CHOICES.update({kClaim: Choice.CLAIM, kWaive: Choice.WAIVE})
cdef dict CODES = {choice: code for code, choice in CHOICES.items()}
cdef dict REASONS = {
    <int>Objection.kTrumpDue: Message("trump_due", "it must name the trump"),
    <int>Objection.kTrumpSet: Message("trump_set", "the trump is set"),
    <int>Objection.kAnswerDue: Message("answer_due", "it must answer about a re-deal"),
    <int>Objection.kNoReason: Message("no_reason", "its hand gives no reason"),
    <int>Objection.kDealStands: Message("deal_stands", "the deal has been checked, and stands"),
    <int>Objection.kTooLate: Message(
        "too_late", "after the first card, no reason can undo the deal"
    ),
}


cdef class Match(CompiledMatch):
    cdef CMatch match
    cdef Setup setup  # that of the latest `state`

    def __cinit__(self):
        self.log, self.moves = &self.match.events, &self.match.moves

    cdef int restart(self) except -1:
        cdef Start start
        start.number = self.start.deal
        start.eggs = self.start.eggs
        start.leader = self.start.leader or 0
        start.penalties[0], start.penalties[1] = self.start.penalties
        self.setup = None
        self.match = CMatch(match_rules(self.rules), start)
        return 0

    cdef int copy_from(self, CompiledMatch other) except -1:
        self.match = (<Match?>other).match
        return 0

    cdef bint needs_deal(self) noexcept:
        return self.match.needs_deal()

    cdef int take_deal(self, deal) except -1:
        cdef uint64_t[4] hands
        cdef vector[uint8_t] order
        if deal is None:
            self.match.shuffle(self.seed)
        elif deal.hands is not None:
            base.read_whole(deal.hands, 4, self.match.rules.play.deck(), hands)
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

    cdef object refusal(self, uint8_t code):
        cdef Objection objection = self.match.objection(code)
        action = self.action_of(code)
        if objection == Objection.kOver:
            return refusals.over(action, refusals.MATCH_OVER)
        if objection == Objection.kCard:
            self.state.play(action)  # the copy of the deal raises its own refusal
        cause = REASONS[<int>objection]
        return refusals.cannot_play(self.turn, action, cause, self.legal_actions())

    cdef int action_code(self, action) except -1:
        action = parse_action(action)
        return CODES[action] if isinstance(action, Choice) else card_index(action)

    cdef object action_of(self, uint8_t code):
        return CHOICES.get(code) or CompiledMatch.action_of(self, code)

    cdef object event(self, Event event):
        if event.kind == Kind.kTrumpSet:
            seat = event.seat if event.seat >= 0 else None
            return _events.TrumpSet(Suit(event.value), seat, leading_cards(event.cards))
        if event.kind == Kind.kAnswered:
            return _events.Answered(event.seat)
        if event.kind == Kind.kRedealt:
            return _events.Redealt()
        if event.kind == Kind.kFined:
            return _events.Fined(team=event.side, penalty=event.value)
        if event.kind == Kind.kCaught:
            return _events.Caught(event.seat, leading_cards(event.cards), team=event.side)
        return CompiledMatch.event(self, event)

    cdef size_t result_count(self) noexcept:
        return self.match.results.size()

    cdef object result(self, size_t index):
        cdef Result result = self.match.results.at(index)
        return _events.DealResult(
            number=result.number,
            leader=result.leader,
            trump=Suit(result.trump),
            points=(result.points[0], result.points[1]),
            caught_team=result.caught_team if result.caught_team >= 0 else None,
            penalties=(result.penalties[0], result.penalties[1]),
            totals=(result.totals[0], result.totals[1]),
            redeals=result.redeals,
        )

    @property
    @cython.critical_section
    def turn(self):
        self.ready()
        return None if self.match.is_over() else self.match.turn()

    @property
    @cython.critical_section
    def phase(self):
        self.ready()
        return PHASES[<int>self.match.phase]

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
    def penalties(self):
        return self.match.penalties[0], self.match.penalties[1]

    @property
    @cython.critical_section
    def hands(self):
        self.ready()
        if self.match.has_state():
            return make_hands(self.match.line.now.hands, 4)
        if self.match.has_hands():
            return make_hands(self.match.dealt.back().hands, 4)
        return (make_hand(0),) * 4

    @property
    @cython.critical_section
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
            self.setup = Setup(self.rules._with_catch(rules.catch_penalty), rules.trump)
        return make_state(self.setup, self.match.line, self.match.screened(), self.match.shown)

    @cython.critical_section
    def legal_actions(self):
        """The cards or the choices open to the seat on turn; none once the match is over."""
        if self.match.phase == Phase.kPlay:
            return base.each_card(self.match.legal())
        choices = [choice for code, choice in CHOICES.items() if self.match.allows(code)]
        return Legal.of(choices, parse_action)

    @cython.critical_section
    def _public(self):
        """The fields of a view that every seat may know and that no property gives."""
        self.ready()
        cdef bint is_known = self.match.leader_is_known()
        cdef bint has_state = self.match.has_state()
        return {
            "eggs": self.match.eggs,
            "redeals": self.match.redeals,
            "leader": self.match.leader if is_known else None,
            "dealer": self.match.dealer() if is_known else None,
            "face_up": leading_cards(self.match.dealt.back().face_up) if has_state else (),
        }

    @cython.critical_section
    def _reasons(self, int seat):
        return self.match.reasons(seat & 3) if self.match.phase == Phase.kRedeal else 0

    @property
    @cython.critical_section
    def _shuffle_count(self):
        return self.match.dealt.size()

    @cython.critical_section
    def _shuffle(self, size_t index):
        cdef Dealt dealt = self.match.dealt.at(index)
        return Shuffle(
            number=dealt.number,
            hands=make_hands(dealt.hands, 4),
            first_move=dealt.first_move,
            first_event=dealt.first_event,
            face_up=leading_cards(dealt.face_up),
            trump=Suit(dealt.trump) if dealt.trump >= 0 else None,
            fate=FATES[<int>dealt.fate],
        )
