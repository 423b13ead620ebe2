// The winner of a trick on vectors, with one trick in each byte lane.

namespace trickbit::kozel::TRICKBIT_PATH {
using namespace simd::TRICKBIT_PATH;

// Each trick has one suit that counts as the best: clubs if there is a queen or a jack, or else
// trumps if there is one, or else the suit led. A card bids by its value, less 16 for each step
// that its suit stands from that one.
inline size_t trick_winners(const Rules& rules, const Card* tricks, size_t n, u8* winners) {
  const u8v by_value = repeat(bids_by_value(rules));
  const u8v trump = u8v{} + make_card(rules.trump, 0), top = u8v{} + rules.top;
  u8v repeated{}, bits{}, least = ~u8v{};
  size_t i = 0;
  for (; i + kWidth <= n; i += kWidth) {
    const Columns trick = load_columns(tricks + kSeats * i);
    const u8v a = trick.at[0], b = trick.at[1], c = trick.at[2], d = trick.at[3];
    u8v bid[kSeats];
    for (int k = 0; k < kSeats; ++k) bid[k] = lookup(by_value, trick.at[k]);

    repeated |= u8v((a == b) | (a == c) | (a == d) | (b == c) | (b == d) | (c == d));
    bits |= a | b | c | d;
    least = min(least, min(min(bid[0], bid[1]), min(bid[2], bid[3])));

    const i8v trumped = i8v(min(min(a ^ trump, b ^ trump), min(c ^ trump, d ^ trump))) < 16;
    const u8v court = max(max(bid[0], bid[1]), max(bid[2], bid[3])) & kCourtBid;
    const u8v suit = (trumped ? trump : a & 0x30) & u8v(court == 0);
    for (int k = 0; k < kSeats; ++k)
      bid[k] = (bid[k] - (trick.at[k] ^ suit)) | u8v(trick.at[k] == top);

    const u8v late = max(bid[2], bid[3]), odd = max(bid[1], bid[3]);
    const u8v best = max(max(bid[0], late), odd);
    store(winners + i, unmix((u8v(best == late) & 2) - u8v(best == odd)));
  }
  if (any(repeated | (bits & 0xC0) | u8v(least == 0))) i = 0;  // the scalar code finds which one
  return i + scalar::trick_winners(rules, tricks + kSeats * i, n - i, winners + i);
}

}  // namespace trickbit::kozel::TRICKBIT_PATH
