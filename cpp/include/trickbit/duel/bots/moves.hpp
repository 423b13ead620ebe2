// Which cards a search tries, and in what order.
#pragma once

#include <utility>

#include "trickbit/duel/state.hpp"

namespace trickbit::duel {

// A higher card of a suit is never worse to hold. So of the replies in a suit that score alike,
// only the lowest need be tried.
constexpr Hand useful_replies(Hand hand, Card lead) {
  const auto lowest_by_suit = [](Hand cards) {
    return cards & ~((cards | in_every_suit(0x8000)) - in_every_suit(1));
  };
  const Hand jokers = hand & kJokers, plain = hand ^ jokers, one_joker = jokers & -jokers;
  const Hand lower = in_every_suit(u16(bit(value_of(lead)) - 1));
  const Hand equal = value_cards(value_of(lead));
  return one_joker | lowest_by_suit(plain & lower) | (plain & equal) |
         lowest_by_suit(plain & ~lower & ~equal);
}

// Hands out cards best guess first. Most nodes take only one or two, so nothing is sorted.
struct MoveOrder {
  struct Move {
    Card card;
    int guess;
  };

  int size = 0, keys[kHandSize];

  void add(Card card, int guess) { keys[size++] = guess * 64 + card; }

  Move take() {
    int best = 0;
    for (int i = 1; i < size; ++i) best = keys[i] > keys[best] ? i : best;
    const int key = keys[best];
    keys[best] = keys[--size];
    return {Card(key & 63), key >> 6};
  }
};

}  // namespace trickbit::duel
