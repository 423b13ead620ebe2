// The last two tricks, solved exactly and without a branch: one byte lane for each way to play
// them.
#pragma once

#include <bit>

#include "trickbit/kozel/solver/trick.hpp"

namespace trickbit::kozel::solver {

class TwoTricks {
  typedef i8 Lanes __attribute__((vector_size(16)));
  typedef u16 Pairs __attribute__((vector_size(16)));
  typedef u32 Quads __attribute__((vector_size(16)));
  typedef u64 Halves __attribute__((vector_size(16)));

 public:
  // `hands` go by place and hold two cards each, `leads` are the leader's legal cards, and no catch
  // is possible. The decisive cards are those of the proof that the value does or does not reach
  // `need`.
  TRICKBIT_INLINE static Bound solve(const Slots* hands, Slots leads, int need, int left) {
    Lanes first[kSeats], second[kSeats], points{}, led{};
    for (int place = 0; place < kSeats; ++place) {
      const int low = lowest(hands[place]), high = highest(hands[place]);
      const Facts &lower = kBySlot[size_t(low)], &higher = kBySlot[size_t(high)];
      const Lanes lows = load(lower.slot), highs = load(higher.slot);
      // A lane that asks for a card that may not be played gets the other.
      Lanes plays_high = (kLane & all(8 >> place)) != 0;
      if (place == 0) {
        plays_high &= all(-int{has(leads, high)});
      } else {
        const Lanes low_follows = load(lower.class_start) == led,
                    high_follows = load(higher.class_start) == led;
        plays_high = (plays_high + high_follows - low_follows) < 0;  // -1 is true
      }
      first[place] = select(plays_high, highs, lows);
      second[place] = first[place] ^ lows ^ highs;
      points += select(plays_high, load(higher.points), load(lower.points));
      if (place == 0) led = class_of(first[0]);
    }

    Lanes bids[kSeats], last_bids[kSeats], last_lead{};
    for (int place = 0; place < kSeats; ++place) bids[place] = bid(first[place], led);
    const Lanes ours = max(bids[0], bids[2]), theirs = max(bids[1], bids[3]);
    const Lanes best = max(ours, theirs);
    for (int place = 0; place < kSeats; ++place) last_lead |= second[place] & (bids[place] == best);
    for (int place = 0; place < kSeats; ++place)
      last_bids[place] = bid(second[place], class_of(last_lead));
    const Lanes our_last = max(last_bids[0], last_bids[2]),
                their_last = max(last_bids[1], last_bids[3]);
    const Lanes values =
        (points & (ours > theirs)) + ((all(left) - points) & (our_last > their_last));

    // Minimax, from the last seat back to the leader. Each step leaves its result in all its lanes.
    const Lanes fourth = min(values, swapped<1>(values)), third = max(fourth, swapped<2>(fourth));
    const Lanes next = min(third, swapped<4>(third)), value = max(next, swapped<8>(next));

    // The proof holds one best card of the team that it is for, and every card of the other.
    const Lanes ours_proof = chosen<8>(next, value) & chosen<2>(fourth, third);
    const Lanes theirs_proof = chosen<4>(third, next) & chosen<1>(values, fourth);
    const Lanes reached = all(-int{value[0] >= need}),
                proof = select(reached, ours_proof, theirs_proof);

    const Lanes runner_up =
        max(min(ours, theirs), max(min(bids[0], bids[2]), min(bids[1], bids[3])));
    const Lanes last_best = max(our_last, their_last);
    const Lanes counts =
        proof & ((our_last > their_last) == reached);  // a trick given up needs no rank
    const Lanes marks[] = {best & proof & rivals(best, runner_up),
                           last_best & counts & rivals(last_best, min(our_last, their_last))};
    // Only four lanes are in the proof.
    const auto words = std::bit_cast<std::array<u8, 32>>(marks);
    Slots decisive = 0;
    u64 lanes = lanes_of(proof);
    for (int i = 0; i < 4; ++i, lanes = without_lowest(lanes))
      decisive |= bit(words[size_t(lowest(lanes))]) | bit(words[size_t(16 + lowest(lanes))]);
    return {value[0], decisive & ~Slots{1}};
  }

 private:
  static constexpr Lanes kLane{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

  // A card's facts in every lane, ready to be an instruction's operand.
  struct alignas(64) Facts {
    i8 slot[16], class_start[16], points[16];
  };

  static constexpr auto kBySlot = [] {
    std::array<Facts, kSlots> table{};
    for (int slot = 0; slot < kSlots; ++slot) {
      Facts& facts = table[size_t(slot)];
      std::fill_n(facts.slot, 16, i8(slot));
      std::fill_n(facts.class_start, 16, i8(8 * class_index(slot)));
      std::fill_n(facts.points, 16, i8(kFacts.points[slot]));
    }
    return table;
  }();

  TRICKBIT_INLINE static Lanes load(const i8 (&bytes)[16]) { return std::bit_cast<Lanes>(bytes); }
  TRICKBIT_INLINE static Lanes all(int value) {
    const i8 byte = i8(value);
    return Lanes{} + byte;
  }
  TRICKBIT_INLINE static Lanes max(Lanes a, Lanes b) { return a > b ? a : b; }
  TRICKBIT_INLINE static Lanes min(Lanes a, Lanes b) { return a < b ? a : b; }
  TRICKBIT_INLINE static Lanes select(Lanes mask, Lanes yes, Lanes no) {
    return no ^ (mask & (yes ^ no));
  }
  TRICKBIT_INLINE static Lanes class_of(Lanes slots) {
    return min(slots, all(kFirstTrump)) & all(~7);
  }

  // The slot of a card that can win, or else -1.
  TRICKBIT_INLINE static Lanes bid(Lanes slots, Lanes led) {
    return slots | ~((class_of(slots) == led) | (slots > all(kFirstTrump - 1)));
  }

  // Whether the best card won by rank.
  TRICKBIT_INLINE static Lanes rivals(Lanes best, Lanes other) { return other >= class_of(best); }

  // Each lane takes the value of the one whose index differs in this bit.
  template <int kBit>
  TRICKBIT_INLINE static Lanes swapped(Lanes lanes) {
    if constexpr (kBit == 1) return Lanes(Pairs(lanes) << 8 | Pairs(lanes) >> 8);
    if constexpr (kBit == 2) return Lanes(Quads(lanes) << 16 | Quads(lanes) >> 16);
    const auto quads = Quads(lanes);
    if constexpr (kBit == 4) return Lanes(Quads{quads[1], quads[0], quads[3], quads[2]});
    return Lanes(Quads{quads[2], quads[3], quads[0], quads[1]});
  }

  // Of each two lanes that differ in this bit, the first that has the result.
  template <int kBit>
  TRICKBIT_INLINE static Lanes chosen(Lanes options, Lanes result) {
    const Lanes is_best = options == result;
    return is_best & ~(swapped<kBit>(is_best) & ((kLane & all(kBit)) != 0));
  }

  TRICKBIT_INLINE static u64 lanes_of(Lanes mask) {
    constexpr u64 kGather = 0x0102040810204080, kLowBits = 0x0101010101010101;
    const auto halves = Halves(mask);
    return (halves[0] & kLowBits) * kGather >> 56 | (halves[1] & kLowBits) * kGather >> 56 << 8;
  }
};

}  // namespace trickbit::kozel::solver
