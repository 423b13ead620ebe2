// One Kozel deal in play: 64 bytes, copied by assignment.
#pragma once

#include <cstring>
#include <type_traits>
#include <utility>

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
    if (first_lead != kNoCard) return bit(first_lead);
    return played ? rules.class_of(trick[0]) : kozel::duty(rules, kNoCard, is_barred(turn));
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
    const int seat = turn;
    const int place = played;
    hands[seat] &= ~bit(card);
    trick[place] = card;
    first_lead = kNoCard;
    --left;
    turn = u8(next_seat(seat));
    played = u8(place + 1);
    if (rules.catch_penalty && may_catch(card, place)) [[unlikely]] {
      if (const int queen = caught_queen(rules, trick, played); queen >= 0) {
        caught_team = i8(team_of(leader() + queen));
        return;
      }
    }
    if (place < kSeats - 1) return;
    const int winner = next_seat(seat + 1, trick_winner(rules, trick));
    points[team_of(winner)] += u8(trick_points(trick));
    turn = u8(winner);
    for (Card& taken : trick) taken = kNoCard;
    played = 0;
  }

  // Plays `choose(state)` until the deal is over, at about twice the speed of a plain loop.
  template <class Choose>
  TRICKBIT_INLINE constexpr void play_out(Choose choose) {
    while (!is_over() && (played || first_lead != kNoCard)) play(choose(std::as_const(*this)));
    // The branches are alike, but the second is compiled without the search for a catch.
    if (rules.catch_penalty)
      play_whole_tricks(choose);
    else
      play_whole_tricks(choose);
  }

  // What a team takes for the finished deal, before any doubling.
  constexpr int penalty(int team) const {
    assert(is_over());
    if (caught()) return team == caught_team ? rules.catch_penalty : 0;
    return rules.penalty(points[team], points[1 - team]);
  }

  constexpr bool operator==(const State&) const = default;

 private:
  // With each card's place in its trick known, the compiler drops most of what `legal` and `play`
  // test. The assignments change nothing: they tell it what is known, and keep it in registers.
  template <class Choose>
  TRICKBIT_INLINE constexpr void play_whole_tricks(Choose choose) {
    const State& seen = *this;
    for (u8 leader = turn; !is_over(); leader = turn) {
      turn = leader;
      played = 0;
      first_lead = kNoCard;
      play(choose(seen));
      play(choose(seen));
      if (caught()) return;
      play(choose(seen));
      if (caught()) return;
      play(choose(seen));
    }
  }

  // Whether this card and a neighbour's are the queen of clubs and the top card. It has no branch,
  // and is seldom true, so that looking for a catch costs no wrong prediction.
  TRICKBIT_INLINE constexpr bool may_catch(Card card, int place) const {
    const Card other = card ^ kQueenOfClubs ^ rules.top;
    const bool is_beside =
        (trick[next_seat(place)] == other) | (trick[next_seat(place, 3)] == other);
    return is_beside & has(bit(kQueenOfClubs) | bit(rules.top), card);
  }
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
