// A source of playouts: one position, with each row of an array as its hands.
#pragma once

#include "trickbit/cards.hpp"
#include "trickbit/strided.hpp"

namespace trickbit {

// Whether `hands` are the state's cards, with as many for each seat as it has now.
template <class State>
constexpr bool reshares(const State& state, const Hand* hands) {
  Hand cards = 0;
  bool same_sizes = true;
  for (int seat = 0; seat < State::kSeats; ++seat) {
    cards |= hands[seat];
    same_sizes &= count(hands[seat]) == count(state.hands[seat]);
  }
  return same_sizes && cards == state.cards();
}

// Calls `play(source, rows)`. Returns the first row that `accepts` refuses, which also stops the
// call, or else the number of rows. A row is checked as it is read, since another thread may write.
template <class State, class Accepts, class Play>
size_t with_other_hands(const State& position, const Strided& hands, Accepts accepts, Stop& stop,
                        Play play) {
  constexpr size_t kSeats = State::kSeats;
  const size_t rows = hands.size / kSeats;
  std::atomic<size_t> refused{rows};
  const State nothing;
  const auto source = [&, state = position](size_t row) mutable -> const State& {
    Hand buffer[kSeats];
    std::copy_n(hands.read(row * kSeats, kSeats, buffer), kSeats, state.hands);
    if (accepts(state.hands)) return state;
    for (size_t seen = refused; row < seen;) refused.compare_exchange_weak(seen, row);
    stop.request();
    return nothing;
  };
  play(source, rows);
  return refused;
}

}  // namespace trickbit
