from libc.stdint cimport uint8_t, uint64_t

from trickbit.kozel._cpp cimport CRules, Policy

cdef extern from "trickbit/kozel/match_rules.hpp" namespace "trickbit::kozel" nogil:
    cdef enum class TrumpRule(int):
        kClubs, kSpades, kHearts, kDiamonds, kFaceUp, kFaceUpAnew, kLeader, kJack

    cdef enum class Eggs(int):
        kNothing, kDouble, kAdd

    cdef cppclass CDealTerms "trickbit::kozel::DealTerms":
        int catch_penalty, barred
        uint8_t first_lead
        uint64_t shown

    cdef cppclass MatchRules:
        CRules play
        Policy policy
        TrumpRule trump, first_trump
        Eggs eggs
        uint8_t first_leader
        bint eggs_keep_leader, first_lead_forced, first_bars_both, first_catch_loses
        bint on_request, new_trump
        int target, limit, fine, fine_at
        CDealTerms terms(bint is_first, int leader)

    int c_after_eggs "trickbit::kozel::after_eggs" (Eggs, int eggs, int base)


cdef MatchRules match_rules(object source) except *
