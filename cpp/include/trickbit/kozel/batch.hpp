// Kozel's rules over arrays. A call that checks its input returns the index of the first item that
// it refuses, or the number of items.
#pragma once

#include "trickbit/kozel/deal.hpp"
#include "trickbit/kozel/trick.hpp"
#include "trickbit/simd/lanes.hpp"
#include "trickbit/strided.hpp"

namespace trickbit::kozel {

namespace scalar {

// The rules are copied, so that the compiler need not read them again after each result.
inline size_t check_hands(const Rules rules, const Policy policy, const Hand* hands, size_t n,
                          u8* reasons) {
  for (size_t i = 0; i < n; ++i) {
    const Hand hand = hands[i];
    if (!is_whole_hand(rules, hand)) return i;
    reasons[i] = u8(hand_reasons(rules, policy, hand));
  }
  return n;
}

inline size_t trick_winners(const Rules& rules, const Card* tricks, size_t n, u8* winners) {
  for (size_t i = 0; i < n; ++i) {
    Card trick[kSeats];
    std::memcpy(trick, tricks + kSeats * i, kSeats);
    Hand unused = rules.deck();
    for (Card card : trick) {
      if (!holds(unused, card)) return i;
      unused ^= bit(card);
    }
    winners[i] = u8(trick_winner(rules, trick));
  }
  return n;
}

inline void deal_many(const Rules& rules, const Policy& policy, u64 seed, u64 first, size_t n,
                      Hand* deals, Stop& stop) {
  const Shuffle shuffle(rules);
  for (size_t i = 0, tries = 0; i < n; ++i) {
    Hand* hands = deals + kSeats * i;
    for (u32 number = 0;; ++number) {
      if (shuffle.attempt(seed, first + i, number, hands) && stands(rules, policy, hands)) break;
      if (++tries % 4096 == 0 && stop.requested()) return;
    }
  }
}

}  // namespace scalar

// A measure of a suit's cards, as tables for its values 4-7, 8-11 and 12-15.
using ByNibble = std::array<simd::Table, 3>;

template <class Measure>
constexpr ByNibble by_nibble(Measure measure) {
  ByNibble tables{};
  for (size_t i = 0; i < 3; ++i)
    tables[i] = simd::tabulate([&](int nibble) { return measure(Hand(nibble) << (4 * i + 4)); });
  return tables;
}

inline constexpr ByNibble kPointsOf = by_nibble(hand_points);

// Queens and jacks in the high nibble, and the other cards in the low one.
inline constexpr ByNibble kCountsOf = by_nibble([](Hand cards) {
  return 16 * count(cards & (kQueens | kJacks)) + count(cards & ~(kQueens | kJacks));
});

// What a card of each value bids for a trick, with the value added because the kernel subtracts the
// whole card; 0 outside the deck. Four suits of queens stand above four of jacks, and those above
// the rest, which never reach kCourtBid.
inline constexpr u8 kCourtBid = 0x80;
constexpr simd::Table bids_by_value(const Rules& rules) {
  return simd::tabulate([&](int value) {
    const int bid = value == kQueen ? 192 : value == kJack ? 128 : 48 + kOrdinaryRank[value];
    return has(rules.values, value) ? bid + value : 0;
  });
}

}  // namespace trickbit::kozel

#define TRICKBIT_KERNELS "trickbit/kozel/redeal.inl"
#include "trickbit/simd/each_path.hpp"
#define TRICKBIT_KERNELS "trickbit/kozel/trick.inl"
#include "trickbit/simd/each_path.hpp"
#define TRICKBIT_KERNELS "trickbit/kozel/deal.inl"
#include "trickbit/simd/each_path.hpp"

namespace trickbit::kozel {

inline size_t check_hands(simd::Path path, const Rules& rules, const Policy& policy,
                          const Strided& hands, const Strided& reasons, int workers, Stop& stop) {
  return in_pieces(hands.size, workers, stop, [&](size_t first, size_t n) {
    Hand in[kPiece];
    u8 out[kPiece];
    const size_t done = TRICKBIT_ON_PATH(
        path, check_hands(rules, policy, hands.read(first, n, in), n, reasons.place(first, out)));
    reasons.flush(first, done, out);
    return done;
  });
}

inline size_t trick_winners(simd::Path path, const Rules& rules, const Strided& tricks, u8* winners,
                            int workers, Stop& stop) {
  return in_pieces(tricks.size / kSeats, workers, stop, [&](size_t first, size_t n) {
    Card in[kSeats * kPiece];
    const Card* cards = tricks.read(kSeats * first, kSeats * n, in);
    return TRICKBIT_ON_PATH(path, trick_winners(rules, cards, n, winners + first));
  });
}

// The deals from `start` on, four hands each. Some deal must satisfy the policy.
inline void deal_many(simd::Path path, const Rules& rules, const Policy& policy, u64 seed,
                      u64 start, size_t deals, Hand* hands, int workers, Stop& stop) {
  // A share fills one huge page, so that two workers seldom wait on the same page fault.
  constexpr size_t kShare = 32 * kPiece;
  parallel_for(deals, kShare, workers, stop, [&](size_t begin, size_t end, int) {
    for (size_t first = begin; first < end && !stop.requested(); first += kPiece)
      TRICKBIT_ON_PATH(path,
                       deal_many(rules, policy, seed, start + first, std::min(kPiece, end - first),
                                 hands + kSeats * first, stop));
  });
}

}  // namespace trickbit::kozel
