// `score` on vectors, with one trick in each byte lane.

namespace trickbit::duel::TRICKBIT_PATH {
using namespace simd::TRICKBIT_PATH;

// Zero in the lanes that hold no card.
TRICKBIT_INLINE u8v is_card(u8v cards) {
  return lookup(repeat(kSuitsByValue), cards) & lookup(repeat(kSuitBit), high_nibbles(cards));
}

inline size_t scores(const Card* leads, const Card* replies, size_t n, Score* out) {
  u8v sound = ~u8v{};
  size_t i = 0;
  for (; i + kWidth <= n; i += kWidth) {
    const u8v lead = mix(load<u8v>(leads + i)), reply = mix(load<u8v>(replies + i));
    sound = min(min(sound, lead ^ reply), min(is_card(lead), is_card(reply)));

    const u8v led = lead & 15, replied = reply & 15, lower = min(led, replied);
    const u8v scored = u8v(lower != 0);
    const u8v row = (u8v(led == lower) & 4) | (u8v(replied == lower) & 8);
    const u8v responder = lookup(repeat(kReplyTable), row | high_nibbles(lead ^ reply));
    store_columns(out + i, {{(u8(kTrickPoints) - responder) & scored, responder & scored,
                             (led - lower) & scored, (replied - lower) & scored}});
  }
  if (any(u8v(sound == 0))) i = 0;  // the scalar code finds which one
  return i + scalar::scores(leads + i, replies + i, n - i, out + i);
}

}  // namespace trickbit::duel::TRICKBIT_PATH
