// The plain rejection sampler: shuffle the unseen cards, and start again at the first fault.
#include <utility>

#include "trickbit/kozel/redeal.hpp"

using namespace trickbit;

// Each array has a word for each seat, under the default rules. `out` takes four hands a sample.
extern "C" int reject(const Hand* known, const Hand* candidates, const Hand* spent,
                      const u64* hidden, size_t n, Hand* out) {
  const kozel::Rules rules;
  Card cards[32];
  u32 size = 0;
  for (Card card : Each(candidates[0] | candidates[1] | candidates[2] | candidates[3]))
    cards[size++] = card;
  u64 state = 1;
  const auto below = [&](u32 bound) {
    state = state * 6364136223846793005 + 1442695040888963407;
    return u32((state >> 32) * bound >> 32);
  };
  const auto attempt = [&](Hand* hands) {
    u32 given = 0;
    for (int seat = 0; seat < 4; ++seat) {
      Hand hand = 0;
      for (u64 i = 0; i < hidden[seat]; ++i, ++given) {
        std::swap(cards[given], cards[given + below(size - given)]);
        hand |= bit(cards[given]);
      }
      if (hand & ~candidates[seat]) return false;
      hands[seat] = hand | known[seat];
    }
    for (int seat = 0; seat < 4; ++seat)
      if (hand_reasons(rules, kozel::kDefaultPolicy, hands[seat] | spent[seat])) return false;
    return true;
  };
  for (size_t i = 0; i < n;) i += attempt(out + 4 * i);
  return 0;
}
