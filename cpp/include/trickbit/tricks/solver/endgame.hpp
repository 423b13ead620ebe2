// The last two tricks, solved exactly and without a branch: one byte lane for each way to play
// them. Bit 3 of a lane's number says whether the leader plays its higher card, bit 2 says the same
// of the next seat, and so on.
#pragma once

#include <array>
#include <bit>

#include "trickbit/tricks/solver/trick.hpp"

namespace trickbit::tricks::solver {

template <class Shape>
class TwoTricks {
  typedef i8 Lanes __attribute__((vector_size(16)));
  typedef u16 Pairs __attribute__((vector_size(16)));
  typedef u32 Quads __attribute__((vector_size(16)));
  typedef u64 Halves __attribute__((vector_size(16)));

  static constexpr int kSeats = Shape::kSeats;

 public:
  // The lanes know no catch and no duty but to follow suit, and they count in bytes.
  TRICKBIT_INLINE static bool applies(const Deal& deal, const Trick<Shape>& trick) {
    const bool may_trump = (trick.cards.live ^ trick.hands[0]) & deal.trumps;
    return trick.size == 2 && trick.left <= 127 &&
           !(Shape::kDuties && deal.duties.any() && may_trump);
  }

  // The decisive cards are those of the proof that the value does or does not reach the need.
  TRICKBIT_INLINE static Bound solve(const Deal& deal, const Trick<Shape>& trick, int per_trick) {
    // Step 1. Choose each seat's card. A lane that asks for an illegal card gets the other.
    Played first[kSeats], second[kSeats];
    Lanes points = all(per_trick);
#pragma GCC unroll 4
    for (int place = 0; place < kSeats; ++place) {
      const int high = highest(trick.hands[place]);
      const Deal::Spread &lower = deal.spread[lowest(trick.hands[place])],
                         &higher = deal.spread[high];
      const Played lows{load(lower.slot), load(lower.suit)},
          highs{load(higher.slot), load(higher.suit)};
      Lanes plays_high = (kLane & all(8 >> place)) != 0;
      if (place == 0) {
        plays_high &= all(-int{has(trick.options[0], high)});
      } else {
        const Lanes low_follows = lows.suit == first[0].suit,
                    high_follows = highs.suit == first[0].suit;
        plays_high = (plays_high + high_follows - low_follows) < 0;  // -1 is true
      }
      first[place] = {select(plays_high, highs.slot, lows.slot),
                      select(plays_high, highs.suit, lows.suit)};
      second[place] = {first[place].slot ^ lows.slot ^ highs.slot,
                       first[place].suit ^ lows.suit ^ highs.suit};
      if (Shape::kCardPoints) points += select(plays_high, load(higher.points), load(lower.points));
    }

    // Step 2. Score both tricks.
    const Lanes last_plain = all(deal.first_trump - 1);
    const Contest opening = contest(trick, first, first[0].suit, last_plain);
    Lanes last_led{};
#pragma GCC unroll 4
    for (int place = 0; place < kSeats; ++place)
      last_led |= second[place].suit & (first[place].slot == opening.best());
    const Contest last = contest(trick, second, last_led, last_plain);
    Lanes values = (points & opening.won()) + ((all(trick.left) - points) & last.won());

    // Step 3. Minimax, from the last seat back to the leader.
    Lanes best_for[2] = {all(-1), all(-1)};  // by side: the lanes in which it plays its best cards
    if constexpr (kSeats > 3) choose<1>(trick.side(3), values, best_for);
    if constexpr (kSeats > 2) choose<2>(trick.side(2), values, best_for);
    choose<4>(trick.side(1), values, best_for);
    choose<8>(0, values, best_for);

    // Step 4. The proof holds one best card of the team that it is for, and all of the other's.
    // In it, mark the cards that win by rank. A last trick that the team gives up needs no rank.
    const Lanes reached = all(-int{values[0] >= trick.need});
    const Lanes proof =
        select(reached, best_for[0], best_for[1]) & ((kLane & all(15 >> kSeats)) == 0);
    const Lanes last_rival = min(last.sides[0], last.sides[1]);
    const Lanes marks[] = {
        opening.best() & rivals(opening.best(), opening.runner_up, last_plain),
        last.best() & rivals(last.best(), last_rival, last_plain) & (last.won() == reached)};
    const auto slots = std::bit_cast<std::array<u8, 32>>(marks);
    constexpr int kMostLanes = Shape::kPartnerships ? kSeats : 1 << (kSeats - 1);
    Slots decisive = 0;
    u64 lanes = lanes_of(proof);
#pragma GCC unroll 8
    for (int i = 0; i < kMostLanes; ++i) {
      const size_t lane = size_t(lowest(lanes));
      decisive |= bit(slots[lane]) | bit(slots[16 + lane]);
      if (Shape::kPartnerships || without_lowest(lanes)) lanes = without_lowest(lanes);
    }
    return {values[0], decisive & ~Slots{1}};
  }

 private:
  static constexpr Lanes kLane{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

  struct Played {
    Lanes slot, suit;
  };

  // The best slots of a trick among those that can win it, with 0 for none.
  struct Contest {
    Lanes sides[2], runner_up;

    TRICKBIT_INLINE Lanes best() const { return max(sides[0], sides[1]); }
    TRICKBIT_INLINE Lanes won() const { return sides[0] > sides[1]; }
  };

  TRICKBIT_INLINE static Contest contest(const Trick<Shape>& trick, const Played* cards, Lanes led,
                                         Lanes last_plain) {
    Contest result{};
#pragma GCC unroll 4
    for (int place = 0; place < kSeats; ++place) {
      const Played& card = cards[place];
      const Lanes bid = card.slot & ((card.suit == led) | (card.slot > last_plain));
      const Lanes opposed = all(-trick.side(place));
      result.runner_up = max(result.runner_up, min(result.best(), bid));
      result.sides[0] = max(result.sides[0], bid & ~opposed);
      result.sides[1] = max(result.sides[1], bid & opposed);
    }
    return result;
  }

  // Whether `other` is of the same suit as the `best` card of its trick.
  TRICKBIT_INLINE static Lanes rivals(Lanes best, Lanes other, Lanes last_plain) {
    return other > (last_plain & (best > last_plain));
  }

  // A seat chooses between each two lanes that differ in this bit, and both take the result.
  template <int kBit>
  TRICKBIT_INLINE static void choose(int side, Lanes& values, Lanes* best_for) {
    const Lanes opposed = all(-side), others = swapped<kBit>(values);
    const Lanes result = select(opposed, min(values, others), max(values, others));
    const Lanes is_second = (kLane & all(kBit)) != 0;
    const Lanes chosen = (values == result) & ~((others == result) & is_second);
    best_for[0] &= chosen | opposed;
    best_for[1] &= chosen | ~opposed;
    values = result;
  }

  TRICKBIT_INLINE static Lanes load(const i8 (&bytes)[16]) { return std::bit_cast<Lanes>(bytes); }
  TRICKBIT_INLINE static Lanes all(int value) {
    const i8 byte = i8(value);
    return Lanes{} + byte;
  }

  // No lane is negative, and unsigned bytes have an instruction for these on every processor.
  typedef u8 Bytes __attribute__((vector_size(16)));
  TRICKBIT_INLINE static Lanes max(Lanes a, Lanes b) {
    const Bytes x = Bytes(a), y = Bytes(b);
    return Lanes(x > y ? x : y);
  }
  TRICKBIT_INLINE static Lanes min(Lanes a, Lanes b) {
    const Bytes x = Bytes(a), y = Bytes(b);
    return Lanes(x < y ? x : y);
  }
  TRICKBIT_INLINE static Lanes select(Lanes mask, Lanes yes, Lanes no) {
    return no ^ (mask & (yes ^ no));
  }

  // Each lane takes the value of the one whose number differs in this bit.
  template <int kBit>
  TRICKBIT_INLINE static Lanes swapped(Lanes lanes) {
    if constexpr (kBit == 1) return Lanes(Pairs(lanes) << 8 | Pairs(lanes) >> 8);
    if constexpr (kBit == 2) return Lanes(Quads(lanes) << 16 | Quads(lanes) >> 16);
    const auto quads = Quads(lanes);
    if constexpr (kBit == 4) return Lanes(Quads{quads[1], quads[0], quads[3], quads[2]});
    return Lanes(Quads{quads[2], quads[3], quads[0], quads[1]});
  }

  // A bit for each lane that is set. The product gathers one bit of each byte in the top byte.
  TRICKBIT_INLINE static u64 lanes_of(Lanes mask) {
    constexpr u64 kGather = 0x0102040810204080, kLowBits = 0x0101010101010101;
    const auto halves = Halves(mask);
    return (halves[0] & kLowBits) * kGather >> 56 | (halves[1] & kLowBits) * kGather >> 56 << 8;
  }
};

}  // namespace trickbit::tricks::solver
