// Duel's rules over arrays.
#pragma once

#include "trickbit/duel/deal.hpp"
#include "trickbit/simd/lanes.hpp"
#include "trickbit/strided.hpp"

namespace trickbit::duel {

namespace scalar {

inline size_t scores(const Card* leads, const Card* replies, size_t n, Score* out) {
  for (size_t i = 0; i < n; ++i) {
    const Card lead = leads[i], reply = replies[i];
    if (!holds(kAllCards, lead) || !holds(kAllCards, reply) || lead == reply) return i;
    out[i] = score(lead, reply);
  }
  return n;
}

}  // namespace scalar

inline constexpr simd::Table kSuitBit =
    simd::tabulate([](int suit) { return suit < 4 ? bit(suit) : 0; });

inline constexpr simd::Table kSuitsByValue = simd::tabulate([](int value) {
  int suits = 0;
  for (int suit = 0; suit < 4; ++suit) suits |= has(kAllCards, make_card(suit, value)) << suit;
  return suits;
});

// kReplyPoints by 4 if the lead is not higher, 8 if the reply is not, and the suits' exclusive or.
inline constexpr simd::Table kReplyTable =
    simd::tabulate([](int i) { return kReplyPoints[1 + has(u64(i), 2) - has(u64(i), 3)][i & 3]; });

}  // namespace trickbit::duel

#define TRICKBIT_KERNELS "trickbit/duel/score.inl"
#include "trickbit/simd/each_path.hpp"

namespace trickbit::duel {

// Returns the index of the first trick that is not two different cards, or the number of tricks.
inline size_t scores(simd::Path path, const Strided& leads, const Strided& replies, Score* out,
                     int workers, Stop& stop) {
  return in_pieces(leads.size, workers, stop, [&](size_t first, size_t n) {
    Card led[kPiece], replied[kPiece];
    return TRICKBIT_ON_PATH(
        path, scores(leads.read(first, n, led), replies.read(first, n, replied), n, out + first));
  });
}

// The shuffles from `start` on, two hands each.
inline void deal_many(u64 seed, u64 start, size_t deals, Hand* hands, int workers, Stop& stop) {
  parallel_for(deals, kPiece, workers, stop, [&](size_t begin, size_t end, int) {
    for (size_t i = begin; i < end; ++i) deal(seed, start + i, hands + kSeats * i);
  });
}

}  // namespace trickbit::duel
