"""The engine for compiled code. Cython cimports this module, and Numba calls its `function`s."""

cimport cython
from cpython.pycapsule cimport PyCapsule_GetName, PyCapsule_GetPointer
from libc.string cimport memcpy

from trickbit._core.cpp cimport Line, Path
from trickbit._core.job cimport address, chosen_path
from trickbit.duel cimport _cpp as duel_cpp
from trickbit.duel cimport _state_core as duel
from trickbit.duel._states cimport States as DuelStates
from trickbit.kozel cimport _cpp as kozel_cpp
from trickbit.kozel cimport _state_core as kozel
from trickbit.kozel._rules_core cimport Setup
from trickbit.kozel._states cimport CDeal as KozelItem
from trickbit.kozel._states cimport States as KozelStates
from trickbit.tricks cimport _cpp as tricks_cpp
from trickbit.tricks cimport _state_core as tricks
from trickbit.tricks._states cimport States as TricksStates

import ctypes
import sys

import numpy as np

from trickbit._base import checks

cdef extern from "trickbit/native_exports.hpp" namespace "trickbit::native::v1" nogil:
    cdef cppclass Solver "trickbit::native::v1::KozelSolver":
        @staticmethod
        KozelSolver* make(Path)
        int value(const KozelState&, int objective, int team)
        bint reaches(const KozelState&, int at_least, int objective, int team)
        uint8_t best(const KozelState&, int objective)
        void move_values(const KozelState&, int objective, int8_t*)

    cdef cppclass Sampler "trickbit::native::v1::KozelSampler":
        @staticmethod
        KozelSampler* make(const KozelView&, uint64_t seed)
        KozelState draw()

    cdef cppclass AnyGameSolver "trickbit::native::v1::TricksSolver":
        @staticmethod
        TricksSolver* make(Path)
        int value(const TricksState&, int team)
        bint reaches(const TricksState&, int at_least, int team)
        uint8_t best(const TricksState&, int team, int16_t*)

    cdef cppclass AnyGameSampler "trickbit::native::v1::TricksSampler":
        @staticmethod
        TricksSampler* make(const TricksView&, uint64_t seed)
        TricksState draw()

    TricksDeal deal_of(const Line[tricks_cpp.CState]&)
    KozelView view_of(const kozel_cpp.CView&, const kozel_cpp.Policy& screen)
    KozelDeal deal_of(const Line[kozel_cpp.CState]&, uint64_t shown, const kozel_cpp.Policy& screen)
    bint play_if_legal[State](State&, int card)
    void playouts(Path, const KozelState*, size_t, size_t, int, int, uint64_t, int8_t*)
    void playouts(Path, const DuelState*, size_t, size_t, int, uint64_t, int16_t*)
    void playouts(Path, const TricksState*, size_t, size_t, int, uint64_t, int16_t*)
    void write_observation(Path, const TricksView&, uint8_t*)
    void write_observation(Path, const KozelView&, uint8_t*)
    void write_observation(Path, const DuelDeal&, int seat, uint8_t*)
    bint move_values(Path, const DuelState&, uint64_t memory_limit, int16_t*)

__all__ = ["ON_TURN", "PENALTY", "POINTS", "function", "pack"]

globals().update(ON_TURN=ON_TURN, PENALTY=PENALTY, POINTS=POINTS)

cdef dict C_TYPES = {
    "void": None,
    "int": ctypes.c_int,
    "size_t": ctypes.c_size_t,
    "uint64_t": ctypes.c_uint64,
}


def function(name):
    """An exported function as a `ctypes` function, which Numba's `njit` code can call.

    A pointer is an address, or an array given as `packed.ctypes`. Nothing checks it.
    """
    capsules = sys.modules[__name__].__pyx_capi__
    signatures = {key: PyCapsule_GetName(capsule).decode() for key, capsule in capsules.items()}
    without_objects = [key for key in capsules if "PyObject" not in signatures[key]]
    name = checks.one_of(name, "name", without_objects)
    result, _, parameters = signatures[name].removesuffix(")").partition("(")
    kinds = [result] if parameters == "void" else [result, *parameters.split(",")]
    prototype = ctypes.CFUNCTYPE(
        *[ctypes.c_void_p if "*" in kind else C_TYPES[kind.strip()] for kind in kinds]
    )
    return prototype(<size_t>PyCapsule_GetPointer(capsules[name], signatures[name].encode()))


def pack(position, *, history=False):
    """A copy of a state, or of a view with hidden cards, in the form that `function`s take.

    It is a `uint64` array, so copying the array copies the position. A `States` gives a row for
    each state. With `history`, a state is packed as a deal with the cards played, as a view always
    is. A deal is laid out otherwise, and must not go to a function that takes a state.
    """
    cdef KozelView seen
    cdef TricksView tricks_seen
    cdef bint as_deal = checks.flag(history, "history")
    if isinstance(position, kozel.View):
        seen = kozel_view(position)
        return words(&seen, sizeof(seen))
    if isinstance(position, tricks.View):
        tricks_seen = tricks_view(position)
        return words(&tricks_seen, sizeof(tricks_seen))
    if isinstance(position, kozel.State):
        return kozel_rows(KozelStates([position]), as_deal)[0]
    if isinstance(position, duel.State):
        return duel_rows(DuelStates([position]), as_deal)[0]
    if isinstance(position, tricks.State):
        return tricks_rows(TricksStates([position]), as_deal)[0]
    if isinstance(position, KozelStates):
        return kozel_rows(position, as_deal)
    if isinstance(position, DuelStates):
        return duel_rows(position, as_deal)
    if isinstance(position, TricksStates):
        return tricks_rows(position, as_deal)
    found = checks.brief(position)
    raise TypeError(
        f"expected a State or States of kozel, duel or tricks, a kozel.View or a tricks.View, "
        f"not {found}"
    )


cdef object words(const void* value, size_t size):
    packed = np.empty(size // 8, np.uint64)
    memcpy(address(packed), value, size)
    return packed


cdef object kozel_rows(KozelStates states, bint as_deals):
    cdef size_t i, n = states.size()
    cdef size_t size = sizeof(KozelDeal) if as_deals else sizeof(KozelState)
    packed = np.empty((n, size // 8), np.uint64)
    cdef char* rows = <char*>address(packed)
    cdef const KozelItem* item
    cdef kozel_cpp.Policy policy
    cdef KozelDeal deal
    with cython.critical_section(states):
        for i in range(n):
            item = &states.deals.at(i)
            policy = (<Setup>states.rules_at(i)).policy
            deal = deal_of(item.view.line, item.shown, policy if item.screened else policy.only(0))
            memcpy(rows + i * size, <void*>&deal if as_deals else <void*>&deal.now, size)
    return packed


cdef object duel_rows(DuelStates states, bint as_deals):
    cdef size_t i, n = states.size()
    cdef size_t size = sizeof(DuelDeal) if as_deals else sizeof(DuelState)
    packed = np.empty((n, size // 8), np.uint64)
    cdef char* rows = <char*>address(packed)
    cdef const DuelDeal* deal
    with cython.critical_section(states):
        for i in range(n):
            deal = <const DuelDeal*>&states.deals.at(i)
            memcpy(rows + i * size, <void*>deal if as_deals else <void*>&deal.now, size)
    return packed


cdef object tricks_rows(TricksStates states, bint as_deals):
    cdef size_t i, n = states.size()
    cdef size_t size = sizeof(TricksDeal) if as_deals else sizeof(TricksState)
    packed = np.empty((n, size // 8), np.uint64)
    cdef char* rows = <char*>address(packed)
    cdef TricksDeal deal
    with cython.critical_section(states):
        for i in range(n):
            deal = deal_of(states.deals.at(i).line)
            memcpy(rows + i * size, <void*>&deal if as_deals else <void*>&deal.now, size)
    return packed


cdef object expect(given, type kind):
    if not isinstance(given, kind):
        wanted = f"{kind.game}.{kind.__name__}"
        raise TypeError(f"expected a {wanted}, not {type(given).__name__}")
    return given


cdef KozelState kozel_state(state) except *:
    return kozel_deal(state).now


cdef KozelDeal kozel_deal(state) except *:
    cdef kozel.State given = expect(state, kozel.State)
    return deal_of(given.past(), given.shown_cards, given.screen())


cdef KozelView kozel_view(view) except *:
    cdef kozel.View given = expect(view, kozel.View)
    return view_of(given.seen, given.screen())


cdef DuelState duel_state(state) except *:
    return duel_deal(state).now


cdef DuelDeal duel_deal(state) except *:
    cdef Line[duel_cpp.CState] line = (<duel.State>expect(state, duel.State)).past()
    return (<DuelDeal*>&line)[0]  # one C++ type under two names


cdef TricksState tricks_state(state) except *:
    return tricks_deal(state).now


cdef TricksDeal tricks_deal(state) except *:
    return deal_of((<tricks.State>expect(state, tricks.State)).past())


cdef TricksView tricks_view(view) except *:
    return (<TricksView*>&(<tricks.View>expect(view, tricks.View)).seen)[0]


cdef int kozel_turn(const KozelState* state) noexcept nogil:
    return state.turn


cdef uint64_t kozel_legal(const KozelState* state) noexcept nogil:
    return state.legal()


cdef bint kozel_play(KozelState* state, int card) noexcept nogil:
    return play_if_legal(state[0], card)


cdef int kozel_returns(const KozelState* state, int seat, int objective) noexcept nogil:
    return kozel_cpp.returns((<kozel_cpp.CState*>state)[0], seat, <kozel_cpp.Objective>objective)


cdef void kozel_playouts(
    const KozelState* states, size_t n, size_t each, int objective, int team, uint64_t seed,
    int8_t* out,
) noexcept nogil:
    playouts(chosen_path(), states, n, each, objective, team, seed, out)


cdef void kozel_observe(const KozelView* view, uint8_t* out) noexcept nogil:
    write_observation(chosen_path(), view[0], out)


cdef KozelSolver* kozel_solver_new() noexcept nogil:
    return Solver.make(chosen_path())


cdef void kozel_solver_free(KozelSolver* solver) noexcept nogil:
    del solver


cdef int kozel_solve(
    KozelSolver* solver, const KozelState* state, int objective, int team
) noexcept nogil:
    return (<Solver*>solver).value(state[0], objective, team)


cdef bint kozel_reaches(
    KozelSolver* solver, const KozelState* state, int at_least, int objective, int team
) noexcept nogil:
    return (<Solver*>solver).reaches(state[0], at_least, objective, team)


cdef int kozel_best(KozelSolver* solver, const KozelState* state, int objective) noexcept nogil:
    return (<Solver*>solver).best(state[0], objective)


cdef void kozel_move_values(
    KozelSolver* solver, const KozelState* state, int objective, int8_t* out
) noexcept nogil:
    (<Solver*>solver).move_values(state[0], objective, out)


cdef KozelSampler* kozel_sampler_new(const KozelView* view, uint64_t seed) noexcept nogil:
    return Sampler.make(view[0], seed)


cdef void kozel_sampler_free(KozelSampler* sampler) noexcept nogil:
    del sampler


cdef void kozel_sample(KozelSampler* sampler, KozelState* out) noexcept nogil:
    out[0] = (<Sampler*>sampler).draw()


cdef int duel_turn(const DuelState* state) noexcept nogil:
    return state.turn


cdef uint64_t duel_legal(const DuelState* state) noexcept nogil:
    return state.legal()


cdef bint duel_play(DuelState* state, int card) noexcept nogil:
    return play_if_legal(state[0], card)


cdef int duel_returns(const DuelState* state, int seat) noexcept nogil:
    return duel_cpp.returns((<duel_cpp.CState*>state)[0], seat)


cdef void duel_playouts(
    const DuelState* states, size_t n, size_t each, int player, uint64_t seed, int16_t* out
) noexcept nogil:
    playouts(chosen_path(), states, n, each, player, seed, out)


cdef void duel_observe(const DuelDeal* deal, int seat, uint8_t* out) noexcept nogil:
    write_observation(chosen_path(), deal[0], seat, out)


cdef bint duel_move_values(
    const DuelState* state, uint64_t memory_limit, int16_t* out
) noexcept nogil:
    return move_values(chosen_path(), state[0], memory_limit, out)


cdef int tricks_turn(const TricksState* state) noexcept nogil:
    return state.turn


cdef uint64_t tricks_legal(const TricksState* state) noexcept nogil:
    return state.legal()


cdef bint tricks_play(TricksState* state, int card) noexcept nogil:
    return play_if_legal(state[0], card)


cdef int tricks_returns(const TricksState* state, int seat) noexcept nogil:
    return tricks_cpp.returns((<tricks_cpp.CState*>state)[0], seat)


cdef void tricks_playouts(
    const TricksState* states, size_t n, size_t each, int team, uint64_t seed, int16_t* out
) noexcept nogil:
    playouts(chosen_path(), states, n, each, team, seed, out)


cdef void tricks_observe(const TricksView* view, uint8_t* out) noexcept nogil:
    write_observation(chosen_path(), view[0], out)


cdef TricksSolver* tricks_solver_new() noexcept nogil:
    return AnyGameSolver.make(chosen_path())


cdef void tricks_solver_free(TricksSolver* solver) noexcept nogil:
    del solver


cdef int tricks_solve(TricksSolver* solver, const TricksState* state, int team) noexcept nogil:
    return (<AnyGameSolver*>solver).value(state[0], team)


cdef bint tricks_reaches(
    TricksSolver* solver, const TricksState* state, int at_least, int team
) noexcept nogil:
    return (<AnyGameSolver*>solver).reaches(state[0], at_least, team)


cdef int tricks_best(TricksSolver* solver, const TricksState* state, int team) noexcept nogil:
    return (<AnyGameSolver*>solver).best(state[0], team, NULL)


cdef void tricks_move_values(
    TricksSolver* solver, const TricksState* state, int team, int16_t* out
) noexcept nogil:
    (<AnyGameSolver*>solver).best(state[0], team, out)


cdef TricksSampler* tricks_sampler_new(const TricksView* view, uint64_t seed) noexcept nogil:
    return AnyGameSampler.make(view[0], seed)


cdef void tricks_sampler_free(TricksSampler* sampler) noexcept nogil:
    del sampler


cdef void tricks_sample(TricksSampler* sampler, TricksState* out) noexcept nogil:
    out[0] = (<AnyGameSampler*>sampler).draw()
