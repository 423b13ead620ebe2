// The re-deal policy: which hands do not stand, and the cards that prove it.
#pragma once

#include "trickbit/kozel/rules.hpp"

namespace trickbit::kozel {

enum Reason : u8 {
  kFewPoints = 1,
  kFourQueens = 2,
  kLongSuit = 4,
  kTopTrumps = 8,
  kTeamQueens = 16,
};

// A policy of all zeros lets every deal stand.
struct Policy {
  u8 min_points = 0;
  bool four_queens = false;
  u8 suit_length = 0;  // 0: no suit is too long
  bool count_trump_suit = false;
  bool top_trumps = false;
  bool team_queens = false;

  // The fewest ordinary cards of the suit that are too many.
  constexpr int too_long(const Rules& rules, int suit) const {
    const bool counts = suit_length && (count_trump_suit || suit != rules.trump);
    return counts ? suit_length : kLargestHand + 1;
  }

  // This policy with only the given reasons in force.
  constexpr Policy only(int reasons) const {
    return {u8(reasons & kFewPoints ? min_points : 0), reasons & kFourQueens && four_queens,
            u8(reasons & kLongSuit ? suit_length : 0), count_trump_suit,
            reasons & kTopTrumps && top_trumps,        reasons & kTeamQueens && team_queens};
  }
};

inline constexpr Policy kDefaultPolicy{13, true, 5, true, false, false};

// The four highest trumps.
constexpr Hand top_trumps(const Rules& rules) {
  return bit(rules.top) | (kQueens & ~suit_cards(kDiamonds));
}

// The hand's ordinary cards of every suit that is too long.
constexpr Hand long_suits(const Rules& rules, const Policy& policy, Hand hand) {
  // In each suit's 16 bits, the sum carries into the top bit exactly when the suit is too long.
  constexpr int kTopBit = 15;
  const Hand ordinary = hand & rules.deck() & ~rules.permanent();
  u64 headroom = 0;
  for (int suit = 0; suit < 4; ++suit)
    headroom |= (bit(kTopBit) - u64(policy.too_long(rules, suit))) << 16 * suit;
  const u64 is_long = (suit_sizes(ordinary) + headroom) >> kTopBit & in_every_suit(1);
  return ordinary & is_long * 0xFFFF;
}

constexpr bool is_whole_hand(const Rules& rules, Hand hand) {
  const u64 size = suit_sizes(hand) * in_every_suit(1) >> 48;  // the product adds up the suits
  return has_all(rules.deck(), hand) && size == suit_sizes(rules.values);
}

// The reasons that one hand gives by itself.
constexpr int hand_reasons(const Rules& rules, const Policy& policy, Hand hand) {
  return kFewPoints * (hand_points(hand) < policy.min_points) |
         kFourQueens * (policy.four_queens && has_all(hand, kQueens)) |
         kLongSuit * (long_suits(rules, policy, hand) != 0) |
         kTopTrumps * (policy.top_trumps && has_all(hand, top_trumps(rules)));
}

// The reasons that a seat and its partner give together.
constexpr int team_reasons(const Policy& policy, const Hand* hands, int seat) {
  const Hand team = hands[seat] | hands[next_seat(seat, 2)];
  return kTeamQueens * (policy.team_queens && has_all(team, kQueens));
}

// A seat's reasons within a deal. Both partners hold the team's reason.
constexpr int seat_reasons(const Rules& rules, const Policy& policy, const Hand* hands, int seat) {
  return hand_reasons(rules, policy, hands[seat]) | team_reasons(policy, hands, seat);
}

constexpr bool stands(const Rules& rules, const Policy& policy, const Hand* hands) {
  for (int seat = 0; seat < kSeats; ++seat)
    if (seat_reasons(rules, policy, hands, seat)) return false;
  return true;
}

// The cards that a hand shows to prove a reason that it holds.
constexpr Hand evidence(const Rules& rules, const Policy& policy, Hand hand, Reason reason) {
  switch (reason) {
    case kFewPoints: return hand;
    case kLongSuit: return long_suits(rules, policy, hand);
    case kTopTrumps: return top_trumps(rules);
    case kFourQueens:
    case kTeamQueens: return hand & kQueens;
  }
  return 0;
}

}  // namespace trickbit::kozel
