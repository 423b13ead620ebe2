// `hand_scores` on vectors, with one hand in each byte lane and one vector for each suit.

namespace trickbit::piquet::TRICKBIT_PATH {
using namespace simd::TRICKBIT_PATH;

TRICKBIT_INLINE u8v count_lanes(u8v v) {
  return lookup(repeat(kNibbleCounts), v & 15) + lookup(repeat(kNibbleCounts), high_nibbles(v));
}

inline size_t scores(const Hand* hands, size_t n, HandScores* out) {
  u64v seen{};
  size_t i = 0;
  for (; i + kWidth <= n; i += kWidth) {
    u8 suit_bytes[4 * kWidth];
    for (size_t part = 0; part < 8; ++part) {
      const u64v some = load<u64v>(hands + i + part * kWidth / 8);
      seen |= some;
      store_narrow(suit_bytes + part * kWidth / 2, u16v(some) >> kSeven);
    }
    const Columns suits = load_columns(suit_bytes);

    u8v point{}, sequence{};
    u8v once{}, twice{}, thrice{}, four_times{};  // the values held at least so often
#pragma GCC unroll 4
    for (const u8v& suit : suits.at) {
      point = max(point, count_lanes(suit));
      const u8v threes = suit & suit >> 1 & suit >> 2;
      const u8v has_five = u8v((threes & threes >> 2) != 0);
      sequence += count_lanes(threes | threes << 1 | threes << 2) + (has_five & kLongScore);
      four_times |= thrice & suit;
      thrice |= twice & suit;
      twice |= once & suit;
      once |= suit;
    }
    constexpr u8 kInSets = kSetValues >> kSeven;
    const u8v blanche = u8v((once & suit_byte(kCourtCards, 0)) == 0) & kBlancheScore;
    const u8v set =
        count_lanes(thrice & kInSets) * 3 + count_lanes(four_times & kInSets) * (1 + kLongScore);
    store_columns(out + i, {{blanche, point, sequence, set}});
  }
  if (any(u8v(seen & ~kDeck))) i = 0;  // the scalar code finds which one
  return i + scalar::scores(hands + i, n - i, out + i);
}

}  // namespace trickbit::piquet::TRICKBIT_PATH
