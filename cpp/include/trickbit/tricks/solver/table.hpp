// The transposition table. An entry is a proof that holds for a whole family of positions.
//
// A proof that a team takes so many points relies on the order of only the top few cards of each
// suit: those down to the lowest whose rank won a trick or made a card legal. It holds wherever the
// same seat leads, each seat has as many cards of each suit, and those top cards lie alike
// (partition search: Ginsberg, 1996). Cards need not even be worth the same. Pair each seat's cards
// in order, and the team's total falls by no more than the paired cards have fallen in points.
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
#include <type_traits>
#include <utility>
#include <vector>

#include "trickbit/tricks/solver/packing.hpp"
#include "trickbit/tricks/solver/trick.hpp"

#if defined(TRICKBIT_X86)
#include <emmintrin.h>
#endif

namespace trickbit::tricks::solver {

template <class Shape>
class Table {
  typedef u8 Bytes __attribute__((vector_size(16)));
  typedef u64 Words __attribute__((vector_size(16)));

  static constexpr bool kCardPoints = Shape::kCardPoints;

  // A bit for each live card. With card points, a proof is shared only among hands of up to eight.
  using Packed = std::conditional_t<kCardPoints, u32, u64>;
  static constexpr int kLargestShared = kCardPoints ? 8 : kLargestHand;

  struct CardPoints {
    Words of_two_seats[(Shape::kSeats + 1) / 2];  // Deal::points_held
  };
  struct NoPoints {};
  using Points = std::conditional_t<kCardPoints, CardPoints, NoPoints>;

 public:
  // A position at the start of a trick, as the table sees it.
  struct Key {
    u64 family;        // the lengths, the leader and the variant
    Packed owners[2];  // the two bits of each live card's seat
    Slots live;
    bool shared;  // if not, `family` is the whole position
    [[no_unique_address]] Points points;
  };

  explicit Table(simd::Path path) : packer_(path) {}

  // Forgets all, and makes ready for positions within `live`.
  void begin(Slots live) {
    packer_.limit_to(live);
    if (entries_.empty()) {
      families_.resize(bit(kFirstIndexBits));
      entries_.resize(kFewestEntries + kLargestFamily);
    }
    clear();
  }

  // `variant`, below 4, keeps apart searches that score the same position differently.
  TRICKBIT_INLINE Key key(const Deal& deal, const Cards& cards, int size, int leader,
                          int variant) const {
    Key key;
    key.live = cards.live;
    key.shared = size <= kLargestShared;
    key.family = (key.shared ? 2 * cards.lengths : 2 * cards.live + 1) << 4;
    key.family += u64(4 * variant + leader);
    for (int i : {0, 1}) key.owners[i] = Packed(packer_.pack(deal.owner_bits[i], cards.live));
    if constexpr (kCardPoints)
      for (int seat = 0; seat < Shape::kSeats; seat += 2)
        key.points.of_two_seats[seat / 2] =
            Words{deal.points_held(cards, seat),
                  seat + 1 < Shape::kSeats ? deal.points_held(cards, seat + 1) : 0};
    return key;
  }

  // Whether some proof settles if the leader's team takes `need` of the `left` points.
  TRICKBIT_INLINE bool find(const Key& key, int need, int left, Bound& found) {
    Family& family = families_[index(key.family)];
    if (family.key != key.family || family.epoch != epoch_) return false;
    Entry* const first = &entries_[family.first];
    Entry* const last = first + family.size - 1;
    const int needs[2] = {left + 1 - need, need};
    for (Entry* entry = last; entry >= first; --entry) {
      const Packed moved = (entry->owners[0] ^ key.owners[0]) | (entry->owners[1] ^ key.owners[1]);
      const int taken = entry->taken - fall(entry->points, key.points);
      const bool is_short = taken < needs[entry->for_leader];
      if ((moved & entry->ordered) | is_short) continue;
      found = {entry->for_leader ? taken : left - taken, packer_.unpack(entry->ordered, key.live)};
      if (!key.shared && count(key.live) > 32)
        found.decisive = key.live;  // `ordered` was cut short
      // Moving a useful entry halfway to the end pays only where entries are small.
      if (!kCardPoints) std::swap(*entry, entry[(last - entry + 1) / 2]);
      return true;
    }
    return false;
  }

  // `ordered` are the cards whose order the proof relies on.
  TRICKBIT_INLINE void add(const Key& key, int need, int left, int value, Slots ordered) {
    if (used_ >= next_growth_) make_room();
    Family& family = families_[index(key.family)];
    if (family.key != key.family || family.epoch != epoch_) {
      family = {key.family, used_, 0, epoch_};
      used_ += kSmallestFamily;
    } else if (family.size >= kSmallestFamily && !without_lowest(family.size)) {
      enlarge(family);
    }
    Entry& entry = entries_[family.first + family.size];
    ++family.size;
    entry.points = key.points;
    entry.owners[0] = key.owners[0];
    entry.owners[1] = key.owners[1];
    entry.ordered = Packed(packer_.pack(ordered, key.live));
    entry.for_leader = value >= need;
    entry.taken = i16(entry.for_leader ? value : left - value);
  }

  // When room for this many is used up, the table starts afresh.
  static constexpr u32 kMostEntries = kCardPoints ? 1 << 20 : 1 << 22;

 private:
  static constexpr u32 kFewestEntries = 4096, kSmallestFamily = 2, kLargestFamily = 1024;
  static constexpr int kFirstIndexBits = 12, kLastIndexBits = 20;

  struct Entry {
    Entry() {}  // so that new room is not cleared

    Packed owners[2];
    Packed ordered;
    i16 taken;  // by the team that the proof is for
    bool for_leader;
    [[no_unique_address]] Points points;
  };

  // The entries of one key lie together, and are read from the newest back. Their room is the next
  // power of two. Another key with the same index displaces them.
  struct Family {
    u64 key = 0;
    u32 first = 0;
    u16 size = 0, epoch = 0;
  };

  // The manual's bound. While the entries move to their largest room, the room before is held too.
  static_assert(3 * (kMostEntries / 2 + kLargestFamily) * sizeof(Entry) +
                    bit(kLastIndexBits) * sizeof(Family) <=
                (kCardPoints ? 100'000'000 : 220'000'000));

  TRICKBIT_INLINE size_t index(u64 family) const {
    return size_t((family ^ family >> 29) * 0x9E3779B97F4A7C15 >> (64 - index_bits_));
  }

  // The sum, over the cards, of how far each is worth less `now` than `then`.
  TRICKBIT_INLINE static int fall(const Points& then, const Points& now) {
    int total = 0;
    if constexpr (kCardPoints) {
      Words sums{};
      for (int i = 0; i < (Shape::kSeats + 1) / 2; ++i) {
        const Bytes before = Bytes(then.of_two_seats[i]), after = Bytes(now.of_two_seats[i]);
        const Words falls = Words((before > after ? before : after) - after);
        sums += sum_bytes(falls);
      }
      total = int(sums[0] + sums[1]);
    }
    return total;
  }

  // The sum of each word's bytes.
  TRICKBIT_INLINE static Words sum_bytes(Words words) {
#if defined(TRICKBIT_X86)
    return Words(_mm_sad_epu8(__m128i(words), __m128i{}));
#else
    words = (words & 0x00FF'00FF'00FF'00FF) + (words >> 8 & 0x00FF'00FF'00FF'00FF);
    words += words >> 16;
    return (words + (words >> 32)) & 0xFFFF;
#endif
  }

  // Moves a full family to a place twice the size. The largest forgets its less useful half.
  TRICKBIT_INLINE void enlarge(Family& family) {
    Entry* const first = &entries_[family.first];
    if (family.size == kLargestFamily) {
      family.size /= 2;
      std::copy_n(first + family.size, family.size, first);
      return;
    }
    std::copy_n(first, family.size, &entries_[used_]);
    family.first = used_;
    used_ += 2 * family.size;
  }

  void clear() {
    used_ = 1;  // so that a pointer may step below a family
    index_bits_ = kFirstIndexBits;
    next_growth_ = kFewestEntries;
    ++epoch_;
    if (epoch_ != 0) return;
    std::fill(families_.begin(), families_.end(), Family{});
    epoch_ = 1;
  }

  __attribute__((noinline)) void make_room() {
    if (next_growth_ == kMostEntries) return clear();
    next_growth_ *= 2;
    if (entries_.size() < next_growth_) entries_.resize(next_growth_ + kLargestFamily);
    if (index_bits_ == kLastIndexBits) return;

    // A family's new index is about twice its old one, so they move from the top down.
    const size_t before = bit(index_bits_);
    ++index_bits_;
    if (families_.size() < 2 * before) families_.resize(2 * before);
    for (size_t i = before; i-- > 0;) {
      const Family family = std::exchange(families_[i], {});
      if (family.epoch == epoch_) families_[index(family.key)] = family;
    }
  }

  Packer packer_;
  std::vector<Family> families_;
  std::vector<Entry> entries_;
  u32 used_ = 0, next_growth_ = 0;
  u16 epoch_ = 0;
  int index_bits_ = 0;
};

}  // namespace trickbit::tricks::solver
