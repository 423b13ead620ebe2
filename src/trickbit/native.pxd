# The engine for Cython code: plain values and functions that need no GIL. docs/native.md explains.

from libc.stdint cimport int8_t, int16_t, uint8_t, uint16_t, uint32_t, uint64_t

cdef extern from "trickbit/native.hpp" namespace "trickbit" nogil:
    int count(uint64_t hand)
    int lowest(uint64_t hand)  # of a hand that is not empty
    int nth(uint64_t hand, int n)  # n is below count(hand)

    cdef cppclass Random:
        Random()
        Random(uint64_t seed, uint64_t index)
        uint32_t below(uint32_t n)
        uint8_t pick(uint64_t hand)

    cdef cppclass FastRandom:
        FastRandom()
        FastRandom(uint64_t seed, uint64_t index)
        uint32_t below(uint32_t n)
        uint8_t pick(uint64_t hand)

    cdef cppclass KozelRules "trickbit::kozel::Rules":
        KozelRules(uint16_t values, int trump, int catch_penalty, int safe_points)

    const int POINTS "int(trickbit::kozel::Objective::kPoints)"
    const int PENALTY "int(trickbit::kozel::Objective::kPenalty)"
    const int ON_TURN "trickbit::kozel::kTeamOnTurn"

cdef extern from "trickbit/native.hpp" namespace "trickbit::native::v1" nogil:
    cdef cppclass KozelState:
        KozelState()
        KozelState(const KozelRules&, const uint64_t* hands, int leader, int barred, uint8_t lead)
        uint64_t hands[4]
        uint8_t trick[4]
        uint8_t points[2]
        uint8_t turn, played
        bint is_over() const
        bint caught() const
        uint64_t legal() const
        void play(uint8_t card)  # the card must be legal
        int penalty(int team) const  # the deal must be over

    cdef cppclass KozelView:
        uint64_t unseen
        uint8_t seat
        uint64_t hand() const
        uint64_t legal() const
        uint64_t candidates(int seat) const
        void see(uint8_t card)  # the next card, whoever plays it

    cdef cppclass KozelDeal:
        KozelState now
        uint8_t length
        uint8_t* cards
        void play(uint8_t card)
        KozelView view(int seat) const

    cdef cppclass DuelState:
        DuelState()
        DuelState(const uint64_t* hands, int leader)
        uint64_t hands[2]
        uint16_t points[2]
        uint16_t bonus[2]
        uint8_t turn, lead
        bint is_over() const
        uint64_t legal() const
        void play(uint8_t card)  # the card must be legal

    cdef cppclass DuelDeal:
        DuelState now
        uint8_t length
        uint8_t* cards
        void play(uint8_t card)

    cdef cppclass TricksState:
        uint64_t hands[4]
        uint8_t trick[4]
        int16_t points[2]
        uint8_t tricks[2]
        uint8_t turn, played
        int team_on_turn() const
        bint is_over() const
        uint64_t legal() const
        void play(uint8_t card)  # the card must be legal

    cdef cppclass TricksView:
        uint64_t unseen
        uint8_t seat
        uint64_t hand() const
        uint64_t legal() const
        uint64_t candidates(int seat) const
        void see(uint8_t card)  # the next card, whoever plays it

    cdef cppclass TricksDeal:
        TricksState now
        uint8_t length
        uint8_t* cards
        void play(uint8_t card)
        TricksView view(int seat) const

    cdef cppclass KozelSolver
    cdef cppclass KozelSampler
    cdef cppclass TricksSolver
    cdef cppclass TricksSampler

    void play_out(KozelState&, uint8_t (*)(const KozelState&, void*) noexcept nogil, void*)
    void play_out(DuelState&, uint8_t (*)(const DuelState&, void*) noexcept nogil, void*)
    void play_out(TricksState&, uint8_t (*)(const TricksState&, void*) noexcept nogil, void*)


# Copies of Python objects. These need the GIL.
cdef KozelState kozel_state(object state) except *
cdef KozelDeal kozel_deal(object state) except *
cdef KozelView kozel_view(object view) except *
cdef DuelState duel_state(object state) except *
cdef DuelDeal duel_deal(object state) except *
cdef TricksState tricks_state(object state) except *
cdef TricksDeal tricks_deal(object state) except *
cdef TricksView tricks_view(object view) except *

cdef int kozel_turn(const KozelState* state) noexcept nogil
cdef uint64_t kozel_legal(const KozelState* state) noexcept nogil
cdef bint kozel_play(KozelState* state, int card) noexcept nogil
cdef int kozel_returns(const KozelState* state, int seat, int objective) noexcept nogil
cdef void kozel_playouts(
    const KozelState* states, size_t n, size_t each, int objective, int team, uint64_t seed,
    int8_t* out,
) noexcept nogil
cdef void kozel_observe(const KozelView* view, uint8_t* out) noexcept nogil

cdef KozelSolver* kozel_solver_new() noexcept nogil
cdef void kozel_solver_free(KozelSolver* solver) noexcept nogil
cdef int kozel_solve(
    KozelSolver* solver, const KozelState* state, int objective, int team
) noexcept nogil
cdef bint kozel_reaches(
    KozelSolver* solver, const KozelState* state, int at_least, int objective, int team
) noexcept nogil
cdef int kozel_best(KozelSolver* solver, const KozelState* state, int objective) noexcept nogil
cdef void kozel_move_values(
    KozelSolver* solver, const KozelState* state, int objective, int8_t* out
) noexcept nogil

cdef KozelSampler* kozel_sampler_new(const KozelView* view, uint64_t seed) noexcept nogil
cdef void kozel_sampler_free(KozelSampler* sampler) noexcept nogil
cdef void kozel_sample(KozelSampler* sampler, KozelState* out) noexcept nogil

cdef int duel_turn(const DuelState* state) noexcept nogil
cdef uint64_t duel_legal(const DuelState* state) noexcept nogil
cdef bint duel_play(DuelState* state, int card) noexcept nogil
cdef int duel_returns(const DuelState* state, int seat) noexcept nogil
cdef void duel_playouts(
    const DuelState* states, size_t n, size_t each, int player, uint64_t seed, int16_t* out
) noexcept nogil
cdef void duel_observe(const DuelDeal* deal, int seat, uint8_t* out) noexcept nogil
cdef bint duel_move_values(
    const DuelState* state, uint64_t memory_limit, int16_t* out
) noexcept nogil

cdef int tricks_turn(const TricksState* state) noexcept nogil
cdef uint64_t tricks_legal(const TricksState* state) noexcept nogil
cdef bint tricks_play(TricksState* state, int card) noexcept nogil
cdef int tricks_returns(const TricksState* state, int seat) noexcept nogil
cdef void tricks_playouts(
    const TricksState* states, size_t n, size_t each, int team, uint64_t seed, int16_t* out
) noexcept nogil
cdef void tricks_observe(const TricksView* view, uint8_t* out) noexcept nogil

cdef TricksSolver* tricks_solver_new() noexcept nogil
cdef void tricks_solver_free(TricksSolver* solver) noexcept nogil
cdef int tricks_solve(TricksSolver* solver, const TricksState* state, int team) noexcept nogil
cdef bint tricks_reaches(
    TricksSolver* solver, const TricksState* state, int at_least, int team
) noexcept nogil
cdef int tricks_best(TricksSolver* solver, const TricksState* state, int team) noexcept nogil
cdef void tricks_move_values(
    TricksSolver* solver, const TricksState* state, int team, int16_t* out
) noexcept nogil

cdef TricksSampler* tricks_sampler_new(const TricksView* view, uint64_t seed) noexcept nogil
cdef void tricks_sampler_free(TricksSampler* sampler) noexcept nogil
cdef void tricks_sample(TricksSampler* sampler, TricksState* out) noexcept nogil
