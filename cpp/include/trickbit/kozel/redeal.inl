// The re-deal check on vectors, with one hand in each 16-bit lane.

namespace trickbit::kozel::TRICKBIT_PATH {
using namespace simd::TRICKBIT_PATH;

inline constexpr size_t kHandLanes = kWidth / 2;

// As columns, a hand is the low and high bytes of clubs and hearts, then of spades and diamonds.
TRICKBIT_INLINE Columns in_every_lane(Hand hand) {
  Columns columns;
  for (int i = 0; i < 4; ++i) {
    const u16 bytes = u16((hand >> 8 * i & 0xFF) | (hand >> (8 * i + 24) & 0xFF00));
    columns.at[i] = u8v(u16v{} + bytes);
  }
  return columns;
}

TRICKBIT_INLINE u16v sum_bytes(u8v v) { return (u16v(v) & 0xFF) + (u16v(v) >> 8); }

// `hand_reasons` and `is_whole_hand` for one policy.
class Screen {
 public:
  TRICKBIT_INLINE Screen(const Rules& rules, const Policy& policy)
      : policy_(policy),
        hand_size_(u16(rules.hand_size())),
        deck_(in_every_lane(rules.deck())),
        top_(in_every_lane(bit(rules.top))),
        queens_(in_every_lane(kQueens)),
        top_trumps_(in_every_lane(top_trumps(rules))) {
    Hand longest = 0;
    for (int suit = 0; suit < 4; ++suit)
      longest |= Hand(policy.too_long(rules, suit) - 1) << 16 * suit;
    longest_ = in_every_lane(longest);
  }

  TRICKBIT_INLINE u16v reasons(const Columns& hands) const {
    const i16v points =
        i16v(sum_bytes(by_suit<kPointsOf>(hands, 0) + by_suit<kPointsOf>(hands, 2)));
    const i8v top = (hands.at[0] & top_.at[0]) != 0;  // -1, for it is not an ordinary club
    const i8v too_long = (i8v(by_suit<kCountsOf>(hands, 0) & 15) + top > i8v(longest_.at[0])) |
                         (i8v(by_suit<kCountsOf>(hands, 2) & 15) > i8v(longest_.at[2]));
    u16v found = (u16v(points < i16(policy_.min_points)) & u16(kFewPoints)) |
                 (u16v(u16v(too_long) != 0) & u16(kLongSuit));
    if (policy_.four_queens) found |= hold_queens(hands) & u16(kFourQueens);
    if (policy_.top_trumps) found |= hold(hands, top_trumps_) & u16(kTopTrumps);
    return found;
  }

  TRICKBIT_INLINE u16v hold_queens(const Columns& hands) const {
    return u16v(u16v(hands.at[1] & hands.at[3] & queens_.at[1]) == u16v(queens_.at[1]));
  }

  // Not zero in the lanes that are not a whole hand of the deck.
  TRICKBIT_INLINE u8v faults(const Columns& hands) const {
    const u8v counts = by_suit<kCountsOf>(hands, 0) + by_suit<kCountsOf>(hands, 2);
    return u8v(sum_bytes((counts & 15) + high_nibbles(counts)) ^ hand_size_) |
           ((hands.at[0] | hands.at[2]) & ~deck_.at[0]) |
           ((hands.at[1] | hands.at[3]) & ~deck_.at[1]);
  }

 private:
  // The sum of a measure over a suit, for the two suits that start at `column`. A high byte's top
  // bit would spoil its look-up, but that bit is no card.
  template <const ByNibble& kMeasure>
  static TRICKBIT_INLINE u8v by_suit(const Columns& hands, int column) {
    const u8v low = hands.at[column], high = hands.at[column + 1];
    const u8v sum =
        lookup(repeat(kMeasure[1]), high) + lookup(repeat(kMeasure[2]), high_nibbles(high));
    if constexpr (kMeasure[0] == simd::Table{}) return sum;
    return sum + lookup(repeat(kMeasure[0]), high_nibbles(low));
  }

  static TRICKBIT_INLINE u16v hold(const Columns& hands, const Columns& cards) {
    u8v missing{};
    for (int i = 0; i < 4; ++i) missing |= cards.at[i] & ~hands.at[i];
    return u16v(u16v(missing) == 0);
  }

  Policy policy_;
  u16 hand_size_;
  Columns deck_, top_, queens_, top_trumps_, longest_;
};

inline size_t check_hands(const Rules& rules, const Policy& policy, const Hand* hands, size_t n,
                          u8* reasons) {
  constexpr size_t kAhead = 2048;  // bytes: large arrays come from memory, and this hides the wait
  const Screen screen(rules, policy);
  u8v faults{};
  size_t i = 0;
  for (; i + kHandLanes <= n; i += kHandLanes) {
    for (size_t line = 0; line < 4 * kWidth; line += 64)
      __builtin_prefetch(reinterpret_cast<const void*>(std::uintptr_t(hands + i) + kAhead + line));
    const Columns columns = load_columns(hands + i);
    faults |= screen.faults(columns);
    store_narrow(reasons + i, u16v(unmix(u8v(screen.reasons(columns)))));
  }
  if (any(faults)) i = 0;  // the scalar code finds which one
  return i + scalar::check_hands(rules, policy, hands + i, n - i, reasons + i);
}

}  // namespace trickbit::kozel::TRICKBIT_PATH
