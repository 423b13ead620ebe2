// The transposition table. An entry is a proof that holds for a whole family of positions.
//
// A proof that a team takes so many points relies on the order of only the top few cards of each
// class: those down to the lowest that won a trick by rank. It holds wherever the same seat leads,
// each seat has as many cards of each class, and those top cards lie alike (partition search:
// Ginsberg, 1996). Cards need not even be worth the same. Pair each seat's cards in order, and the
// team's total falls by no more than the paired cards have fallen in points.
#pragma once

#include <bit>
#include <vector>

#include "trickbit/kozel/solver/layout.hpp"

namespace trickbit::kozel::solver {

// A bound on the points that the leader's team takes from the start of a trick on.
struct Bound {
  int value;
  Slots decisive;  // in each class, the order of the cards below all of these does not matter
};

class Table {
 public:
  static constexpr int kMostTricks = 8;

  // A position at the start of a trick, as the table sees it.
  struct Key {
    u64 shape;   // the length of every class in every hand, the leader, and `variant`
    u64 owners;  // 12 bits for each plain suit, whose seventh card follows from the shape; trumps
    std::array<u32, kSeats> points;

    // `variant`, below 4, keeps apart searches that treat the catch differently.
    TRICKBIT_INLINE Key(const Deal& deal, Cards cards, int leader, int variant) {
      u32 lengths[kSeats];
      for (int seat = 0; seat < kSeats; ++seat) {
        const Holding& holding = deal.holding(cards, seat);
        points[size_t(seat)] = holding.points;
        lengths[seat] = holding.lengths & 0x1E1E1E1E;
      }
      // The fourth seat's number of trumps follows from the rest, which leaves a nibble free.
      shape = u64{lengths[0] >> 1 | lengths[1] << 3} << 32 | lengths[2] >> 1 |
              (lengths[3] << 3 & 0xFFFFFF) | u32(leader | variant << 2) << 28;
      owners = u64{deal.trump_owners(cards.live)} << kPlainBits * kTrumpClass;
      for (int suit = 0; suit < kTrumpClass; ++suit)
        owners |= (deal.plain_owners(cards.live, suit) & below(kPlainBits)) << kPlainBits * suit;
    }
  };

  Table() : families_(size_t{1} << kIndexBits) { clear(); }

  void clear() {
    entries_.resize(1);  // 0 ends a list
    if (++epoch_ == 0) std::fill(families_.begin(), families_.end(), Family{}), epoch_ = 1;
  }

  // Whether some proof settles if the leader's team takes `need` of the `left` points.
  TRICKBIT_INLINE bool find(const Key& key, Slots live, int need, int left, Bound& found) {
    Family& family = families_[index(key)];
    if (family.shape != key.shape || family.epoch != epoch_) return false;
    Entry* const entries = entries_.data();
    for (u32 *link = &family.first, at; (at = *link) != 0; link = &entries[at].next) {
      Entry& entry = entries[at];
      if ((entry.owners ^ key.owners) & entry.mask) continue;
      const int taken = entry.taken - fall(entry.points, key.points);
      if (taken < (entry.by_leader ? need : left - need + 1)) continue;
      *link = entry.next, entry.next = family.first, family.first = at;  // move to the front
      found = {entry.by_leader ? taken : left - taken, decisive(entry, live)};
      return true;
    }
    return false;
  }

  TRICKBIT_INLINE void add(const Key& key, Slots live, int need, int left, Bound bound) {
    const Slots ordered = and_above(bound.decisive) & live;
    const bool by_leader = bound.value >= need;
    Entry entry{key.owners, 0, key.points, 0, {}, i16(by_leader ? bound.value : left - bound.value),
                by_leader};
    const int trumps = count(ordered & kTrumps);
    if (2 * trumps > 64 - kPlainBits * kTrumpClass) return;
    entry.depth[kTrumpClass] = u8(trumps);
    entry.mask = below(2 * trumps) << kPlainBits * kTrumpClass;
    for (int suit = 0; suit < kTrumpClass; ++suit) {
      entry.depth[suit] = u8(count(u8(ordered >> 8 * suit)));
      entry.mask |= (below(2 * entry.depth[suit]) & below(kPlainBits)) << kPlainBits * suit;
    }
    if (entries_.size() == kMostEntries) clear();
    Family& family = families_[index(key)];
    entry.next = family.shape == key.shape && family.epoch == epoch_ ? family.first : 0;
    family = {key.shape, u32(entries_.size()), epoch_};
    entries_.push_back(entry);
  }

 private:
  static constexpr int kPlainBits = 12, kIndexBits = 13;
  static constexpr size_t kMostEntries = size_t{1} << 18;

  struct Entry {
    u64 owners, mask;
    std::array<u32, kSeats> points;
    u32 next;
    u8 depth[kClasses];  // how many of the class's top cards the proof relies on
    i16 taken;           // by the team that the proof is for
    bool by_leader;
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

  TRICKBIT_INLINE static Slots decisive(const Entry& entry, Slots live) {
    const u8 high = u8(live >> 32), trumps = entry.depth[kTrumpClass];
    Slots slots = Slots{kFromTop[high][trumps]} << 32;
    slots |= Slots{kFromTop[u8(live >> 24)][size_t(std::max(trumps - count(high), 0))]} << 24;
    for (int suit = 0; suit < kTrumpClass; ++suit)
      slots |= Slots{kFromTop[u8(live >> 8 * suit)][entry.depth[suit]]} << 8 * suit;
    return slots;
  }

  // The sum, over the cards, of how far each is worth less `now` than `then`.
  TRICKBIT_INLINE static int fall(const std::array<u32, kSeats>& then,
                                  const std::array<u32, kSeats>& now) {
    typedef u8 Bytes __attribute__((vector_size(16)));
    typedef u64 Words __attribute__((vector_size(16)));
    const auto a = std::bit_cast<Words>(then), b = std::bit_cast<Words>(now);
    const Bytes a0 = Bytes(a) & 15, a1 = Bytes(a >> 4) & 15;
    const Bytes b0 = Bytes(b) & 15, b1 = Bytes(b >> 4) & 15;
    const auto falls = Words(((a0 > b0 ? a0 : b0) - b0) + ((a1 > b1 ? a1 : b1) - b1));
    return int((falls[0] + falls[1]) * 0x0101010101010101 >> 56);
  }

  std::vector<Family> families_;
  std::vector<Entry> entries_;
  u32 epoch_ = 0;
};

}  // namespace trickbit::kozel::solver
