// What a Duel trick scores, and what a match pays.
#pragma once

#include "trickbit/cards.hpp"

namespace trickbit::duel {

inline constexpr int kTrickPoints = 10;

struct Score {
  u8 leader = 0, responder = 0, leader_bonus = 0, responder_bonus = 0;
  constexpr bool operator==(const Score&) const = default;
};

// The responder's points by the reply's value (lower, equal, higher) and by the exclusive or of the
// suits (the same suit, the same colour, the other colour twice). The leader takes the rest.
inline constexpr u8 kReplyPoints[3][4] = {{1, 0, 0, 0}, {3, 3, 2, 2}, {10, 6, 5, 5}};

TRICKBIT_INLINE constexpr Score score(Card lead, Card reply) {
  if (value_of(lead) == 0 || value_of(reply) == 0) return {};
  const int rise = value_of(reply) - value_of(lead);
  const u8 responder = kReplyPoints[(rise >= 0) + (rise > 0)][suit_of(lead ^ reply)];
  return {u8(kTrickPoints - responder), responder, u8(rise < 0 ? -rise : 0),
          u8(rise > 0 ? rise : 0)};
}

constexpr int total_value(Hand cards) {
  int total = 0;
  for (Card card : Each(cards)) total += value_of(card);
  return total;
}

// The winner's payout, term by term.
struct Payout {
  std::int64_t for_points = 0, for_bonus = 0, for_unplayed = 0;
  constexpr std::int64_t total() const { return for_points + for_bonus + for_unplayed; }
};

constexpr Payout payout(std::int64_t loser_points, std::int64_t winner_bonus, Hand unplayed) {
  return {2 * loser_points, 3 * winner_bonus, -total_value(unplayed)};
}

}  // namespace trickbit::duel
