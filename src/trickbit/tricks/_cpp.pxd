# The C++ of point-trick games that several bindings share.

from libc.stdint cimport int16_t, uint8_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from trickbit._core.cpp cimport Line
from trickbit._game.states cimport AnyStates

cdef extern from "trickbit/tricks/states.hpp" namespace "trickbit::tricks" nogil:
    enum:
        kFewestSeats, kMostSeats, kLargestHand, kPlainSuits, kTrumps, kMostPoints, kMostSweep
        kMostCards "trickbit::tricks::State::kMostCards"
    const int kTeamOnTurn

    cdef enum class Objection(int):
        kNone, kOver, kNotHeld, kMustFollow, kMustOvertrump, kMustTrump
        kPlayedBefore, kNotInDeal, kShownLacking, kNoDealLeft

    cdef cppclass Duties:
        bint must_trump, must_overtrump, must_undertrump, partner_excuses

    cdef cppclass CRules "trickbit::tricks::Rules":
        int16_t per_trick, last_trick, sweep
        uint8_t seats, teams
        uint8_t points[64]
        Duties duties
        void add(int suit, uint8_t card, int worth)
        uint64_t deck()
        uint64_t trumps()

    cdef cppclass CState "trickbit::tricks::State":
        CState()
        CState(const CRules&, const uint64_t* hands, int leader)
        uint64_t hands[4]
        CRules rules
        uint8_t trick[4]
        int16_t points[2]
        uint8_t tricks[2]
        uint8_t turn, played, left
        uint64_t cards()
        bint is_over()
        int leader()
        int team_meant(int team)
        uint64_t legal()
        Objection objection(uint8_t card)

    cdef cppclass CView "trickbit::tricks::View":
        CView()
        CView(const CState& start, uint64_t unseen, int seat)

        @staticmethod
        CView of(const Line[CState]&, int seat, uint64_t shown)

        Line[CState] line
        uint64_t unseen
        uint8_t seat
        uint64_t hand()
        uint64_t legal()
        int hand_size(int seat)
        uint64_t candidates(int seat)
        Objection objection(uint8_t card)
        bint is_possible()
        void see(uint8_t card)
        bint agrees(const uint64_t* hands)
        CView revealed(const uint64_t* hands)

    cdef cppclass CStates "trickbit::tricks::States" (AnyStates):
        const CView& at(size_t)
        void reserve(size_t) except +
        void append(const CView&, uint32_t tag) except +
        void positions(vector[CState]&) except +

    cdef cppclass Key:
        uint8_t* data()
        size_t size()

    Key key(const CState&)
    int returns(const CState&, int seat)
    bint is_deal(const CRules&, const uint64_t* hands)
    void players(const CRules&, int leader, const uint8_t* cards, int n, uint8_t* seats)
