// `hand_scores` on vectors, with one hand in each byte lane and one vector for each suit.

namespace trickbit::piquet::TRICKBIT_PATH {
using namespace simd::TRICKBIT_PATH;

TRICKBIT_INLINE u8v count_lanes(u8v v) {
  return lookup(repeat(kNibbleCounts), v & 15) + lookup(repeat(kNibbleCounts), high_nibbles(v));
}

inline size_t scores(const Hand* hands, size_t n, HandScores* out) {
  assert(n <= kPiece);
  const size_t whole = n - n % kWidth;

  // A pass of its own: a wide load would stall on narrow stores that had only just been made.
  u8 suit_bytes[4 * kPiece];
  u64v seen{};
  for (size_t i = 0; i < whole; i += kWidth / sizeof(Hand)) {
    const u64v some = load<u64v>(hands + i);
    seen |= some;
    store_narrow(suit_bytes + 4 * i, u16v(some) >> kSeven);
  }
  if (any(u8v(seen & ~kDeck))) return scalar::scores(hands, n, out);  // which finds the hand

  for (size_t i = 0; i < whole; i += kWidth) {
    const Columns suits = load_columns(suit_bytes + 4 * i);
    u8v size{}, point{}, sequence{};
    u8v once{}, twice{}, thrice{}, four_times{};  // the values held at least so often
#pragma GCC unroll 4
    for (const u8v& suit : suits.at) {
      const u8v length = count_lanes(suit);
      size += length;
      point = max(point, length);
      const u8v threes = suit & suit >> 1 & suit >> 2;
      const u8v has_five = u8v((threes & threes >> 2) != 0);
      sequence += count_lanes(threes | threes << 1 | threes << 2) + (has_five & kLongScore);
      four_times |= thrice & suit;
      thrice |= twice & suit;
      twice |= once & suit;
      once |= suit;
    }
    constexpr u8 kInSets = kSetValues >> kSeven;
    const u8v no_court = u8v((once & suit_byte(kCourtCards, 0)) == 0);
    const u8v blanche = no_court & u8v(size == u8{kHandSize}) & kBlancheScore;
    const u8v set =
        count_lanes(thrice & kInSets) * 3 + count_lanes(four_times & kInSets) * (1 + kLongScore);
    store_columns(out + i, {{blanche, point, sequence, set}});
  }
  return whole + scalar::scores(hands + whole, n - whole, out + whole);
}

}  // namespace trickbit::piquet::TRICKBIT_PATH
