// The transposition table. An entry is a proof that holds for a whole family of positions.
//
// A proof that a team takes so many points relies on the order of only the top few cards of each
// class: those down to the lowest that won a trick by rank. It holds wherever the same seat leads,
// each seat has as many cards of each class, and those top cards lie alike (partition search:
// Ginsberg, 1996). Cards need not even be worth the same. Pair each seat's cards in order, and the
// team's total falls by no more than the paired cards have fallen in points.
//
// An example. Three tricks are left, nobody has a trump, and North leads:
//
//              North      East       South      West
//   proved     AS AH 7D   KS 8H 7H   8S KH 9H   7S KD 8D
//
// North and South take at least 30 by cashing AS and AH and giving the last trick up. Only the two
// aces had to win by rank, so the entry keeps the lengths, the owners of the top spade and the top
// heart, and each seat's points in order. On another line East has kept a different spade:
//
//   met later  AS AH 7D   9S 8H 7H   8S KH 9H   7S KD 8D
//
// The lengths and the two top cards agree. East's spade has fallen from 4 points to 0 and no other
// card has fallen, so the same play takes at least 26. Any need up to 26 is settled with no search.
#pragma once

#include <algorithm>
#include <vector>

#include "trickbit/kozel/solver/trick.hpp"

namespace trickbit::kozel::solver {

class Table {
  typedef u8 Bytes __attribute__((vector_size(16)));
  typedef u32 Points __attribute__((vector_size(16)));  // Holding::points of each seat
  typedef u64 Words __attribute__((vector_size(16)));

 public:
  // A position at the start of a trick, as the table sees it. A hand has at most eight cards.
  struct Key {
    Points points;
    u64 shape = 0;  // the length of every class in every hand, the leader, and `variant`
    u64 owners;

    // `variant`, below 4, keeps apart searches that treat the catch differently.
    TRICKBIT_INLINE Key(const Deal& deal, Cards cards, int leader, int variant)
        : owners(deal.owners(cards.live)) {
      const Holding &a = deal.holding(cards, 0), &b = deal.holding(cards, 1);
      const Holding &c = deal.holding(cards, 2), &d = deal.holding(cards, 3);
      points = Points{a.points, b.points, c.points, d.points};
      // The last seat's number of trumps follows from the rest, which leaves its nibble free.
      shape =
          (u64{d.lengths} << 52 | u64{c.lengths} << 36 | u64{b.lengths} << 20 | a.lengths << 4) +
          u64(leader + 4 * variant);
    }
  };

  Table() : families_(size_t{1} << kIndexBits), entries_(kFewestEntries) { clear(); }

  void clear() {
    used_ = 1;  // 0 ends a list
    ++epoch_;
    if (epoch_ != 0) return;
    std::fill(families_.begin(), families_.end(), Family{});
    epoch_ = 1;
  }

  // Whether some proof settles if the leader's team takes `need` of the `left` points.
  TRICKBIT_INLINE bool find(const Key& key, Slots live, int need, int left, Bound& found) {
    Family& family = families_[index(key)];
    if (family.shape != key.shape || family.epoch != epoch_) return false;
    Entry* const entries = entries_.data();
    for (u32* link = &family.first; *link & kIndexMask; link = &entries[*link & kIndexMask].next) {
      const u32 at = *link & kIndexMask;
      Entry& entry = entries[at];
      const u64 differences = entry.owners ^ key.owners;
      if (u32(differences | differences >> 32) & entry.decisive) continue;
      const int by_other = -int(entry.next >> kOtherTeamBit & 1);  // all ones or none
      const int taken = (i32(entry.next) >> kTakenShift) - fall(entry.points, key.points);
      // `taken` if the proof is for the leader's team, or else `left - taken`.
      const int value = ((taken ^ by_other) - by_other) + (left & by_other);
      if (((value - need) ^ by_other) < 0) continue;
      *link ^= at ^ (entry.next & kIndexMask);  // move it to the front
      entry.next = (entry.next & ~kIndexMask) | family.first;
      family.first = at;
      found = {value, slots_of(entry.decisive, live)};
      return true;
    }
    return false;
  }

  TRICKBIT_INLINE void add(const Key& key, Slots live, int need, int left, Bound bound) {
    const Slots ordered = and_above(bound.decisive) & live;
    const int trumps = count(ordered & kTrumps);
    if (trumps > Owners::kTrumpCards) return;
    u64 decisive = below(trumps) << Owners::shift(kTrumpClass);
    for (int suit = 0; suit < kTrumpClass; ++suit)
      decisive |=
          below(count(u8(ordered >> 8 * suit))) << Owners::shift(suit) & Owners::field(suit);
    if (used_ == entries_.size()) make_room();
    Family& family = families_[index(key)];
    const u32 next = family.first * ((family.shape == key.shape) & (family.epoch == epoch_));
    const bool by_other = bound.value < need;
    const u32 taken = u32(by_other ? left - bound.value : bound.value);
    Entry& entry = entries_[used_];
    entry.points = key.points;
    entry.owners = key.owners;
    entry.decisive = u32(decisive);
    entry.next = next | u32{by_other} << kOtherTeamBit | taken << kTakenShift;
    family = {key.shape, used_, epoch_};
    ++used_;
  }

 private:
  static constexpr int kIndexBits = 13, kOtherTeamBit = 19, kTakenShift = 20;
  static constexpr u32 kFewestEntries = 1024, kIndexMask = below(kOtherTeamBit);

  struct Entry {
    Points points;
    u64 owners;
    u32 decisive;  // the bits of `owners` that the proof relies on
    u32 next;      // and, in the spare bits, which team the proof is for and what that team takes
  };

  // The entries of one shape, most recently used first.
  struct Family {
    u64 shape = 0;
    u32 first = 0, epoch = 0;
  };

  // [set][n]: the n-th highest bit of a byte, counted from 1, or 0 if there is none.
  static constexpr auto kFromTop = [] {
    std::array<std::array<u8, 16>, 256> table{};
    for (size_t set = 0; set < 256; ++set)
      for (int n = 1; n <= count(set); ++n)
        table[set][size_t(n)] = u8(bit(nth(set, count(set) - n)));
    return table;
  }();

  TRICKBIT_INLINE static size_t index(const Key& key) {
    return size_t((key.shape ^ key.shape >> 29) * 0x9E3779B97F4A7C15 >> (64 - kIndexBits));
  }

  // The lowest decisive card of each class.
  TRICKBIT_INLINE static Slots slots_of(u32 decisive, Slots live) {
    const u8 high = u8(live >> 32);
    const int trumps = count(decisive & Owners::field(kTrumpClass));
    Slots slots = Slots{kFromTop[high][size_t(trumps)]} << 32 |
                  Slots{kFromTop[u8(live >> 24)][size_t(std::max(trumps - count(high), 0))]} << 24;
    for (int suit = 0; suit < kTrumpClass; ++suit)
      slots |= Slots{kFromTop[u8(live >> 8 * suit)][size_t(count(decisive & Owners::field(suit)))]}
               << 8 * suit;
    return slots;
  }

  // The sum, over the cards, of how far each is worth less `now` than `then`.
  TRICKBIT_INLINE static int fall(Points then, Points now) {
    const Bytes a0 = Bytes(then) & 15, a1 = Bytes(then >> 4) & 15;
    const Bytes b0 = Bytes(now) & 15, b1 = Bytes(now >> 4) & 15;
    const auto falls = Words(((a0 > b0 ? a0 : b0) - b0) + ((a1 > b1 ? a1 : b1) - b1));
    return int((falls[0] + falls[1]) * 0x0101010101010101 >> 56);
  }

  // Grows to 16 MB, and starts afresh when that is full.
  __attribute__((noinline)) void make_room() {
    if (used_ > kIndexMask) return clear();
    entries_.resize(2 * entries_.size());
  }

  std::vector<Family> families_;
  std::vector<Entry> entries_;
  u32 used_ = 0, epoch_ = 0;
};

}  // namespace trickbit::kozel::solver
