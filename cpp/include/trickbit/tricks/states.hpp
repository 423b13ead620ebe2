// Point-trick deals in arrays.
#pragma once

#include <array>
#include <cstring>

#include "trickbit/search/states.hpp"
#include "trickbit/tricks/view.hpp"

namespace trickbit::tricks {

// What a deal is worth to a seat: its team's points at the end, and 0 until then.
constexpr int returns(const State& state, int seat) {
  return state.is_over() ? state.points[state.rules.team_of(seat)] : 0;
}

// Equal keys mean the same position under the same rules, by whatever order of play.
using Key = std::array<u8, 223>;

inline Key key(const State& state) {
  Key bytes;
  u8* next = bytes.data();
  const auto append = [&](const auto&... fields) {
    static_assert((sizeof(fields) + ...) == sizeof(Key));
    ((next = std::copy_n(reinterpret_cast<const u8*>(&fields), sizeof(fields), next)), ...);
  };
  const Rules& rules = state.rules;
  append(state.hands, state.trick, state.points, state.tricks, state.turn, rules.suits, rules.rank,
         rules.points, rules.per_trick, rules.last_trick, rules.sweep, rules.seats, rules.teams,
         rules.duties);
  return bytes;
}

// Writes the seat that plays each of these cards, which need not be legal.
constexpr void players(const Rules& rules, int leader, const Card* cards, int n, u8* seats) {
  State state;
  state.rules = rules;
  state.turn = u8(leader);
  for (int i = 0; i < n; ++i) {
    seats[i] = state.turn;
    state.advance(cards[i]);
  }
}

struct InArrays {
  using Deal = View;  // one that knows every card, and so follows what the play has shown

  static const Line<State>& line(const Deal& deal) { return deal.line; }
  static void play(Deal& deal, Card card) { deal.see(card); }
  static int returns(const State& state, int seat, int) { return tricks::returns(state, seat); }
  static Key key(const State& state) { return tricks::key(state); }
};

using States = trickbit::States<InArrays>;

}  // namespace trickbit::tricks
