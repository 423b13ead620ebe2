// The fitted network, which forecasts in one pass what every lead and reply of a position is worth.
//
// Each card has a vector of units. In each layer a card hears four sums of the other cards' units:
// of the lower and the higher cards of its suit, and of the lower and the higher cards of any suit.
// All is in integers, so every platform computes the same values.
#pragma once

#include <cstring>

#include "trickbit/duel/bots/features.hpp"
#include "trickbit/simd/dispatch.hpp"

#if defined(TRICKBIT_X86)
#include <immintrin.h>
#elif defined(TRICKBIT_NEON)
#include <arm_neon.h>
#endif

namespace trickbit::duel::network {

inline constexpr int kUnits = 32;
inline constexpr int kLayers = 5;
inline constexpr int kWeightBits = 12;        // a weight of 1 is 1 << kWeightBits
inline constexpr int kMostUnit = 4 * kOne;    // so the sum over all cards fits 16 bits, unsigned
inline constexpr int kMostOutput = 8 * kOne;  // and the least is its negative
inline constexpr int kSuitShift = 1;          // a sum over a suit is halved
inline constexpr int kValueShift = 3;         // and one over all suits is divided by 8

// [input / 2][unit][input % 2]: processors multiply and add 16-bit numbers in such pairs.
template <int kRows>
struct alignas(64) Matrix {
  i16 of[kRows * kUnits];
};

// In the units of a product: an input of 1 times a weight of 1 is kOne << kWeightBits.
struct alignas(64) Sums {
  i32 of[kUnits];
};

template <int kRows>
struct Dense {
  Matrix<kRows> matrix;
  Sums bias;
};

struct Layer {
  Matrix<3 * kUnits> by_card;  // from its own units, and the lower and higher cards of its suit
  Dense<2 * kUnits> by_value;  // from all lower and higher cards, the same for cards of one value
};

// Side 0 is the leader's.
struct Weights {
  Dense<kInputs> first[kSeats];
  Layer layers[kLayers];
  Dense<kUnits> last[kSeats];
};

// What the last layer says of a card. kOne is two points of margin.
struct alignas(64) Outputs {
  static constexpr int kKeys = 16;

  i16 key[kKeys];         // the product of a lead's and a reply's is what they do to each other
  i16 price[kRelations];  // half of what its going is worth, by how the reply stands to the lead
  i16 worth;              // its share of every guess
  i16 correction;         // its share of what the best guess misses of the position's value
  i16 unused[kUnits - kKeys - kRelations - 2];
};

// Writes the outputs of each card of a position, indexed by the card.
using Kernel = void (*)(const Weights&, const Position&, Outputs*);

class Forecast {
 public:
  // The position is not over.
  Forecast(Kernel kernel, const Weights& weights, const Position& position) : position_(position) {
    if (is_last_trick(position)) return;
    kernel(weights, position, outputs_);
    for (Card card : Each(position.cards())) {
      worth_ += outputs_[card].worth;
      correction_ += outputs_[card].correction;
    }
  }

  // Whether every guess is exact, with no need of the network.
  static constexpr bool is_last_trick(const Position& position) {
    return count(position.hands[0]) == 1 ||
           (position.horizon.tricks == 1 && !(position.cards() & kJokers));
  }

  // The position's value if these cards are played.
  int guess(Card lead, Card reply) const {
    const Position next = position_.after(lead, reply);
    if (next.is_over()) return gain(lead, reply) - next.edge();
    const Outputs &led = outputs_[lead], &replied = outputs_[reply];
    int product = 0;
    for (int i = 0; i < Outputs::kKeys; ++i) product += led.key[i] * replied.key[i];
    const int how = relation(lead, reply);
    const int rest = worth_ + 2 * (led.price[how] + replied.price[how]) + product / kOne;
    return gain(lead, reply) - next.bounded(next.edge() - rest / kOutputsPerValue);
  }

  // The position's value, given the guess for its best lead and the best reply to that.
  int value(int best_guess) const {
    return position_.bounded(best_guess + correction_ / kOutputsPerValue);
  }

 private:
  static constexpr int kOutputsPerValue = kOne / (2 * kPoint);

  Position position_;
  Outputs outputs_[64];
  int worth_ = 0, correction_ = 0;
};

}  // namespace trickbit::duel::network

#define TRICKBIT_KERNELS "trickbit/duel/bots/network.inl"
#include "trickbit/simd/each_path.hpp"

// As for the table, the fallback is the same code on the compiler's own 16-byte vectors.
#define TRICKBIT_PATH scalar
#define TRICKBIT_WIDTH 16
#include "trickbit/duel/bots/network.inl"
#undef TRICKBIT_PATH
#undef TRICKBIT_WIDTH

namespace trickbit::duel::network {

inline Kernel kernel(simd::Path path) { return TRICKBIT_ON_PATH(path, run); }

}  // namespace trickbit::duel::network
