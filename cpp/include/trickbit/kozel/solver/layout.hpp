// The solver's numbering of the cards, and the tables that describe what is left of one deal.
#pragma once

#include <algorithm>
#include <array>

#include "trickbit/kozel/state.hpp"

namespace trickbit::kozel::solver {

// A slot orders the cards by class, then by strength, so the best card of a trick is its highest
// slot that can win. With clubs as trumps and 32 cards, where * is the top card and . is unused:
//
//   bit   39              24   23     16   15      8   7       0
//         *QQQQJJJJATK98..     .ATK987.    .ATK987.    .ATK987.
//         trumps               diamonds    hearts      spades
//
// The bit above each class is always clear, so a carry or a borrow never reaches the next class.
using Slots = u64;
inline constexpr int kSlots = 40, kClasses = 4, kTrumpClass = 3, kFirstTrump = 8 * kTrumpClass;
inline constexpr Slots kTrumps = bit(kSlots) - bit(kFirstTrump);
inline constexpr Slots kPastEachClass = bit(7) | bit(15) | bit(23) | bit(kSlots);

constexpr int slot_of(const Rules& rules, Card card) {
  if (has(rules.trumps, card)) return kSlots - 1 - kTopStrength + rules.strength(card);
  return 8 * (suit_of(card) - (suit_of(card) > rules.trump)) + rules.strength(card) - 1;
}

inline constexpr int kTopSlot = slot_of(Rules(), Rules().top);
inline constexpr int kQueenSlot = slot_of(Rules(), kQueenOfClubs);
inline constexpr Slots kCatchPair = bit(kTopSlot) | bit(kQueenSlot);

TRICKBIT_INLINE constexpr int class_index(int slot) {
  return std::min(slot >> 3, int{kTrumpClass});
}
TRICKBIT_INLINE constexpr Slots below(int slot) { return bit(slot) - 1; }

// What a slot means under any deck and trump.
struct SlotFacts {
  Slots same_class[kSlots] = {};
  Slots beaten_by[kSlots] = {};
  u8 points[kSlots] = {};
  Slots like_next = 0;  // the next slot is of the same class and points
};

inline constexpr SlotFacts kFacts = [] {
  SlotFacts facts;
  for (int trump : {kClubs, kSpades}) {  // between them, these fill every slot
    const Rules rules(kDeck36, trump);
    for (Card card : Each(rules.deck())) {
      const int slot = slot_of(rules, card);
      facts.points[slot] = u8(card_points(card));
      for (Card other : Each(rules.deck())) {
        const Card trick[] = {card, other};
        const Slots place = bit(slot_of(rules, other));
        if (has(rules.class_of(card), other)) facts.same_class[slot] |= place;
        if (other != card && trick_winner(rules, trick, 2)) facts.beaten_by[slot] |= place;
      }
    }
  }
  for (int slot = 0; slot + 1 < kSlots; ++slot)
    if (has(facts.same_class[slot], slot + 1) && facts.points[slot] == facts.points[slot + 1])
      facts.like_next |= bit(slot);
  return facts;
}();

// In each class, the lowest of these slots and all above it. Subtracting from the bit past a class
// negates the class, and `x | -x` sets every bit from the lowest of x upwards.
TRICKBIT_INLINE constexpr Slots and_above(Slots slots) {
  return (slots | (kPastEachClass - slots)) & (bit(kSlots) - 1) & ~kPastEachClass;
}

// The cards still held, twice over: as slots, and as a subset of each seat's dealt hand.
struct Cards {
  Slots live = 0;
  u64 held = 0;  // 16 bits a seat
};

// One seat's remaining cards.
struct Holding {
  u32 points;   // a nibble a card, in slot order; only eight fit
  u32 lengths;  // a nibble a class
};

// Who holds the top cards of each class, as a field of bits for each class with the strongest card
// lowest. A seat's two bits stand 32 apart. The last card of a class follows from the lengths, so
// only a fifteenth trump of sixteen is out of reach.
struct Owners {
  static constexpr int kPlainCards = 6, kTrumpCards = 14;
  static constexpr u64 kBothHalves = bit(32) + 1;

  static constexpr int shift(int index) { return kPlainCards * index; }
  static constexpr u32 field(int index) {
    return u32(below(index == kTrumpClass ? kTrumpCards : kPlainCards) << shift(index));
  }
};

// Tables by subset of the cards, so that describing a position takes a few look-ups on any CPU.
class Deal {
 public:
  Slots hands[2 * kSeats];  // twice round the table, so that an index needs no wrapping

  // The cards on the table count as not yet played.
  void set(const State& state) {
    for (int seat = 0; seat < kSeats; ++seat) {
      const int place = next_seat(seat, kSeats - state.leader());
      const Hand played = place < state.played ? bit(state.trick[place]) : 0;
      Slots hand = 0;
      for (Card card : Each(state.hands[seat] | played)) {
        const int slot = slot_of(state.rules, card);
        hand |= bit(slot);
        cards_[slot] = card;
        seats_[slot] = u8(seat);
      }
      hands[seat] = hands[seat + kSeats] = hand;
      tabulate_holdings(seat);
    }
    tabulate_owners(hands[0] | hands[1] | hands[2] | hands[3]);
  }

  Card card(int slot) const { return cards_[slot]; }

  // Takes the card out if it is in, and puts it in if it is out.
  TRICKBIT_INLINE Cards toggled(Cards cards, int slot) const {
    return {cards.live ^ bit(slot), cards.held ^ held_[slot]};
  }

  TRICKBIT_INLINE const Holding& holding(Cards cards, int seat) const {
    return holdings_[seat][u16(cards.held >> 16 * seat)];
  }

  // Laid out as `Owners` says.
  TRICKBIT_INLINE u64 owners(Slots live) const {
    const u8 high = u8(live >> 32);
    const u64 low_trumps = owners_[3][u8(live >> 24)] << count(high);
    return owners_[0][u8(live)] | owners_[1][u8(live >> 8)] | owners_[2][u8(live >> 16)] |
           owners_[4][high] | (low_trumps & Owners::field(kTrumpClass) * Owners::kBothHalves);
  }

 private:
  void tabulate_holdings(int seat) {
    Holding* table = holdings_[seat];
    table[0] = {0, 0};
    size_t size = 1;
    for (int slot : Each(hands[seat])) {
      const u32 points = kFacts.points[slot], unit = 1u << 4 * class_index(slot);
      for (size_t i = 0; i < size; ++i)
        table[size + i] = {table[i].points << 4 | points, table[i].lengths + unit};
      held_[slot] = u64{size} << 16 * seat;
      size *= 2;
    }
  }

  void tabulate_owners(Slots dealt) {
    for (int byte = 0; byte < kSlots / 8; ++byte) {
      const int index = class_index(8 * byte);
      const u32 all = u8(dealt >> 8 * byte);
      u64* table = owners_[byte];
      table[0] = 0;
      for (u32 some = all & -all; some; some = (some - all) & all) {
        const int first = highest(some);
        const u64 seat = seats_[8 * byte + first];
        table[some] = (table[some ^ bit(first)] << 1 | ((seat & 1) | seat >> 1 << 32)
                                                           << Owners::shift(index)) &
                      Owners::field(index) * Owners::kBothHalves;
      }
    }
  }

  u64 held_[kSlots];
  Card cards_[kSlots];
  u8 seats_[kSlots];
  u64 owners_[kSlots / 8][256];
  Holding holdings_[kSeats][1 << kLargestHand];
};

}  // namespace trickbit::kozel::solver
