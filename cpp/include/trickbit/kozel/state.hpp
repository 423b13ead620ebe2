// One Kozel deal in play: 64 bytes, copied by assignment.
#pragma once

#include <cstring>
#include <type_traits>

#include "trickbit/kozel/trick.hpp"

namespace trickbit::kozel {

// Why a card cannot be the next one played. The last four concern only a seat's view.
enum class Objection : int {
  kNone,
  kOver,
  kNotHeld,
  kMustFollow,  // the seat holds a card of the class that was led
  kFirstLead,   // another card must open the deal
  kBarred,      // the card is a trump, and the seat holds a plain card
  kPlayedBefore,
  kNotInDeal,
  kShownVoid,   // the seat has shown that it holds no card of this class
  kNoDealLeft,  // no way remains to share out the unseen cards
};

struct State {
  static constexpr int kSeats = kozel::kSeats;
  static constexpr int kMostCards = kSeats * kLargestHand;

  Hand hands[kSeats] = {};
  Rules rules;
  Card trick[kSeats] = {};  // kNoCard past `played`; a catch leaves its cards here
  u8 points[2] = {};        // by team
  u8 turn = 0;
  u8 played = 0;              // cards on the table
  u8 left = 0;                // cards in the hands
  u8 barred = 0;              // a bit for each team
  Card first_lead = kNoCard;  // the card that must be led now
  i8 caught_team = -1;        // the team whose queen was caught

  constexpr State() = default;

  // The hands are disjoint, of one size and within the deck.
  constexpr State(const Rules& deal_rules, const Hand* dealt, int leader, int barred_teams = 0,
                  Card forced_lead = kNoCard)
      : hands{dealt[0], dealt[1], dealt[2], dealt[3]},
        rules(deal_rules),
        turn(u8(leader)),
        left(u8(count(cards()))),
        barred(u8(barred_teams)),
        first_lead(forced_lead) {
    assert(has_all(rules.deck(), cards()) && left == kSeats * count(hands[0]));
    assert(forced_lead == kNoCard || has(hands[leader], forced_lead));
  }

  constexpr Hand cards() const { return hands[0] | hands[1] | hands[2] | hands[3]; }
  constexpr bool caught() const { return caught_team >= 0; }
  constexpr bool is_over() const { return left == 0 || caught(); }
  constexpr int leader() const { return next_seat(turn, kSeats - played); }
  constexpr bool is_barred(int seat) const { return has(barred, team_of(seat)); }

  // The cards that the seat on turn must choose from if it holds any.
  TRICKBIT_INLINE constexpr Hand duty() const {
    return first_lead != kNoCard ? bit(first_lead) : kozel::duty(rules, trick[0], is_barred(turn));
  }

  TRICKBIT_INLINE constexpr Hand legal() const {
    return caught() ? 0 : legal_cards(hands[turn], duty());
  }

  // The objection to a card that neglects `duty()`.
  constexpr Objection neglect() const {
    if (first_lead != kNoCard) return Objection::kFirstLead;
    return played ? Objection::kMustFollow : Objection::kBarred;
  }

  constexpr Objection objection(Card card) const {
    if (is_over()) return Objection::kOver;
    if (!holds(hands[turn], card)) return Objection::kNotHeld;
    return has(legal(), card) ? Objection::kNone : neglect();
  }

  TRICKBIT_INLINE constexpr void play(Card card) {
    assert(holds(legal(), card));
    advance(card);
  }

  // As `play`, for a view too, where the hand on turn may be unknown.
  TRICKBIT_INLINE constexpr void advance(Card card) {
    hands[turn] &= ~bit(card);
    trick[played++] = card;
    turn = u8(next_seat(turn));
    first_lead = kNoCard;
    --left;
    if (card == kQueenOfClubs || card == rules.top) {
      if (const int queen = caught_queen(rules, trick, played); queen >= 0) {
        caught_team = i8(team_of(leader() + queen));
        return;
      }
    }
    if (played < kSeats) return;
    turn = u8(next_seat(turn, trick_winner(rules, trick)));
    points[team_of(turn)] += u8(trick_points(trick));
    trick[0] = trick[1] = trick[2] = trick[3] = kNoCard;
    played = 0;
  }

  // What a team takes for the finished deal, before any doubling.
  constexpr int penalty(int team) const {
    assert(is_over());
    if (caught()) return team == caught_team ? rules.catch_penalty : 0;
    return rules.penalty(points[team], points[1 - team]);
  }

  constexpr bool operator==(const State&) const = default;
};

static_assert(std::is_trivially_copyable_v<State> && sizeof(State) == 64);

// Whether these are disjoint hands of one size from the deck.
constexpr bool is_deal(const Rules& rules, const Hand* hands) {
  Hand rest = rules.deck();
  for (int seat = 0; seat < kSeats; ++seat) {
    if (!has_all(rest, hands[seat]) || count(hands[seat]) != count(hands[0])) return false;
    rest &= ~hands[seat];
  }
  return true;
}

using Key = std::array<u8, 46>;

// Equal for equal positions, however they were reached.
inline Key key(const State& state) {
  const Rules& rules = state.rules;
  const u8 rest[] = {
      state.trick[0],
      state.trick[1],
      state.trick[2],
      state.trick[3],
      state.points[0],
      state.points[1],
      state.turn,
      state.barred,
      state.first_lead,
      u8(state.caught_team + 1),
      u8(rules.values >> 6),
      rules.trump,  // the values from the six up tell the decks apart
      rules.catch_penalty,
      rules.safe_points,
  };
  Key bytes;
  static_assert(sizeof bytes == sizeof state.hands + sizeof rest);
  std::memcpy(bytes.data(), state.hands, sizeof state.hands);
  std::memcpy(bytes.data() + sizeof state.hands, rest, sizeof rest);
  return bytes;
}

}  // namespace trickbit::kozel
