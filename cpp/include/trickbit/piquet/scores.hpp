// What arrays of hands would score in each class.
#pragma once

#include "trickbit/piquet/combinations.hpp"
#include "trickbit/simd/lanes.hpp"
#include "trickbit/strided.hpp"

namespace trickbit::piquet {

struct HandScores {
  u8 blanche = 0, point = 0, sequence = 0, set = 0;
  constexpr bool operator==(const HandScores&) const = default;
};

inline constexpr auto kSequenceScores = [] {
  std::array<u8, 256> by_suit_byte{};
  for (size_t cards = 0; cards < by_suit_byte.size(); ++cards)
    by_suit_byte[cards] = sequences(Hand{cards} << kSeven).score;
  return by_suit_byte;
}();

// The scores of `holdings`, by tables.
constexpr HandScores hand_scores(Hand hand) {
  HandScores found{u8(is_blanche(hand) * kBlancheScore)};
  for (int suit = 0; suit < 4; ++suit) {
    found.point = std::max(found.point, kPointStrengths[suit_byte(hand, suit)].length);
    found.sequence += kSequenceScores[suit_byte(hand, suit)];
  }
  const SetValues held = set_values(hand);
  const int threes = kPointStrengths[suit_byte(held.threes, 0)].length;
  const int fours = kPointStrengths[suit_byte(held.fours, 0)].length;
  found.set = u8(3 * threes + (1 + kLongScore) * fours);
  return found;
}

namespace scalar {

inline size_t scores(const Hand* hands, size_t n, HandScores* out) {
  for (size_t i = 0; i < n; ++i) {
    if (!has_all(kDeck, hands[i])) return i;
    out[i] = hand_scores(hands[i]);
  }
  return n;
}

}  // namespace scalar

inline constexpr simd::Table kNibbleCounts = simd::tabulate([](int i) { return count(u64(i)); });

}  // namespace trickbit::piquet

#define TRICKBIT_KERNELS "trickbit/piquet/scores.inl"
#include "trickbit/simd/each_path.hpp"

namespace trickbit::piquet {

// Returns the index of the first hand with a card that is not in the deck, or the number of hands.
inline size_t scores(simd::Path path, const Strided& hands, HandScores* out, int workers,
                     Stop& stop) {
  return in_pieces(hands.size, workers, stop, [&](size_t first, size_t n) {
    Hand buffer[kPiece];
    return TRICKBIT_ON_PATH(path, scores(hands.read(first, n, buffer), n, out + first));
  });
}

}  // namespace trickbit::piquet
