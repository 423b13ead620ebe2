// `Shuffle::attempt` and the re-deal check on vectors, with one deal in each 16-bit lane.

namespace trickbit::kozel::TRICKBIT_PATH {
using namespace simd::TRICKBIT_PATH;

// The words of attempt `number`, for the deal `first + offset` in each lane.
TRICKBIT_INLINE void draw_words(u64 seed, u64 first, u16v offsets, u32 number, u16v* words) {
  for (u32 half = 0; half < 2; ++half) {
    u32v pairs[2][4];  // the even lanes, then the odd ones
    for (int odd = 0; odd < 2; ++odd) {
      const u64v low = (u64v(offsets) >> 16 * odd & 0xFFFF) + first;
      const u64v high = (u64v(offsets) >> (32 + 16 * odd) & 0xFFFF) + first;
      const RandomBlock a(seed, Purpose::kKozelDeal, low, 2 * number + half);
      const RandomBlock b(seed, Purpose::kKozelDeal, high, 2 * number + half);
      for (int i = 0; i < 4; ++i) pairs[odd][i] = u32v((a.word[i] & 0xFFFFFFFF) | b.word[i] << 32);
    }
    for (u32 i = 0; i < 4; ++i) {
      words[8 * half + 2 * i] = u16v((pairs[0][i] & 0xFFFF) | pairs[1][i] << 16);
      words[8 * half + 2 * i + 1] = u16v(pairs[0][i] >> 16 | (pairs[1][i] & 0xFFFF0000));
    }
  }
}

// Gives out the cards of a deck that is known at compile time, so that the loops unroll into
// constants. The result is not zero in the lanes whose attempt is dropped.
template <u16 kValues>
inline u16v give_out(const u16v* words, Columns* hands) {
  static constexpr Shuffle kShuffle{Rules(kValues)};
  constexpr i16 kHand = kShuffle.size / kSeats;
  i16v places[3] = {i16v{} + kHand, i16v{} + i16(2 * kHand), i16v{} + i16(3 * kHand)};
  u16v held[3][4] = {}, dropped{}, rest{};
#pragma GCC unroll 36
  for (int i = 0; i < kShuffle.size; ++i) {
    const int word = i / 2 < Shuffle::kWords ? i / 2 : Shuffle::kWords - 1;
    const int card = kShuffle.cards[i];
    const u16 in_column = u16(bit(card % 8 + card / 32 * 8));
    if (i == 2 * word) rest = words[word];
    const u16v choices = u16v{} + u16(kShuffle.size - i);
    const i16v place = i16v(mul_high(rest, choices));
    rest *= choices;
    for (int seat = 0; seat < 3; ++seat) {
      const i16v taken = place < places[seat];
      places[seat] += taken;
      held[seat][card / 8 % 4] |= u16v(taken) & in_column;
    }
    if (i + 1 == kShuffle.end_of(word)) dropped |= u16v(rest < kShuffle.biased_below[word]);
  }
  const Columns deck = in_every_lane(kShuffle.deck);
  for (int i = 0; i < 4; ++i) {
    hands[0].at[i] = u8v(held[0][i]);
    hands[1].at[i] = u8v(held[1][i] ^ held[0][i]);
    hands[2].at[i] = u8v(held[2][i] ^ held[1][i]);
    hands[3].at[i] = deck.at[i] ^ u8v(held[2][i]);
  }
  return dropped;
}

TRICKBIT_INLINE u16v give_out(u16 values, const u16v* words, Columns* hands) {
  switch (values) {
    case kDeck24: return give_out<kDeck24>(words, hands);
    case kDeck28: return give_out<kDeck28>(words, hands);
    case kDeck32Sixes: return give_out<kDeck32Sixes>(words, hands);
    case kDeck32Sevens: return give_out<kDeck32Sevens>(words, hands);
    default: assert(values == kDeck36); return give_out<kDeck36>(words, hands);
  }
}

// Each round makes one attempt at every deal still pending, packed so that no lane idles.
inline void deal_many(const Rules& rules, const Policy& policy, u64 seed, u64 first, size_t n,
                      Hand* deals, Stop& stop) {
  assert(n <= kPiece);
  const Screen screen(rules, policy);
  u16 pending[kPiece];
  for (size_t i = 0; i < (n + kHandLanes - 1) / kHandLanes * kHandLanes; ++i) pending[i] = u16(i);
  for (u32 number = 0; n > 0 && (number % 64 < 63 || !stop.requested()); ++number) {
    size_t kept = 0;
    for (size_t i = 0; i < n; i += kHandLanes) {
      u16v words[Shuffle::kWords];
      Columns hands[kSeats];
      draw_words(seed, first, u16v(mix(load<u8v>(pending + i))), number, words);
      u16v refused = give_out(rules.values, words, hands);
      Hand by_seat[kSeats][kHandLanes];
      for (int seat = 0; seat < kSeats; ++seat) {
        refused |= screen.reasons(hands[seat]);
        store_columns(by_seat[seat], hands[seat]);
      }
      for (int team = 0; policy.team_queens && team < 2; ++team) {
        for (int k = 0; k < 4; ++k) hands[team].at[k] |= hands[team + 2].at[k];
        refused |= screen.hold_queens(hands[team]);
      }
      u16 again[kHandLanes];
      store(again, u16v(unmix(u8v(refused != 0))) & 1);
      for (size_t lane = 0, lanes = n - i < kHandLanes ? n - i : kHandLanes; lane < lanes; ++lane) {
        const size_t offset = pending[i + lane];
        for (size_t seat = 0; seat < kSeats; ++seat)
          deals[kSeats * offset + seat] = by_seat[seat][lane];
        pending[kept] = u16(offset);
        kept += again[lane];
      }
    }
    n = kept;
  }
}

}  // namespace trickbit::kozel::TRICKBIT_PATH
