// The baseline for playouts: scalar bitboards with no branch that depends on the cards, a cheap
// generator, and only the easiest case, a whole 32-card deal with no bar and no catch.
#include <algorithm>

#include "trickbit/kozel/rules.hpp"

#if defined(__BMI2__)
#include <immintrin.h>
#endif

using namespace trickbit;

static Hand nth_bit(Hand cards, int n) {
#if defined(__BMI2__)
  return _pdep_u64(bit(n), cards);
#else
  return bit(nth(cards, n));
#endif
}

// Team 0's points in each of `n` playouts, with seat 0 leading and clubs as trumps.
extern "C" void baseline_playouts(const Hand* dealt, size_t n, i8* values) {
  const kozel::Rules rules;
  Hand follows[64] = {};
  u8 bids[64][64] = {}, worth[64] = {};
  for (Card led : Each(rules.deck())) {
    follows[led] = rules.class_of(led);
    worth[led] = u8(kozel::card_points(led));
    for (Card card : Each(follows[led] | rules.trumps))
      bids[led][card] = u8(4 * rules.strength(card));
  }

  u64 noise = 1;
  const auto play = [&](Hand& hand, Hand duty) {
    const Hand legal = hand & duty ? hand & duty : hand;
    noise = noise * 0x5851F42D4C957F2D + 1;
    const Hand card = nth_bit(legal, int((noise >> 32) * u64(count(legal)) >> 32));
    hand ^= card;
    return lowest(card);
  };
  for (size_t i = 0; i < n; ++i) {
    Hand hands[4] = {dealt[0], dealt[1], dealt[2], dealt[3]};
    int leader = 0, points = 0;
    for (int trick = 0; trick < 8; ++trick) {
      const int led = play(hands[leader], ~Hand{0});
      int best = bids[led][led] + leader, taken = worth[led];
#pragma GCC unroll 3
      for (int step = 1; step < 4; ++step) {
        const int seat = (leader + step) & 3, card = play(hands[seat], follows[led]);
        best = std::max(best, bids[led][card] + seat);
        taken += worth[card];
      }
      leader = best & 3;
      points += taken * (~leader & 1);
    }
    values[i] = i8(points);
  }
}
