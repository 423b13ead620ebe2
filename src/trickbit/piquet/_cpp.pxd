# Piquet's C++ rules. The C prefix keeps them apart from the Python classes of the same names.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libcpp cimport bool

from trickbit._core.cpp cimport Line

cdef extern from "trickbit/piquet/view.hpp" namespace "trickbit::piquet" nogil:
    const uint64_t kDeck
    const int kBlancheScore, kBonusAt, kElderMost, kHandSize, kTalonSize
    const int kPoint, kSequence, kSet
    const uint8_t kDraw, kShow, kLeave, kTakeOne
    const int kMostActions "trickbit::piquet::State::kMostCards"

    enum class Answer(uint8_t):
        kNone, kGood, kEqual, kNotGood

    enum class Phase(uint8_t):
        kCount, kExchange, kPlay, kTalon, kOver

    enum class Origin(uint8_t):
        kDeal, kDeclarations, kEnding

    cppclass Talon:
        uint8_t* data()

    cppclass Strength:
        uint8_t length, height

    cppclass Holding:
        uint64_t cards, best
        Strength strength
        uint8_t score

    cppclass CRules "trickbit::piquet::Rules":
        uint8_t younger_least, shortest_point, rouge

    cppclass Contest:
        uint64_t shown[2]
        Strength call
        Answer answer
        uint8_t scores[2]

    cppclass Declarations:
        Contest contests[3]
        uint8_t blanche[2]
        uint8_t rouge[2]
        uint8_t repique[2]

    cppclass Play:
        uint64_t hands[2]
        uint8_t lead, turn, short_of_pique
        uint8_t tricks[2]
        uint8_t counted[2]
        int leader()
        int cards_score(int seat)
        int pique_score(int seat)
        void play(uint8_t card)
        uint64_t legal()
        bint is_over()

    cppclass Exchange:
        uint8_t counts[2]
        uint8_t named
        bool discarded[2]
        bool talon_shown, face_down
        bint has_drawn(int seat)
        int first_left()
        int least(int seat, const CRules&)
        int most(int seat)

    cppclass Actions:
        uint64_t cards
        bint contains(uint8_t action)
        int size()
        uint8_t at "operator[]" (int index)

    cppclass Board:
        Declarations declared
        Play table
        Exchange exchange
        CRules rules
        Origin origin
        Phase phase
        uint16_t carried[2]
        int turn()
        bint is_exchanging()
        int points(int seat)
        int margin_in_hand(int seat)

    cppclass CState "trickbit::piquet::State" (Board):
        CState()
        CState(const uint64_t* hands, const Talon&, const CRules&, bint face_down)
        uint64_t dealt[2]
        uint64_t discards[2]
        Talon talon
        Actions legal()

    cppclass CView "trickbit::piquet::View" (Board):
        CView()
        CView(const Line[CState]&, int seat)
        uint64_t dealt[2]
        uint64_t played[2]
        uint64_t discards
        Talon talon
        Play first
        Actions legal
        uint8_t seat, length
        uint8_t sizes[2]
        uint8_t* history
        uint64_t hand()
        uint64_t known()
        uint64_t unplaced()
        bint awaits_lead()

    CState exchanged "trickbit::piquet::State::exchanged" (const uint64_t*, const CRules&)
    CState ending "trickbit::piquet::State::ending" (
        const uint64_t* hands, int leader, int elder_tricks, const uint16_t* points, bint pique_open
    )
    CState deal(uint64_t seed, uint64_t index, const CRules&)
    Holding holding(int kind, uint64_t hand, int shortest_point)
    bint is_blanche(uint64_t hand)
    int returns(const Board&, int seat)
