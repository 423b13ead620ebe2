// The values that trickbit.native hands to a user's compiled code.
#pragma once

#include "trickbit/duel/state.hpp"
#include "trickbit/kozel/objective.hpp"
#include "trickbit/kozel/view.hpp"
#include "trickbit/random.hpp"
#include "trickbit/tricks/view.hpp"

// The signatures of the exported functions name this namespace, and Cython compares them on import.
// Whoever changes a layout below raises its number, and older modules are then refused, not misled.
namespace trickbit::native::v1 {

using KozelState = kozel::State;
using DuelState = duel::State;
using DuelDeal = Line<duel::State>;
using TricksState = tricks::State;
using TricksView = tricks::View;

struct KozelView : kozel::View {
  kozel::Policy screen;  // that the hands are known to have passed
};

// A state with its history, from which a seat's view can be made.
struct TricksDeal : Line<tricks::State> {
  constexpr TricksView view(int seat) const { return tricks::View::of(*this, seat); }
};

// Likewise.
struct KozelDeal : Line<kozel::State> {
  Hand shown = 0;
  kozel::Policy screen;

  constexpr KozelView view(int seat) const { return {kozel::View::of(*this, seat, shown), screen}; }
};

static_assert(sizeof(KozelState) == 64 && sizeof(KozelDeal) == 184 && sizeof(KozelView) <= 256);
static_assert(sizeof(DuelState) == 32 && sizeof(DuelDeal) == 120);
static_assert(sizeof(TricksState) == 232 && sizeof(TricksView) == 600);

// Only the package knows what these hold.
struct KozelSolver;
struct KozelSampler;
struct TricksSolver;
struct TricksSampler;

template <class State>
using Choose = Card (*)(const State& state, void* context);

TRICKBIT_INLINE void play_out(KozelState& state, Choose<KozelState> choose, void* context) {
  state.play_out([&](const KozelState& now)
                     __attribute__((always_inline)) { return choose(now, context); });
}

template <class State>
TRICKBIT_INLINE void play_out(State& state, std::type_identity_t<Choose<State>> choose,
                              void* context) {
  while (!state.is_over()) state.play(choose(state, context));
}

}  // namespace trickbit::native::v1
