// Numbers the subsets of a hand that have one size, in the order of their bit masks.
#pragma once

#include <array>
#include <vector>

#include "trickbit/duel/state.hpp"

namespace trickbit::duel::table {

inline constexpr auto kChoose = [] {
  std::array<std::array<u32, kHandSize + 2>, kHandSize + 1> choose{};
  for (size_t n = 0; n <= kHandSize; ++n) {
    choose[n][0] = 1;
    for (size_t k = 1; k <= n; ++k) choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
  }
  return choose;
}();

constexpr u32 choose(int n, int k) { return kChoose[size_t(n)][size_t(k)]; }

// A subset is a mask over places in a hand. Its rank does not depend on the size of the hand.
constexpr u32 rank_of(u32 subset) {
  u32 rank = 0;
  int taken = 0;
  for (int place : Each(subset)) rank += choose(place, ++taken);
  return rank;
}

constexpr u32 first_subset(int size) { return u32(bit(size) - 1); }

constexpr u32 next_subset(u32 subset) {
  if (!subset) return 0;
  const u32 carried = subset + (subset & -subset);
  return carried | (subset ^ carried) >> 2 >> lowest(subset);
}

// The cards of a hand by place. Jokers come last, so the subsets without them come first.
struct Places {
  Hand hand = 0;
  int size = 0;
  Card cards[kHandSize] = {};
  u8 place[64] = {};

  constexpr Places() = default;
  constexpr explicit Places(Hand held) : hand(held) {
    for (Hand part : {held & ~kJokers, held & kJokers})
      for (Card card : Each(part)) {
        place[card] = u8(size);
        cards[size++] = card;
      }
  }

  constexpr u32 subset(Hand part) const {
    assert(has_all(hand, part));
    u32 mask = 0;
    for (Card card : Each(part)) mask |= u32{1} << place[card];
    return mask;
  }
};

// A way to take one card from a subset: its place, and the rank of what is left.
struct Removal {
  u32 place, rest;
};

// Writes the subset's removals, lowest place first.
TRICKBIT_INLINE void list_removals(u32 subset, u32 rank, int size, Removal* out) {
  for (int i = 0; i < size; ++i) {
    out[i].place = u32(lowest(subset));
    subset &= subset - 1;
  }
  u32 fall = 0;  // what the rank loses when the places above move down by one
  for (int i = size; i > 0; --i) {
    const int place = int(out[i - 1].place);
    fall += choose(place, i);
    out[i - 1].rest = rank - fall;
    fall -= choose(place, i - 1);
  }
}

}  // namespace trickbit::duel::table
