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

constexpr HandScores hand_scores(Hand hand) {
  return {u8(is_blanche(hand) ? kBlancheScore : 0), point(hand).score, sequences(hand).score,
          sets(hand).score};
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
