// The fitted evaluation of a Duel position between tricks.
//
// Each card counts the other cards by how they stand to it: whose they are, lower, equal or higher,
// and of its suit, its colour or neither. One layer of rectified units turns those counts into the
// card's worth, and the worths are summed. The counts are linear in the cards, so a search updates
// the units' inputs as cards go. All is in integers, so every platform computes the same values.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "trickbit/duel/state.hpp"
#include "trickbit/simd/dispatch.hpp"

namespace trickbit::duel::network {

using i64 = std::int64_t;

// Raise this with any change to what an input or a term means. The weights then refuse to compile.
inline constexpr int kFeatureVersion = 1;

inline constexpr int kUnits = 16;
inline constexpr int kRelations = 10;
inline constexpr int kInputs = kSeats * kRelations + 1;  // its own hand, the other hand, a constant
inline constexpr int kPoint = 32;                        // a point of margin, in a value

// [other][card]: how the other card stands to the card. The last relation is "it is a joker".
inline constexpr auto kRelation = [] {
  std::array<std::array<u8, 64>, 64> relation{};
  for (Card other : Each(kAllCards))
    for (Card card : Each(kAllCards)) {
      const int rise = value_of(other) - value_of(card);
      const int kin = std::min(suit_of(other ^ card), 2);
      relation[other][card] = u8(has(kJokers, other) ? 9 : 3 * kin + (rise >= 0) + (rise > 0));
    }
  return relation;
}();

// The weights vary with the cards in a hand and with the scoring tricks that still count (as many
// as the cards, except in a race). They are a sum of terms with these factors, in 256ths.
inline constexpr int kTerms = 5;

constexpr std::array<int, kTerms> factors(int cards, int tricks) {
  const auto nearness = [](int n) { return 4096 / (n + 3) - 256; };
  const int parity = tricks % 2 ? 1 : -1;
  return {256, nearness(cards), 128 * parity, parity * nearness(tricks) / 2,
          512 * (cards - tricks) / cards};
}

// In 4096ths, for half the leader's margin. Side 0 is the leader's.
struct Term {
  i32 input[kSeats][kInputs][kUnits];
  i32 output[kSeats][kUnits];
  i32 direct[1 + kSeats];  // a constant, and each side's jokers
};

using Weights = Term[kTerms];

struct alignas(32) Units {
  i16 of[kUnits];
};

// The inputs of every card's units, indexed by the card.
struct Inputs {
  Units of[64];
};

// The network for one size of hand and one leader. Its arrays are indexed by seat.
struct Network {
  static constexpr int kDropped = 4;  // bits dropped from a unit, so that a hand's sum fits 16 bits

  Units link[kSeats][kSeats][kRelations];  // [the other card's seat][the card's seat]
  Units bias[kSeats];
  alignas(32) i32 output[kSeats][2][kUnits / 2];  // the even units, then the odd
  i64 scale;
  int constant, joker[kSeats];

  Network() = default;

  // Its values are for seat 0.
  Network(const Weights& weights, int cards, int tricks, int leader) {
    const auto factor = factors(cards, tricks);
    const auto mixed = [&](auto member) {  // in units of 2^-20
      i64 sum = 0;
      for (size_t term = 0; term < kTerms; ++term) sum += i64{factor[term]} * member(weights[term]);
      return sum;
    };
    const int sign = leader == 0 ? 1 : -1;
    i64 worth[kSeats][kUnits], most_worth = 1;
    for (int side = 0; side < kSeats; ++side) {
      const int seat = side ^ leader;
      for (int unit = 0; unit < kUnits; ++unit) {
        i64 input[kInputs], widest = 1;
        for (int i = 0; i < kInputs; ++i)
          input[i] = mixed([&](const Term& term) { return term.input[side][i][unit]; });
        for (int i = 0; i < kInputs - 1; ++i) widest = std::max(widest, std::abs(input[i]));
        // No position can take an input past this, so it is given the whole range of 16 bits.
        const i64 bound = State::kMostCards * widest + std::abs(input[kInputs - 1]);
        const auto narrow = [&](i64 x) {
          return i16((x * 65000 + (x < 0 ? -bound : bound)) / (2 * bound));
        };
        for (int i = 0; i < kInputs - 1; ++i)
          link[seat ^ (i / kRelations)][seat][i % kRelations].of[unit] = narrow(input[i]);
        bias[seat].of[unit] = narrow(input[kInputs - 1]);
        worth[seat][unit] =
            mixed([&](const Term& term) { return term.output[side][unit]; }) * bound / 32500;
        most_worth = std::max(most_worth, std::abs(worth[seat][unit]));
      }
      const i64 per_joker = mixed([&](const Term& term) { return term.direct[1 + side]; });
      joker[seat] = int(sign * per_joker * 2 * kPoint / (1 << 20));
    }
    constant =
        int(sign * mixed([](const Term& term) { return term.direct[0]; }) * 2 * kPoint / (1 << 20));
    constexpr int kMostOutput = 1200;  // 32 such products with a hand's sum fit 31 bits
    for (int seat = 0; seat < kSeats; ++seat)
      for (int unit = 0; unit < kUnits; ++unit)
        output[seat][unit % 2][unit / 2] = i32(sign * worth[seat][unit] * kMostOutput / most_worth);
    scale = (most_worth * 2 * kPoint << kDropped) / kMostOutput;
  }

  TRICKBIT_INLINE int value(const Hand* hands, i32 sum) const {
    const auto jokers = [&](int seat) {
      return has(hands[seat], kBlackJoker) + has(hands[seat], kRedJoker);
    };
    return int(sum * scale >> 40) + constant + joker[0] * jokers(0) + joker[1] * jokers(1);
  }
};

// In all three, `hands` are the cards that remain, and `gone` is a card that `seat` has just
// played.
struct Kernels {
  void (*start)(const Network&, const Hand* hands, Inputs& to);
  void (*remove)(const Network&, const Hand* hands, int seat, Card gone, const Inputs& from,
                 Inputs& to);
  int (*value_without)(const Network&, const Hand* hands, int seat, Card gone, const Inputs& from);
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

inline Kernels kernels(simd::Path path) { return TRICKBIT_ON_PATH(path, kKernels); }

}  // namespace trickbit::duel::network
