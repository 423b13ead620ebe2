// The order in which cards are tried. It changes the solver's speed, never its values.
//
// A card's score comes from a network with one hidden layer. Each feature of the position and of
// the card picks a row of weights; the rows are summed, negative sums become zero, and the second
// half of the units is subtracted from the first. benchmarks/fit_kozel_order.cpp fits the weights.
#pragma once

#include <cstring>

#include "trickbit/kozel/solver/trick.hpp"

namespace trickbit::kozel::solver {

inline constexpr int kUnits = 16;

// Where each feature's rows begin.
enum Row : int {
  kTricksRow = 0,
  kOwnNeedRow = kTricksRow + 9,
  kOtherNeedRow = kOwnNeedRow + 14,
  kTrumpsRow = kOtherNeedRow + 14,
  kTopTrumpsRow = kTrumpsRow + 2 * 36,
  kSettingRow = kTopTrumpsRow + 64,
  kPileRow = kSettingRow + 36,
  kLengthsRow = kPileRow + 24,
  kTopsRow = kLengthsRow + 4 * 64,
  kOutlookRow = kTopsRow + 64,
  kStandingRow = kOutlookRow + 10 * 16,
  kRows = kStandingRow + 72,
};

alignas(64) inline constexpr i16 kWeights[kSeats * kRows][kUnits] = {
#include "trickbit/kozel/solver/weights.inc"
};

namespace feature {

template <size_t kSize, size_t kSteps>
constexpr std::array<u8, kSize> buckets(const int (&starts)[kSteps]) {
  std::array<u8, kSize> table{};
  for (size_t i = 0; i < kSize; ++i)
    for (int start : starts) table[i] = u8(table[i] + (int(i) >= start));
  return table;
}

inline constexpr auto kNeed = buckets<80>({1, 3, 5, 8, 11, 13, 16, 22, 28, 35, 43, 53, 66});
inline constexpr auto kPile = buckets<34>({1, 4, 10, 14, 20});
inline constexpr auto kTrumpKind = buckets<16>({4, 5, 7, 11, 14});
inline constexpr auto kKind = [] {
  std::array<u8, kSlots> table{};
  for (int slot = 0; slot < kSlots; ++slot)
    table[size_t(slot)] = u8(slot < kFirstTrump ? std::clamp(slot % 8 - 3, 0, 3)
                                                : 4 + kTrumpKind[size_t(slot - kFirstTrump)]);
  return table;
}();

// Holding::lengths with each length capped at three.
TRICKBIT_INLINE u32 capped(u32 lengths) {
  const u32 is_long = (lengths >> 3 | lengths >> 4) & 0x01010101;
  return (lengths | 6 * is_long) & 0x07070707;
}

TRICKBIT_INLINE int at_most_two(Slots slots) { return std::min(count(slots), 2); }

}  // namespace feature

// Computes the features that hold for the whole trick.
TRICKBIT_INLINE void prepare_order(Trick& trick, const Deal& deal, Cards cards, int setting) {
  for (int team = 0; team < 2; ++team) {
    const u32 first = deal.holding(cards, next_seat(trick.leader, team)).lengths;
    const u32 second = deal.holding(cards, next_seat(trick.leader, team + 2)).lengths;
    trick.lengths[team] = feature::capped(first) | feature::capped(second) << 3;
    trick.trumps[team] = u8(6 * std::min(first >> 25, 5u) + std::min(second >> 25, 5u));
  }
  u32 seats = deal.trump_owners(cards.live) << 24;
  for (int suit = 0; suit < kTrumpClass; ++suit)
    seats |= (deal.plain_owners(cards.live, suit) & 63) << 8 * suit;
  // Subtracts the leader from every two-bit seat at once.
  const u32 turn = u32(next_seat(0, kSeats - trick.leader)) * 0x55555555;
  trick.tops = (seats ^ turn ^ (seats & turn & 0x55555555) << 1) & 0x3F3F3F3F;
  trick.setting = u8(setting);
}

// The features that all cards of the seat on turn share. `sum.add(row)` takes each.
template <int kPlace, class Sum>
TRICKBIT_INLINE void position_features(const Trick& trick, Pile pile, Sum& sum) {
  const int needs[2] = {trick.need - pile.points, trick.left + 1 - trick.need - pile.points};
  sum.add(kTricksRow + trick.tricks - 1);
  sum.add(kOwnNeedRow + feature::kNeed[size_t(std::clamp(needs[kPlace & 1], 0, 79))]);
  sum.add(kOtherNeedRow + feature::kNeed[size_t(std::clamp(needs[~kPlace & 1], 0, 79))]);
  sum.add(kTrumpsRow + trick.trumps[0]);
  sum.add(kTrumpsRow + 36 + trick.trumps[1]);
  sum.add(kTopTrumpsRow + int(trick.tops >> 24));
  sum.add(kSettingRow + trick.setting);
  if (kPlace > 0)
    sum.add(kPileRow + 4 * feature::kPile[pile.points] + 2 * (pile.winner & 1) +
            (pile.led >= kFirstTrump));
}

// Four bits on who can take the trick after this card.
template <int kPlace>
TRICKBIT_INLINE int outlook(const Trick& trick, Pile pile, int slot) {
  if constexpr (kPlace == 0) {
    const Slots led = kFacts.same_class[slot], beats = kFacts.beaten_by[slot];
    const Slots next = legal_cards(trick.hands[1], led);
    const Slots partner = legal_cards(trick.hands[2], led) & beats;
    const Slots last = legal_cards(trick.hands[3], led) & beats;
    return ((next & beats) != 0) + 2 * (last != 0) + 4 * (partner != 0) +
           8 * (partner > ((next & beats) | last));
  } else {
    const bool takes = has(kFacts.beaten_by[pile.best], slot);
    if constexpr (kPlace == 3) {
      return takes + 2 * (pile.winner & 1);
    } else {
      const Slots beats = kFacts.beaten_by[takes ? slot : pile.best];
      const Slots next = trick.legal[kPlace + 1] & beats;
      const bool helped = kPlace == 1 ? (trick.legal[3] & beats) > next : pile.winner == 0;
      return takes + 2 * (next != 0) + 4 * (next == trick.legal[kPlace + 1]) + 8 * helped;
    }
  }
}

template <int kPlace, class Sum>
TRICKBIT_INLINE void card_features(const Trick& trick, Slots live, Pile pile, int slot, Sum& sum) {
  using feature::at_most_two;
  const int shift = 8 * class_index(slot), trump = slot >= kFirstTrump;
  sum.add(kLengthsRow + 128 * trump + u8(trick.lengths[0] >> shift));
  sum.add(kLengthsRow + 128 * trump + 64 + u8(trick.lengths[1] >> shift));
  sum.add(kTopsRow + u8(trick.tops >> shift));
  sum.add(kOutlookRow + 16 * feature::kKind[size_t(slot)] + outlook<kPlace>(trick, pile, slot));
  const Slots above = live & kFacts.same_class[slot] & kFacts.beaten_by[slot];
  sum.add(kStandingRow + 24 * at_most_two(above & trick.hands[next_seat(kPlace, 1)]) +
          8 * at_most_two(above & trick.hands[next_seat(kPlace, 3)]) +
          4 * ((above & trick.hands[next_seat(kPlace, 2)]) != 0) +
          2 * ((above & trick.hands[kPlace]) != 0) + trump);
}

// The hidden layer.
template <int kPlace>
class Units {
 public:
  TRICKBIT_INLINE void add(int row) {
    assert(0 <= row && row < kRows);
    Whole weights;
    std::memcpy(&weights, kWeights[kPlace * kRows + row], sizeof weights);
    sums_ += weights;
  }

  TRICKBIT_INLINE int score() const {
    typedef i16 Half __attribute__((vector_size(kUnits)));
    typedef u64 Words __attribute__((vector_size(kUnits)));
    Half halves[2];
    const Whole active = sums_ > 0 ? sums_ : 0;
    std::memcpy(halves, &active, sizeof halves);
    const auto words = Words(halves[0] - halves[1] + 2048);  // no lane is negative
    return int((words[0] + words[1]) * 0x0001000100010001 >> 48);
  }

 private:
  typedef i16 Whole __attribute__((vector_size(2 * kUnits)));
  Whole sums_{};
};

}  // namespace trickbit::kozel::solver
