// The rules of a point-trick game, as data: the teams, the order of the cards, points and duties.
#pragma once

#include "trickbit/cards.hpp"
#include "trickbit/tricks/duty.hpp"

namespace trickbit::tricks {

inline constexpr int kFewestSeats = 2, kMostSeats = 4;
inline constexpr int kLargestHand = 13;
inline constexpr int kPlainSuits = 4, kTrumps = kPlainSuits, kSuits = kPlainSuits + 1;

// With these limits every value fits 16 bits.
inline constexpr int kMostPoints = 255;  // for a card, for each trick and for the last trick
inline constexpr int kMostSweep = 10'000;

struct Rules {
  Hand suits[kSuits] = {};  // the plain suits, and then the trumps
  u8 rank[64] = {};         // by card: its place in the deck, counted up through `suits` in turn
  u8 points[64] = {};       // by card
  i16 per_trick = 0, last_trick = 0;
  i16 sweep = 0;  // for a team that takes every trick
  u8 seats = kMostSeats;
  u8 teams = 0b1010;  // a bit for each seat of team 1
  Duties duties;

  // Makes a new card the highest of its suit. The suits are filled in order, the trumps last.
  constexpr void add(int suit, Card card, int worth) {
    assert(holds(kAllCards & ~deck(), card) && worth >= 0 && worth <= kMostPoints);
    assert(suit == kTrumps || !suits[suit + 1]);
    rank[card] = u8(count(deck()));
    points[card] = u8(worth);
    suits[suit] |= bit(card);
  }

  constexpr Hand deck() const { return suits[0] | suits[1] | suits[2] | suits[3] | trumps(); }
  constexpr Hand trumps() const { return suits[kTrumps]; }
  constexpr int team_of(int seat) const { return teams >> seat & 1; }

  // `steps` is from 0 to `seats`.
  constexpr int next_seat(int seat, int steps = 1) const {
    return seat + steps < seats ? seat + steps : seat + steps - seats;
  }

  // The cards that follow `card`.
  TRICKBIT_INLINE constexpr Hand suit_of(Card card) const {
    Hand found = 0;
    for (Hand suit : suits) found |= has(suit, card) ? suit : 0;
    return found;
  }

  constexpr int points_of(Hand cards) const {
    int total = 0;
    for (Card card : Each(cards)) total += points[card];
    return total;
  }

  // The index of the best of the first `played` cards of a trick.
  TRICKBIT_INLINE constexpr int winner(const Card* trick, int played) const {
    const Hand contenders = suit_of(trick[0]) | trumps();
    int best = 0;
    for (int i = 1; i < played; ++i)
      if (has(contenders, trick[i]) && rank[trick[i]] > rank[trick[best]]) best = i;
    return best;
  }

  constexpr Hand trumps_above(Card card) const {
    Hand higher = 0;
    for (Card trump : Each(trumps())) higher |= Hand{rank[trump] > rank[card]} << trump;
    return higher;
  }

  constexpr bool operator==(const Rules&) const = default;
};

}  // namespace trickbit::tricks
