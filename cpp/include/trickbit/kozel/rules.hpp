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

constexpr int hand_points(Hand hand) {
  int total = 0;
  for (Card card : Each(hand)) total += card_points(card);
  return total;
}

// A card's strength, which orders the cards of one class and puts every trump above every plain
// card: plain 1-7, the trump suit 9-15, jacks 16-19, queens 20-23, the top card 24.
inline constexpr int kTopStrength = 24;
inline constexpr auto kStrength = [] {
  std::array<std::array<u8, 64>, 4> by_trump{};
  for (int trump = 0; trump < 4; ++trump)
    for (Card card : Each(in_every_suit(kDeck36))) {
      const int suit = suit_of(card), value = value_of(card);
      by_trump[size_t(trump)][card] =
          u8(value == kQueen  ? 23 - suit
             : value == kJack ? 19 - suit
                              : kOrdinaryRank[value] + 8 * (suit == trump));
    }
  return by_trump;
}();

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
    trumps = permanent() | (suit_cards(trump) & deck());
  }

  constexpr Hand deck() const { return in_every_suit(values); }
  constexpr int hand_size() const { return count(values); }
  constexpr Hand permanent() const { return bit(top) | kQueens | kJacks; }
  constexpr Hand ordinary(int suit) const { return deck() & suit_cards(suit) & ~permanent(); }

  // The cards that follow `card`: the trumps, or the plain cards of its suit.
  TRICKBIT_INLINE constexpr Hand class_of(Card card) const {
    return has(trumps, card) ? trumps : Hand{values} << 16 * suit_of(card) & ~trumps;
  }

  TRICKBIT_INLINE constexpr int strength(Card card) const {
    return card == top ? kTopStrength : kStrength[trump][card];
  }

  // What a team takes when the cards run out with these points.
  constexpr int penalty(int own_points, int other_points) const {
    if (own_points >= other_points) return 0;
    return own_points == 0 ? 6 : own_points < safe_points ? 4 : 2;
  }

  constexpr bool operator==(const Rules&) const = default;
};

}  // namespace trickbit::kozel
