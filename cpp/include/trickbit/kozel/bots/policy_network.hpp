// The policy network gives each legal card a chance without looking ahead. It plays the search's
// playouts, and says how likely the other seats' cards were. All integers, so every machine plays
// alike.
#pragma once

#include "trickbit/kozel/bots/features.hpp"
#include "trickbit/random.hpp"
#include "trickbit/simd/dispatch.hpp"

namespace trickbit::kozel {

// One hidden layer: the rows of a card's features are summed, cut off at zero and weighed.
struct Weights {
  static constexpr int kUnits = 32;
  static constexpr int kOne = 64;  // the weight 1.0
  alignas(64) i16 rows[Features::kRows][kUnits];
  i16 out[kUnits];
};

// The legal cards, lowest first, each with its logit: the logarithm of its odds, in 1/16.
struct Logits {
  static constexpr int kPerNat = 16;
  static constexpr u32 kBestOdds = 1 << 16;

  int size, best;
  Card cards[kLargestHand];
  int values[kLargestHand];

  // kBestOdds for the best card, and for the others in proportion, with the logits divided by
  // 2 to the power of `softness`.
  TRICKBIT_INLINE u32 odds(int i, int softness = 0) const {
    const int behind = (values[best] - values[i]) >> softness;
    return kFalling[size_t(behind < 255 ? behind : 255)];
  }

  TRICKBIT_INLINE Card draw(u32 word) const {
    u32 total = 0;
    for (int i = 0; i < size; ++i) total += odds(i);
    i32 rest = i32(u64{word} * total >> 32);
    int chosen = 0;
    for (int i = 0; i < size; ++i) {
      rest -= i32(odds(i));
      chosen += rest >= 0;
    }
    return cards[chosen];
  }

 private:
  static constexpr auto kFalling = [] {
    std::array<u32, 256> table{};
    double odds = kBestOdds;
    for (u32& entry : table) {
      entry = u32(odds);
      odds *= 0.9394130628134758;  // e^(-1/16)
    }
    return table;
  }();
};

namespace scalar {

TRICKBIT_INLINE void weigh(const Weights& weights, const Ranking& ranking, const View& view,
                           Hand legal, Logits& logits) {
  const Features features(ranking, view);
  const auto table_rows = features.of_table();
  i16 table[Weights::kUnits];
#pragma GCC unroll 1
  for (int i = 0; i < Weights::kUnits; ++i) {
    i16 sum = 0;
#pragma GCC unroll 16
    for (int row : table_rows) sum = i16(sum + weights.rows[row][i]);
    table[i] = sum;
  }
  int size = 0, best = 0, best_score = INT32_MIN;
  for (Card card : Each(legal)) {
    const auto card_rows = features.of_card(card);
    int total = 0;
#pragma GCC unroll 1
    for (int i = 0; i < Weights::kUnits; ++i) {
      i16 sum = table[i];
#pragma GCC unroll 16
      for (int row : card_rows) sum = i16(sum + weights.rows[row][i]);
      total += i16(sum > 0 ? sum : 0) * weights.out[i];
    }
    logits.cards[size] = card;
    logits.values[size] = total >> 8;
    best = total > best_score ? size : best;
    best_score = total > best_score ? total : best_score;
    ++size;
  }
  logits.size = size;
  logits.best = best;
}

static_assert(Weights::kOne * Weights::kOne >> 8 == Logits::kPerNat);

}  // namespace scalar
}  // namespace trickbit::kozel

#define TRICKBIT_KERNELS "trickbit/kozel/bots/policy_network.inl"
#include "trickbit/simd/each_path.hpp"

namespace trickbit::kozel {

class PolicyNetwork {
 public:
  PolicyNetwork(const Weights& weights, const Rules& rules, simd::Path path)
      : weights_(weights), ranking_(rules), path_(path) {}

  // The view shows the whole hand of the seat on turn.
  Logits operator()(const View& view) const {
    Logits logits;
    TRICKBIT_ON_PATH(path_, weigh(weights_, ranking_, view, view.now().legal(), logits));
    return logits;
  }

  // A card drawn by its chance, given 32 random bits.
  Card card(const View& view, u32 word) const {
    const Hand legal = view.now().legal();
    return without_lowest(legal) ? (*this)(view).draw(word) : Card(lowest(legal));
  }

 private:
  const Weights& weights_;
  Ranking ranking_;
  simd::Path path_;
};

// The view with every hand filled in, for playing on. The hands agree with it.
inline View opened(View view, const Hand* hands) {
  view.line.now = view.with_hands(hands);
  view.unseen = 0;
  return view;
}

}  // namespace trickbit::kozel
