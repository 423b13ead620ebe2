// One Kozel trick: what may be played to it, who wins it, and the catch.
#pragma once

#include "trickbit/kozel/rules.hpp"

namespace trickbit::kozel {

// The cards that a seat must choose from if it holds any. `led` is kNoCard for a lead.
TRICKBIT_INLINE constexpr Hand duty(const Rules& rules, Card led, bool barred) {
  return led != kNoCard ? rules.class_of(led) : ~either(barred, rules.trumps, 0);
}

TRICKBIT_INLINE constexpr Hand legal_cards(Hand hand, Hand duty) {
  return either(hand & duty, hand & duty, hand);
}

// What each card bids for a trick: four times its strength, or 0 if it is plain and of another suit
// than the card led. The table is by the top card, the trump and that suit.
inline constexpr auto kBids = [] {
  std::array<std::array<std::array<std::array<u8, 64>, 4>, 4>, 2> table{};
  for (u16 values : {kDeck36, kDeck32Sevens})
    for (int trump = 0; trump < 4; ++trump) {
      const Rules rules(values, trump);
      for (int led = 0; led < 4; ++led)
        for (Card card : Each(rules.trumps | rules.ordinary(led)))
          table[rules.top & 1][rules.trump][size_t(led)][card] = u8(4 * rules.strength(card));
    }
  return table;
}();

// The index of the best of the first `played` cards.
TRICKBIT_INLINE constexpr int trick_winner(const Rules& rules, const Card* trick,
                                           int played = kSeats) {
  const auto& bids = kBids[rules.top & 1][rules.trump][size_t(suit_of(trick[0]))];
  // The index rides in a bid's low bits, so that no branch depends on the cards.
  const auto bid = [&](int i) { return i < played ? bids[trick[i]] + i : 0; };
  const auto higher = [](int a, int b) { return a > b ? a : b; };
  return higher(higher(bid(0), bid(1)), higher(bid(2), bid(3))) & 3;
}

TRICKBIT_INLINE constexpr int trick_points(const Card* trick, int played = kSeats) {
  int total = 0;
  for (int i = 0; i < played; ++i) total += card_points(trick[i]);
  return total;
}

// Writes the seat that played each of `n` cards, and then the seat on turn. It ignores a catch.
constexpr void players(const Rules& rules, int leader, const Card* cards, int n, u8* seats) {
  for (int i = 0; i <= n; ++i) {
    if (i > 0 && i % kSeats == 0)
      leader = next_seat(leader, trick_winner(rules, cards + i - kSeats));
    seats[i] = u8(next_seat(leader, i));
  }
}

// The index of the queen of clubs if she is caught among the first `played` cards, or else -1.
constexpr int caught_queen(const Rules& rules, const Card* trick, int played) {
  int queen = -1, top = -1;
  for (int i = 0; i < played; ++i) {
    if (trick[i] == kQueenOfClubs) queen = i;
    if (trick[i] == rules.top) top = i;
  }
  const bool opposed = queen >= 0 && top >= 0 && team_of(queen) != team_of(top);
  return rules.catch_penalty && opposed ? queen : -1;
}

}  // namespace trickbit::kozel
