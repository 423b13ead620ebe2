// Kozel for arrays of states.
#pragma once

#include "trickbit/kozel/objective.hpp"
#include "trickbit/kozel/view.hpp"
#include "trickbit/search/states.hpp"

namespace trickbit::kozel {

// A deal with its history, and with all that the seats' views are made from. `screened` lies in the
// view's padding, which keeps a deal to 256 bytes: GCC copies a larger one half as fast.
struct Deal {
  [[no_unique_address]] View view;  // knows every hand, and follows what the play has shown
  bool screened = false;            // everyone knows that the hands passed the re-deal check
  Hand shown = 0;                   // the cards whose holder everyone knows

  // The cards in play whose holder `seat` does not know.
  constexpr Hand hidden_from(int seat) const {
    const State& now = view.now();
    return now.cards() & ~(now.hands[seat] | shown | bit(view.line.start.first_lead));
  }
};

struct Game {
  using Deal = kozel::Deal;

  static const Line<State>& line(const Deal& deal) { return deal.view.line; }
  static void play(Deal& deal, Card card) { deal.view.see(card); }
  static Key key(const State& state) { return kozel::key(state); }

  static int returns(const State& state, int seat, int objective) {
    return kozel::returns(state, seat, Objective(objective));
  }
};

using States = trickbit::States<Game>;

}  // namespace trickbit::kozel
