// Exact counts of what twelve dealt cards hold.
#pragma once

#include "trickbit/piquet/combinations.hpp"

namespace trickbit::piquet {

// The hands of which every suit, or else every value, passes a test when taken alone. Each group
// multiplies a polynomial whose coefficient n counts the ways to hold n cards.
template <class Test>
constexpr u64 count_hands(bool by_suit, Test passes) {
  std::array<u64, kHandSize + 1> ways{1};
  for (int index = 0; index < (by_suit ? 4 : 8); ++index) {
    const Hand group = kDeck & (by_suit ? suit_cards(index) : value_cards(kSeven + index));
    std::array<u64, kHandSize + 1> more{};
    Hand part = 0;
    do {
      const size_t size = size_t(count(part));
      if (passes(part))
        for (size_t held = size; held <= kHandSize; ++held) more[held] += ways[held - size];
      part = (part - group) & group;  // the next subset
    } while (part);
    ways = more;
  }
  return ways[kHandSize];
}

constexpr u64 all_hands() {
  return count_hands(true, [](Hand) { return true; });
}

constexpr u64 blanche_hands() { return count_hands(true, has_no_court); }

// The hands whose best combination of a class has exactly `length` cards; 0 is none.
constexpr u64 hands_with_best(int kind, int length) {
  const auto up_to = [kind](int most) {
    return count_hands(kind != kSet,
                       [&](Hand part) { return holding(kind, part).strength.length <= most; });
  };
  return up_to(length) - up_to(length - 1);
}

}  // namespace trickbit::piquet
