// Kozel's cards: their points, classes and strength under one deck and trump, and the penalties.
#pragma once

#include <array>

#include "trickbit/cards.hpp"

namespace trickbit::kozel {

inline constexpr int kSeats = 4;
inline constexpr int kAllPoints = 120;
inline constexpr int kLargestHand = 9;
inline constexpr Card kQueenOfClubs = make_card(kClubs, kQueen);
inline constexpr Hand kQueens = value_cards(kQueen);
inline constexpr Hand kJacks = value_cards(kJack);

// Decks, as a bit for each value.
inline constexpr u16 kDeck36 = 0x7FC0;
inline constexpr u16 kDeck32Sevens = kDeck36 & ~bit(6);
inline constexpr u16 kDeck32Sixes = kDeck36 & ~bit(7);
inline constexpr u16 kDeck28 = kDeck32Sixes & ~bit(8);
inline constexpr u16 kDeck24 = kDeck28 & ~bit(9);

// By value. The jack and the queen have no place among the ordinary cards.
inline constexpr u8 kPoints[16] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 10, 2, 3, 4, 11, 0};
inline constexpr u8 kOrdinaryRank[16] = {0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 6, 0, 0, 5, 7, 0};

constexpr int team_of(int seat) { return seat & 1; }
constexpr int next_seat(int seat, int steps = 1) { return (seat + steps) & 3; }
constexpr int card_points(Card card) { return kPoints[value_of(card)]; }

// By a suit's cards from the ten up.
inline constexpr auto kSuitPoints = [] {
  std::array<u8, 32> points{};
  for (size_t held = 0; held < points.size(); ++held)
    for (Card card : Each(held << kTen)) points[held] = u8(points[held] + card_points(card));
  return points;
}();

constexpr int hand_points(Hand hand) {
  int total = 0;
  for (int suit = 0; suit < 4; ++suit) total += kSuitPoints[hand >> (16 * suit + kTen) & 31];
  return total;
}

constexpr Hand permanent_trumps(Card top) { return bit(top) | kQueens | kJacks; }

// A card's strength, which orders the cards of one class and puts every trump above every plain
// card: plain 1-7, the trump suit 9-15, jacks 16-19, queens 20-23, the top card 24.
inline constexpr int kTopStrength = 24;
constexpr u8 strength_of(Card card, int trump, Card top) {
  if (card == top) return kTopStrength;
  if (value_of(card) == kQueen) return u8(23 - suit_of(card));
  if (value_of(card) == kJack) return u8(19 - suit_of(card));
  return u8(kOrdinaryRank[value_of(card)] + 8 * (suit_of(card) == trump));
}

// `measure(card, trump, top)` of every card of the largest deck, as `table[top & 1][trump][card]`.
// The top card is the six or the seven of clubs.
template <class Measure>
constexpr auto by_top_and_trump(Measure measure) {
  std::array<std::array<std::array<decltype(measure(0, 0, 0)), 64>, 4>, 2> table{};
  for (Card top : {make_card(kClubs, 6), make_card(kClubs, 7)})
    for (u8 trump = 0; trump < 4; ++trump)
      for (Card card : Each(in_every_suit(kDeck36)))
        table[top & 1][trump][card] = measure(card, trump, top);
  return table;
}

inline constexpr auto kStrength = by_top_and_trump(strength_of);

// The cards that follow each card, whether the deck has them or not.
inline constexpr auto kClass = by_top_and_trump([](Card card, int trump, Card top) {
  const Hand trumps = permanent_trumps(top) | suit_cards(trump);
  return has(trumps, card) ? trumps : suit_cards(suit_of(card)) & ~trumps;
});

// All that the play of one deal depends on.
struct Rules {
  Hand trumps;  // permanent, or of the trump suit
  u16 values;   // the deck
  u8 trump;
  Card top;
  u8 catch_penalty;  // 0: there is no catch
  u8 safe_points;    // the fewest points with which a loser takes 2 penalties, not 4

  constexpr explicit Rules(u16 deck_values = kDeck32Sevens, int trump_suit = kClubs,
                           int catch_cost = 4, int safe = 31)
      : trumps(0),
        values(deck_values),
        trump(u8(trump_suit)),
        top(make_card(kClubs, lowest(deck_values))),
        catch_penalty(u8(catch_cost)),
        safe_points(u8(safe)) {
    assert(value_of(top) == 6 || value_of(top) == 7);
    trumps = permanent() | (suit_cards(trump) & deck());
  }

  constexpr Hand deck() const { return in_every_suit(values); }
  constexpr int hand_size() const { return count(values); }
  constexpr Hand permanent() const { return permanent_trumps(top); }
  constexpr Hand ordinary(int suit) const { return deck() & suit_cards(suit) & ~permanent(); }

  // The cards that follow `card`: the trumps, or the plain cards of its suit.
  TRICKBIT_INLINE constexpr Hand class_of(Card card) const {
    return kClass[top & 1][trump][card] & deck();
  }

  TRICKBIT_INLINE constexpr int strength(Card card) const {
    return kStrength[top & 1][trump][card];
  }

  // What a team takes when the cards run out with these points.
  constexpr int penalty(int own_points, int other_points) const {
    if (own_points >= other_points) return 0;
    return own_points == 0 ? 6 : own_points < safe_points ? 4 : 2;
  }

  constexpr bool operator==(const Rules&) const = default;
};

}  // namespace trickbit::kozel
