# Kozel's C++ rules. The C prefix keeps them apart from the Python classes of the same names.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint64_t

from trickbit._core.cpp cimport Line

cdef extern from "trickbit/kozel/redeal.hpp" namespace "trickbit::kozel" nogil:
    cdef cppclass CRules "trickbit::kozel::Rules":
        CRules()
        CRules(uint16_t values)
        CRules(uint16_t values, int trump, int catch_penalty, int safe_points)
        uint64_t trumps
        uint16_t values
        uint8_t trump, top, catch_penalty, safe_points
        uint64_t deck()
        uint64_t permanent()
        int hand_size()
        int strength(uint8_t card)

    cdef cppclass Policy:
        uint8_t min_points, suit_length
        bint four_queens, count_trump_suit, top_trumps, team_queens
        Policy only(int reasons)

    cdef enum Reason:
        kFewPoints, kFourQueens, kLongSuit, kTopTrumps, kTeamQueens

    const int kAllPoints
    const uint16_t kDeck24, kDeck28, kDeck32Sixes, kDeck32Sevens, kDeck36
    int hand_points(uint64_t hand)
    bint is_whole_hand(const CRules&, uint64_t hand)
    int hand_reasons(const CRules&, const Policy&, uint64_t hand)
    int seat_reasons(const CRules&, const Policy&, const uint64_t* hands, int seat)
    bint stands(const CRules&, const Policy&, const uint64_t* hands)
    uint64_t evidence(const CRules&, const Policy&, uint64_t hand, Reason)

cdef extern from "trickbit/kozel/state.hpp" namespace "trickbit::kozel" nogil:
    uint64_t duty(const CRules&, uint8_t led, bint barred)
    uint64_t legal_cards(uint64_t hand, uint64_t duty)
    int trick_winner(const CRules&, const uint8_t* trick, int played)
    int caught_queen(const CRules&, const uint8_t* trick, int played)
    void players(const CRules&, int leader, const uint8_t* cards, int n, uint8_t* seats)
    bint is_deal(const CRules&, const uint64_t* hands)
    enum: kMostCards "trickbit::kozel::State::kMostCards"

    cdef enum class Objection(int):
        kNone, kOver, kNotHeld, kMustFollow, kFirstLead, kBarred
        kPlayedBefore, kNotInDeal, kShownVoid, kNoDealLeft

    cdef cppclass CState "trickbit::kozel::State":
        CState()
        CState(const CRules&, const uint64_t* hands, int leader, int barred, uint8_t first_lead)
        uint64_t hands[4]
        CRules rules
        uint8_t trick[4]
        uint8_t points[2]
        uint8_t turn, played, left, barred, first_lead
        int8_t caught_team
        uint64_t cards()
        bint caught()
        bint is_over()
        int leader()
        uint64_t duty()
        uint64_t legal()
        void play(uint8_t card)
        void advance(uint8_t card)
        int penalty(int team)
        Objection objection(uint8_t card)

    cdef cppclass Key:
        uint8_t* data()
        size_t size()

    Key key(const CState&)

cdef extern from "trickbit/kozel/objective.hpp" namespace "trickbit::kozel" nogil:
    cdef enum class Objective(int):
        kPoints, kPenalty
    const int kTeamOnTurn
    int team_for(const CState&, int team)
    int returns(const CState&, int seat, Objective)

cdef extern from "trickbit/kozel/view.hpp" namespace "trickbit::kozel" nogil:
    cdef cppclass CView "trickbit::kozel::View":
        CView()
        CView(const CState& start, uint64_t unseen, int seat)

        @staticmethod
        CView of(const Line[CState]& deal, int seat, uint64_t shown)
        Line[CState] line
        uint64_t unseen
        uint64_t lacks[4]
        uint64_t spent[4]
        uint8_t seat
        uint64_t hand()
        uint64_t legal()
        int hand_size(int seat)
        uint64_t candidates(int seat)
        bint is_possible()
        Objection objection(uint8_t card)
        void see(uint8_t card)
        bint agrees(const uint64_t* hands)
        CView revealed(const uint64_t* hands)

    bint passes(const CState& start, const Policy&)
