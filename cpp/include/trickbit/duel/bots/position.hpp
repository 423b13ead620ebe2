// A position between tricks as the search and its network see it, and what is played for.
#pragma once

#include <algorithm>

#include "trickbit/duel/solver.hpp"

namespace trickbit::duel {

inline constexpr int kPoint = 32;  // a point of margin, in the values of the search

// The margin at the end of the deal, or in a race the margin after so many scoring tricks.
struct Horizon {
  static constexpr int kWholeDeal = kHandSize + 1;

  int tricks = kWholeDeal;  // a trick with a joker does not count
  int edge = 0;             // what it is worth to reply to the last of them, in points of margin

  constexpr bool is_race() const { return tricks != kWholeDeal; }
  constexpr bool operator==(const Horizon&) const = default;
};

// Every value is the margin still to come for the leader.
struct Position {
  Hand hands[kSeats];  // the leader's first
  Horizon horizon;

  // The start of the state's trick: a card on the table goes back to its hand.
  static constexpr Position of(const State& state, Horizon horizon) {
    const Hand led = state.lead == kNoCard ? 0 : bit(state.lead);
    return {{state.hands[state.leader()] | led, state.hands[1 - state.leader()]}, horizon};
  }

  constexpr Hand cards() const { return hands[0] | hands[1]; }
  constexpr bool is_over() const { return !hands[0] || horizon.tricks == 0; }

  constexpr Position after(Card lead, Card reply) const {
    const bool counts = horizon.is_race() && !((bit(lead) | bit(reply)) & kJokers);
    return {{hands[1] ^ bit(reply), hands[0] ^ bit(lead)}, {horizon.tricks - counts, horizon.edge}};
  }

  // The leader's share of the edge if no more jokers fall. Once it is over, that is the value.
  constexpr int edge() const { return (horizon.tricks % 2 ? -kPoint : kPoint) * horizon.edge; }

  // A race may be won before its horizon, so the tricks to come can be worth no more than this.
  constexpr int bounded(int value) const {
    const int most = kPoint * (kTrickPoints * horizon.tricks - horizon.edge);
    return horizon.tricks ? std::clamp(value, -most, most) : edge();
  }

  constexpr bool operator==(const Position&) const = default;
};

// The leader's margin in one trick.
constexpr int gain(Card lead, Card reply) { return 2 * kPoint * half_margin(lead, reply); }

// A higher card of a suit is never worse to hold. So of the replies in a suit that score alike,
// only the lowest need be tried.
constexpr Hand useful_replies(Hand hand, Card lead) {
  const auto lowest_by_suit = [](Hand cards) {
    return cards & ~((cards | in_every_suit(0x8000)) - in_every_suit(1));
  };
  const Hand jokers = hand & kJokers, plain = hand ^ jokers, one_joker = jokers & -jokers;
  const Hand lower = in_every_suit(u16(bit(value_of(lead)) - 1));
  const Hand equal = value_cards(value_of(lead));
  return one_joker | lowest_by_suit(plain & lower) | (plain & equal) |
         lowest_by_suit(plain & ~lower & ~equal);
}

}  // namespace trickbit::duel
