// One Kozel trick: what may be played to it, who wins it, and the catch.
#pragma once

#include "trickbit/kozel/rules.hpp"

namespace trickbit::kozel {

// The cards that a seat must choose from if it holds any. `led` is kNoCard for a lead.
TRICKBIT_INLINE constexpr Hand duty(const Rules& rules, Card led, bool barred) {
  return led != kNoCard ? rules.class_of(led) : barred ? ~rules.trumps : ~Hand{0};
}

TRICKBIT_INLINE constexpr Hand legal_cards(Hand hand, Hand duty) {
  return hand & duty ? hand & duty : hand;
}

// The index of the best of the first `played` cards.
TRICKBIT_INLINE constexpr int trick_winner(const Rules& rules, const Card* trick,
                                           int played = kSeats) {
  const Hand can_win = rules.class_of(trick[0]) | rules.trumps;
  int best = 0;  // 4 * strength + index, so that no branch depends on the cards
  for (int i = 0; i < played; ++i) {
    const int bid = (4 * rules.strength(trick[i]) + i) * has(can_win, trick[i]);
    best = bid > best ? bid : best;
  }
  return best & 3;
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
