// One playout of any game, for a search that needs them one at a time.
#pragma once

#include "trickbit/random.hpp"

namespace trickbit {

// The end of the deal after uniformly random legal play.
template <class State>
constexpr State playout(State state, Random& random) {
  while (!state.is_over()) state.play(random.pick(state.legal()));
  return state;
}

}  // namespace trickbit
