// Duel for arrays of states.
#pragma once

#include "trickbit/duel/state.hpp"
#include "trickbit/search/line.hpp"
#include "trickbit/search/states.hpp"

namespace trickbit::duel {

struct Game {
  using Deal = Line<State>;

  static const Line<State>& line(const Deal& deal) { return deal; }
  static void play(Deal& deal, Card card) { deal.play(card); }
  static Key key(const State& state) { return duel::key(state); }
  static int returns(const State& state, int seat, int) { return duel::returns(state, seat); }
};

using States = trickbit::States<Game>;

}  // namespace trickbit::duel
