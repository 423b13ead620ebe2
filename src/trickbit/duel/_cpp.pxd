# Duel's C++ rules. The C prefix keeps them apart from the Python classes of the same names.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

cdef extern from "trickbit/duel/state.hpp" namespace "trickbit::duel" nogil:
    cdef cppclass Score:
        uint8_t leader, responder, leader_bonus, responder_bonus

    cdef cppclass Payout:
        int64_t for_points, for_bonus, for_unplayed
        int64_t total()

    cdef cppclass CState "trickbit::duel::State":
        CState()
        CState(const uint64_t* hands, int leader)
        uint64_t hands[2]
        uint16_t points[2]
        uint16_t bonus[2]
        uint8_t lead, turn
        uint64_t cards()
        bint is_over()
        int leader()
        uint64_t legal()
        void play(uint8_t card)

    cdef cppclass Key:
        uint8_t* data()
        size_t size()

    Key key(const CState&)
    bint is_deal(const uint64_t* hands)
    Score score(uint8_t lead, uint8_t reply)
    Payout payout(int64_t loser_points, int64_t winner_bonus, uint64_t unplayed)
    int returns(const CState&, int seat)
    int first_leader(const uint64_t* hands)
