// The solver's numbering of the cards of one deal, and the facts that it looks up about them.
#pragma once

#include <algorithm>
#include <vector>

#include "trickbit/tricks/rules.hpp"

namespace trickbit::tricks::solver {

// Each card of the deal has a slot. The slots rise through each plain suit and then through the
// trumps, so the best card of a trick is its highest slot that can win. Belote, with clubs trumps:
//
//   bit   36 35    28 27 26    19 18 17    10  9 8      1  0
//          . J9ATKQ87  . ATKQJ987  . ATKQJ987  . ATKQJ987  .
//            trumps      diamonds    hearts      spades
//
// Each . is a guard. It is never a card, so a carry or a borrow stops there, short of the next
// suit.
using Slots = u64;
inline constexpr int kSlots = kMostSeats * kLargestHand + kSuits + 1;

TRICKBIT_INLINE constexpr Slots below(int slot) { return bit(slot) - 1; }
TRICKBIT_INLINE constexpr Slots above(int slot) { return ~Slots{1} << slot; }

// The slots below all of these.
TRICKBIT_INLINE constexpr Slots under_lowest(Slots slots) { return (slots - 1) & ~slots; }

// The highest slot of a set, or 0 if it is empty.
TRICKBIT_INLINE constexpr int top(Slots slots) { return highest(slots | 1); }

// What a search knows of its game when it is compiled. The rest is data.
template <int kSeatCount, bool kHasPartnerships, bool kHasCardPoints, bool kHasDuties>
struct Shape {
  static constexpr int kSeats = kSeatCount;
  static constexpr bool kPartnerships = kHasPartnerships;  // the teams are known to alternate
  static constexpr bool kCardPoints = kHasCardPoints;      // if not, only tricks score, all alike
  static constexpr bool kDuties = kHasDuties;              // there may be more than following suit
};

// The cards that are still held, in three forms. Each card adds its own part to each.
struct Cards {
  Slots live = 0;
  u64 lengths = 0;  // a digit for each seat's length in each suit, in a mixed radix
  u64 held = 0;     // 16 bits a seat: a subset of the hand that it began with

  TRICKBIT_INLINE Cards operator+(const Cards& more) const {
    return {live + more.live, lengths + more.lengths, held + more.held};
  }
  TRICKBIT_INLINE Cards operator-(const Cards& less) const {
    return {live - less.live, lengths - less.lengths, held - less.held};
  }
};

struct Deal {
  // A byte of a slot's facts in each of 16 lanes, ready to be a vector instruction's operand.
  struct alignas(16) Spread {
    i8 slot[16], suit[16], points[16];  // `suit` is the suit's lowest slot
  };

  // By slot.
  Slots suit[kSlots];
  Cards part[kSlots];
  Card card[kSlots];
  u8 points[kSlots];
  u8 seat[kSlots];
  u8 grade[kSlots];  // of its points, for the move order
  Spread spread[kSlots];

  u8 slot_of[64];                 // by card
  Slots hands[2 * kMostSeats];    // twice round the table, so that an index needs no wrapping
  u8 seats_from[2 * kMostSeats];  // likewise, the seats themselves
  u8 opposed[kMostSeats];         // by seat: a bit for each later seat of the other team
  u8 team[kMostSeats];
  Slots trumps, guards;
  Slots like_next;      // the next slot is of the same suit and points
  Slots rich;           // the cards that are worth most: aces and tens, in most games
  Slots poor;           // those that are worth little or nothing
  Slots blank;          // those that are worth nothing
  Slots owner_bits[2];  // the cards whose seat has this bit set
  int first_trump;
  Duties duties;

  static constexpr int kGrades = 6;

  // `dealt` has a hand for each seat.
  void set(const Rules& rules, const Hand* dealt, bool with_points) {
    duties = rules.duties;
    number(rules, dealt);
    for (int at = 0; at < rules.seats; ++at) {
      hands[at + rules.seats] = hands[at];
      seats_from[at] = seats_from[at + rules.seats] = u8(at);
      team[at] = u8(rules.team_of(at));
      opposed[at] = 0;
      for (int step = 1; step < rules.seats; ++step)
        opposed[at] |= u8((rules.team_of(rules.next_seat(at, step)) != team[at]) << step);
    }
    owner_bits[0] = hands[1] | (rules.seats > 3 ? hands[3] : 0);
    owner_bits[1] = (rules.seats > 2 ? hands[2] : 0) | (rules.seats > 3 ? hands[3] : 0);
    assign_parts(rules.seats);
    if (with_points) tabulate_points(rules.seats);
  }

  // In each suit, the lowest of these slots and all above it. Subtracting from the guard negates
  // the suit's bits, and `x | -x` sets every bit from the lowest of x upwards.
  TRICKBIT_INLINE Slots and_above(Slots slots) const {
    return (slots | (guards - slots)) & ~guards;
  }

  // The points of a seat's cards in order, a byte each. Only eight fit.
  TRICKBIT_INLINE u64 points_held(const Cards& cards, int of) const {
    return points_held_[size_t(of) << hand_size_ | u16(cards.held >> 16 * of)];
  }

 private:
  void number(const Rules& rules, const Hand* dealt) {
    u8 holder[64];
    Hand all = 0;
    for (int at = 0; at < rules.seats; ++at) {
      hands[at] = 0;
      all |= dealt[at];
      for (Card held : Each(dealt[at])) holder[held] = u8(at);
    }
    int most = kRichest;
    for (Card held : Each(all)) most = std::max<int>(most, rules.points[held]);

    guards = like_next = rich = poor = blank = 0;
    seat[0] = 0;
    int slot = 1;
    for (int index = 0; index < kSuits; ++index) {
      const int first = slot;
      const Hand cards = rules.suits[index] & all;
      const Slots slots = below(count(cards)) << first;
      Card by_rank[64];
      u64 ranks = 0;
      for (Card held : Each(cards)) {
        by_rank[rules.rank[held]] = held;
        ranks |= bit(rules.rank[held]);
      }
      for (int rank : Each(ranks)) {
        const Card held = by_rank[rank];
        card[slot] = held;
        slot_of[held] = u8(slot);
        suit[slot] = slots;
        points[slot] = rules.points[held];
        seat[slot] = holder[held];
        grade[slot] = kGradeOf[points[slot] * kRichest / most];
        hands[holder[held]] |= bit(slot);
        blank |= Slots{points[slot] == 0} << slot;
        poor |= Slots{grade[slot] <= 1} << slot;
        rich |= Slots{grade[slot] >= 4} << slot;
        like_next |= Slots{slot > first && points[slot - 1] == points[slot]} << (slot - 1);
        std::fill_n(spread[slot].slot, 16, i8(slot));
        std::fill_n(spread[slot].suit, 16, i8(first));
        std::fill_n(spread[slot].points, 16, i8(points[slot]));
        ++slot;
      }
      first_trump = first;  // the last suit's stays
      trumps = slots;
      if (!cards) continue;
      guards |= bit(slot);
      ++slot;
    }
  }

  // Thirteen cards in five suits have at most 4 * 4 * 4 * 3 * 3 lengths, so a seat needs 10 bits.
  void assign_parts(int seats) {
    for (int at = 0; at < seats; ++at) {
      u64 digit = bit(10 * at), member = bit(16 * at);
      for (Slots rest = hands[at]; rest;) {
        const Slots cards = rest & suit[lowest(rest)];
        for (int slot : Each(cards)) {
          part[slot] = {bit(slot), digit, member};
          member *= 2;
        }
        digit *= u64(count(cards) + 1);
        rest ^= cards;
      }
    }
  }

  void tabulate_points(int seats) {
    hand_size_ = count(hands[0]);
    points_held_.resize(std::max(points_held_.size(), size_t(seats) << hand_size_));
    for (int at = 0; at < seats; ++at) {
      u64* table = &points_held_[size_t(at) << hand_size_];
      table[0] = 0;
      size_t size = 1;
      for (int slot : Each(hands[at])) {
        const u64 worth = points[slot];
        for (size_t i = 0; i < size; ++i) table[size + i] = table[i] << 8 | worth;
        size *= 2;
      }
    }
  }

  // Points above this are scaled down to it before they are graded.
  static constexpr int kRichest = 20;
  static constexpr u8 kGradeOf[kRichest + 1] = {0, 1, 1, 2, 3, 3, 3, 3, 4, 4, 4,
                                                4, 4, 5, 5, 5, 5, 5, 5, 5, 5};

  std::vector<u64> points_held_;  // [seat][subset]
  int hand_size_ = 0;
};

}  // namespace trickbit::tricks::solver
