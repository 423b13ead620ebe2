// One Duel deal in play: 32 bytes, copied by assignment.
#pragma once

#include <array>
#include <cstring>
#include <type_traits>

#include "trickbit/duel/score.hpp"

namespace trickbit::duel {

inline constexpr int kSeats = 2;
inline constexpr int kHandSize = 27;

struct State {
  static constexpr int kSeats = duel::kSeats;
  static constexpr int kMostCards = kSeats * kHandSize;

  Hand hands[kSeats] = {};
  u16 points[kSeats] = {};
  u16 bonus[kSeats] = {};
  Card lead = kNoCard;  // the card on the table
  u8 turn = 0;

  constexpr State() = default;

  // The hands are disjoint and of one size.
  constexpr State(const Hand* dealt, int leader) : hands{dealt[0], dealt[1]}, turn(u8(leader)) {
    assert(has_all(kAllCards, cards()) && !(hands[0] & hands[1]));
    assert(count(hands[0]) == count(hands[1]));
  }

  constexpr Hand cards() const { return hands[0] | hands[1]; }
  constexpr bool is_over() const { return !cards(); }
  constexpr int leader() const { return lead == kNoCard ? turn : 1 - turn; }
  constexpr Hand legal() const { return hands[turn]; }

  // The lead alternates, so whoever replies stays on turn.
  TRICKBIT_INLINE constexpr void play(Card card) {
    assert(holds(legal(), card));
    hands[turn] &= ~bit(card);
    if (lead == kNoCard) {
      lead = card;
      turn ^= 1;
      return;
    }
    const Score trick = score(lead, card);
    points[turn] += trick.responder;
    points[1 - turn] += trick.leader;
    bonus[turn] += trick.responder_bonus;
    bonus[1 - turn] += trick.leader_bonus;
    lead = kNoCard;
  }

  constexpr bool operator==(const State&) const = default;
};

static_assert(std::is_trivially_copyable_v<State> && sizeof(State) == 32);

// Whether these are disjoint hands of one size.
constexpr bool is_deal(const Hand* hands) {
  return has_all(kAllCards, hands[0]) && has_all(kAllCards & ~hands[0], hands[1]) &&
         count(hands[0]) == count(hands[1]);
}

using Key = std::array<u8, 28>;

// Equal for equal positions, however they were reached.
inline Key key(const State& state) {
  const u16 rest[] = {state.points[0], state.points[1], state.bonus[0],
                      state.bonus[1],  state.lead,      state.turn};
  Key bytes;
  static_assert(sizeof bytes == sizeof state.hands + sizeof rest);
  std::memcpy(bytes.data(), state.hands, sizeof state.hands);
  std::memcpy(bytes.data() + sizeof state.hands, rest, sizeof rest);
  return bytes;
}

// A seat's reward: its points less the other's, or 0 while the deal is in play.
constexpr int returns(const State& state, int seat) {
  return state.is_over() ? state.points[seat] - state.points[1 - seat] : 0;
}

// The seat that holds the red joker, or -1.
constexpr int first_leader(const Hand* hands) {
  return has(hands[0], kRedJoker) ? 0 : has(hands[1], kRedJoker) ? 1 : -1;
}

}  // namespace trickbit::duel
