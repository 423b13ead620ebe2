# The states of both games for Cython code: plain values that need no GIL. docs/native.md explains.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

cdef extern from "trickbit/random.hpp" namespace "trickbit" nogil:
    int count(uint64_t hand)
    int lowest(uint64_t hand)  # of a hand that is not empty
    int nth(uint64_t hand, int n)  # n is below count(hand)

    cdef cppclass Random:
        Random()
        Random(uint64_t seed, uint64_t index)
        uint32_t below(uint32_t n)
        uint8_t pick(uint64_t hand)

cdef extern from "trickbit/kozel/state.hpp" nogil:
    cdef cppclass KozelRules "trickbit::kozel::Rules":
        KozelRules(uint16_t values, int trump, int catch_penalty, int safe_points)

    cdef cppclass KozelState "trickbit::kozel::State":
        KozelState()
        KozelState(const KozelRules&, const uint64_t* hands, int leader, int barred, uint8_t lead)
        uint64_t hands[4]
        uint8_t trick[4]
        uint8_t points[2]
        uint8_t turn, played
        bint is_over()
        bint caught()
        uint64_t legal()
        void play(uint8_t card)  # the card must be legal
        int penalty(int team)  # the deal must be over

cdef extern from "trickbit/duel/state.hpp" nogil:
    cdef cppclass DuelState "trickbit::duel::State":
        DuelState()
        DuelState(const uint64_t* hands, int leader)
        uint64_t hands[2]
        uint16_t points[2]
        uint16_t bonus[2]
        uint8_t turn, lead
        bint is_over()
        uint64_t legal()
        void play(uint8_t card)  # the card must be legal


# These two replay the public history, so a compiled module depends on no object's layout.

cdef inline KozelState kozel_state(object state) except *:
    from trickbit.kozel import State
    if not isinstance(state, State):
        raise TypeError(f"expected a kozel.State, not {type(state).__name__}")
    cdef uint64_t[4] dealt
    hands, leader, points = state._start
    for seat in range(4):
        dealt[seat] = hands[seat].bits
    rules = state.rules
    cdef KozelState native = KozelState(
        KozelRules(rules.deck.bits & 0xFFFF, state.trump, rules.catch_penalty, rules.safe_points),
        dealt,
        leader,
        (0 in state.barred_teams) + 2 * (1 in state.barred_teams),
        int(state.first_lead or 0),
    )
    native.points[0], native.points[1] = points
    for card in state.history:
        native.play(int(card))
    return native


cdef inline DuelState duel_state(object state) except *:
    from trickbit.duel import State
    if not isinstance(state, State):
        raise TypeError(f"expected a duel.State, not {type(state).__name__}")
    hands, leader = state._start
    cdef uint64_t[2] dealt = [hands[0].bits, hands[1].bits]
    cdef DuelState native = DuelState(dealt, leader)
    for card in state.history:
        native.play(int(card))
    return native
