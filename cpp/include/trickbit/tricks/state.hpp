// One deal of a point-trick game in play. It carries its rules, and is copied by assignment.
#pragma once

#include <type_traits>

#include "trickbit/tricks/rules.hpp"

namespace trickbit::tricks {

inline constexpr int kTeamOnTurn = -1;

// Why a card cannot be the next one played. Only a view gives the last four.
enum class Objection : int {
  kNone,
  kOver,
  kNotHeld,
  kMustFollow,
  kMustOvertrump,
  kMustTrump,
  kPlayedBefore,
  kNotInDeal,
  kShownLacking,  // the seat's earlier play shows that it does not hold this card
  kNoDealLeft,    // no way remains to share out the unseen cards
};

struct State {
  static constexpr int kSeats = kMostSeats;  // those past `rules.seats` hold nothing
  static constexpr int kMostCards = kSeats * kLargestHand;

  Hand hands[kSeats] = {};
  Rules rules;
  Card trick[kSeats] = {};  // kNoCard past `played`
  i16 points[2] = {};       // by team
  u8 tricks[2] = {};        // by team
  u8 turn = 0;
  u8 played = 0;  // cards on the table
  u8 left = 0;    // cards in the hands

  constexpr State() = default;

  // There is a hand for each seat. They are disjoint, of one size and within the deck.
  constexpr State(const Rules& game, const Hand* dealt, int leader)
      : rules(game), turn(u8(leader)) {
    for (int seat = 0; seat < rules.seats; ++seat) hands[seat] = dealt[seat];
    left = u8(count(cards()));
    assert(has_all(rules.deck(), cards()) && left == rules.seats * count(hands[0]));
    assert(count(hands[0]) <= kLargestHand && leader < rules.seats);
  }

  constexpr Hand cards() const { return hands[0] | hands[1] | hands[2] | hands[3]; }
  constexpr bool is_over() const { return left == 0; }
  constexpr int leader() const { return rules.next_seat(turn, rules.seats - played); }
  constexpr int team_on_turn() const { return rules.team_of(turn); }
  constexpr int team_meant(int team) const { return team == kTeamOnTurn ? team_on_turn() : team; }

  // The present trick counts, whether or not it has begun.
  constexpr int tricks_left() const { return (left + played) / rules.seats; }

  constexpr Hand table() const {
    return (bit(trick[0]) | bit(trick[1]) | bit(trick[2]) | bit(trick[3])) & kAllCards;
  }

  // The points that no team has yet, but for a sweep.
  constexpr int points_left() const {
    if (is_over()) return 0;
    return rules.points_of(cards() | table()) + rules.per_trick * tricks_left() + rules.last_trick;
  }

  // A card has been led.
  TRICKBIT_INLINE constexpr Demand demand() const {
    const Hand led = rules.suit_of(trick[0]);
    if (!rules.duties.any()) return {led, 0, 0, false};
    const int head = rules.winner(trick, played);
    const int holder = rules.next_seat(leader(), head);
    return {led, rules.trumps(), rules.trumps_above(trick[head]),
            rules.team_of(holder) == team_on_turn()};
  }

  TRICKBIT_INLINE constexpr Hand legal() const {
    return played ? demand().legal(rules.duties, hands[turn]) : hands[turn];
  }

  // The cards that the seat on turn shows itself to lack by playing this one.
  constexpr Hand denied(Card card) const {
    return played ? demand().denied(rules.duties, bit(card)) : 0;
  }

  // The duty that the card would break, given the other cards of the seat on turn.
  constexpr Objection breach(Card card) const {
    const Hand due = hands[turn] & denied(card), led = rules.suit_of(trick[0]);
    if (!due) return Objection::kNone;
    if (due & led && !has(led, card)) return Objection::kMustFollow;
    return has(rules.trumps(), card) ? Objection::kMustOvertrump : Objection::kMustTrump;
  }

  constexpr Objection objection(Card card) const {
    if (is_over()) return Objection::kOver;
    return holds(hands[turn], card) ? breach(card) : Objection::kNotHeld;
  }

  TRICKBIT_INLINE constexpr void play(Card card) {
    assert(holds(legal(), card));
    advance(card);
  }

  // As `play`, for a view too, where the hand on turn may be unknown.
  TRICKBIT_INLINE constexpr void advance(Card card) {
    hands[turn] &= ~bit(card);
    trick[played] = card;
    ++played;
    --left;
    turn = u8(rules.next_seat(turn));
    if (played < rules.seats) return;

    turn = u8(rules.next_seat(turn, rules.winner(trick, played)));
    const int team = team_on_turn();
    int worth = rules.per_trick;
    for (Card& taken : trick) {
      worth += rules.points[taken];
      taken = kNoCard;
    }
    if (is_over()) worth += rules.last_trick + (tricks[1 - team] == 0 ? rules.sweep : 0);
    points[team] = i16(points[team] + worth);
    ++tricks[team];
    played = 0;
  }

  constexpr bool operator==(const State&) const = default;
};

static_assert(std::is_trivially_copyable_v<State>);

// Whether these are disjoint hands of one size from the deck, one for each seat.
constexpr bool is_deal(const Rules& rules, const Hand* hands) {
  Hand rest = rules.deck();
  for (int seat = 0; seat < rules.seats; ++seat) {
    if (!has_all(rest, hands[seat]) || count(hands[seat]) != count(hands[0])) return false;
    rest ^= hands[seat];
  }
  return count(hands[0]) <= kLargestHand;
}

}  // namespace trickbit::tricks
