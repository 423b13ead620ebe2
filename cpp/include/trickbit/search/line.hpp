// A deal with its history. States keep none, so that a search copies as little as it can.
#pragma once

#include "trickbit/cards.hpp"

namespace trickbit {

template <class State>
struct Line {
  State start, now;
  u8 length = 0;
  Card cards[State::kMostCards] = {};

  constexpr Line() = default;
  constexpr explicit Line(const State& state) : start(state), now(state) {}

  constexpr void play(Card card) {
    now.play(card);
    cards[length++] = card;
  }

  // Replays the rest, so there is no second set of rules to keep in step with `play`.
  constexpr Card undo() {
    assert(length > 0);
    now = start;
    --length;
    for (int i = 0; i < length; ++i) now.play(cards[i]);
    return cards[length];
  }
};

}  // namespace trickbit
