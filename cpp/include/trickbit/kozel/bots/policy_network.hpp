// The policy network gives each legal card a chance without looking ahead. It plays the search's
// playouts, and says how likely the other seats' cards were. All integers, so every machine plays
// alike.
#pragma once

#include "trickbit/kozel/bots/features.hpp"
#include "trickbit/random.hpp"
#include "trickbit/simd/dispatch.hpp"

namespace trickbit::kozel {

// The rows of the table's features are summed, and cut off at zero, into one layer of units. A
// dense layer takes those to a second layer, where each card adds the rows of its own features. The
// second layer is cut off at zero too, and weighed into the card's logit.
struct Weights {
  static constexpr int kTableUnits = 96, kCardUnits = 64;
  // The weight 1.0 in each array. The first layer's sums are scaled from kRowOne to kUnitOne.
  static constexpr int kRowOne = 32, kUnitOne = 16, kDenseOne = 64, kOutOne = 16;

  alignas(64) i16 table[Features::kTableRows][kTableUnits];
  i16 dense[kTableUnits][kCardUnits];
  i16 card[Features::kCardRows][kCardUnits];
  i16 out[kCardUnits];
};

// The legal cards, lowest first, each with its logit: the logarithm of its odds, in 1/16.
struct Logits {
  static constexpr int kPerNat = 16;
  static constexpr double kTemperature = 0.04;  // the penalties that make a factor of e in the odds
  static constexpr u32 kBestOdds = 1 << 16;

  int size, best;
  Card cards[kLargestHand];
  int values[kLargestHand];

  // What the network expects a card to lose against its favourite, in penalties.
  double loss(int i) const { return kTemperature * (values[best] - values[i]) / kPerNat; }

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

// The rows of one layer's features.
template <int kMost>
struct RowList {
  int size = 0;
  u16 rows[kMost];

  TRICKBIT_INLINE void operator()(int row) { rows[size++] = u16(row); }
};

}  // namespace trickbit::kozel

#define TRICKBIT_KERNELS "trickbit/kozel/bots/policy_network.inl"
#include "trickbit/simd/each_path.hpp"

// The fallback is the same code on the compiler's own 16-byte vectors.
#define TRICKBIT_PATH scalar
#define TRICKBIT_WIDTH 16
#include "trickbit/kozel/bots/policy_network.inl"
#undef TRICKBIT_PATH
#undef TRICKBIT_WIDTH

namespace trickbit::kozel {

class PolicyNetwork {
 public:
  PolicyNetwork(const Weights& weights, simd::Path path) : weights_(weights), path_(path) {}

  // The view shows the whole hand of the seat on turn.
  Logits operator()(const View& view) const {
    Logits logits;
    TRICKBIT_ON_PATH(path_, weigh(weights_, view, logits));
    return logits;
  }

  // A card drawn by its chance, given 32 random bits.
  Card card(const View& view, u32 word) const {
    const Hand legal = view.now().legal();
    return without_lowest(legal) ? (*this)(view).draw(word) : Card(lowest(legal));
  }

 private:
  const Weights& weights_;
  simd::Path path_;
};

// The view with every hand filled in, for playing on. The hands agree with it.
inline View opened(View view, const Hand* hands) {
  view.line.now = view.with_hands(hands);
  view.unseen = 0;
  return view;
}

}  // namespace trickbit::kozel
