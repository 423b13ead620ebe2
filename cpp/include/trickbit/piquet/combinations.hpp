// What a hand holds in each class of the declarations: point, sequences and sets.
#pragma once

#include <array>
#include <compare>

#include "trickbit/cards.hpp"

namespace trickbit::piquet {

inline constexpr int kSeven = 7;
inline constexpr int kHandSize = 12;
inline constexpr Hand kDeck = in_every_suit(0xFF << kSeven);
inline constexpr Hand kCourtCards = value_cards(kJack) | value_cards(kQueen) | value_cards(kKing);
inline constexpr u16 kSetValues = 0x1F << kTen;

inline constexpr int kBlancheScore = 10;
inline constexpr int kLongScore = 10;  // beyond 1 a card, for five or more in a row or four alike

enum Class : u8 { kPoint, kSequence, kSet };
inline constexpr int kClasses = 3;

// What decides between two combinations of a class. Suits never do.
struct Strength {
  u8 length = 0;  // 0: no combination
  u8 height = 0;  // the pips of a point; the top value of a sequence or a set
  constexpr auto operator<=>(const Strength&) const = default;
};

// A hand in one class.
struct Holding {
  Hand cards = 0;  // every card that scores if the class is won
  Hand best = 0;   // the strongest combination; of equal ones, the first by suit
  Strength strength;
  u8 score = 0;
};

// One suit of a hand as a byte, with the seven in bit 0 and the ace in bit 7.
constexpr u8 suit_byte(Hand hand, int suit) { return u8(hand >> make_card(suit, kSeven)); }

// The values that the hand holds in any suit.
constexpr u16 values_in(Hand hand) { return u16(hand | hand >> 16 | hand >> 32 | hand >> 48); }

constexpr bool has_no_court(Hand cards) { return !(cards & kCourtCards); }
constexpr bool is_blanche(Hand hand) { return has_no_court(hand) && count(hand) == kHandSize; }

constexpr int pips(int value) { return value == kAce ? 11 : value > kTen ? 10 : value; }

inline constexpr auto kPointStrengths = [] {
  std::array<Strength, 256> by_suit_byte{};
  for (size_t cards = 0; cards < by_suit_byte.size(); ++cards) {
    by_suit_byte[cards].length = u8(count(cards));
    for (int place : Each(cards)) by_suit_byte[cards].height += u8(pips(kSeven + place));
  }
  return by_suit_byte;
}();

constexpr Holding point(Hand hand, int shortest = 1) {
  int best = 0;
  for (int suit = 1; suit < 4; ++suit)
    if (kPointStrengths[suit_byte(hand, suit)] > kPointStrengths[suit_byte(hand, best)])
      best = suit;
  const Strength strength = kPointStrengths[suit_byte(hand, best)];
  if (strength.length < shortest) return {};
  const Hand cards = hand & suit_cards(best);
  return {cards, cards, strength, strength.length};
}

// The unused bits between the suits keep a run from passing into the next suit.
constexpr Holding sequences(Hand hand) {
  const Hand threes = hand & hand >> 1 & hand >> 2;  // the lowest card of any three in a row
  if (!threes) return {};
  const Hand cards = threes | threes << 1 | threes << 2;
  const Hand fives = threes & threes >> 2;
  const int long_runs = fives ? count(fives & ~(fives << 1)) : 0;

  int length = 3;
  Hand feet = threes;  // the lowest card of any `length` in a row
  for (; feet & feet >> 1; ++length) feet &= feet >> 1;
  const int foot = highest(values_in(feet));
  const Hand best = (bit(length) - 1) << lowest(feet & value_cards(foot));
  const Strength strength{u8(length), u8(foot + length - 1)};
  return {cards, best, strength, u8(count(cards) + kLongScore * long_runs)};
}

// The values, from the ten up, that a hand holds at least three times, and four times.
struct SetValues {
  u16 threes, fours;
};

constexpr SetValues set_values(Hand hand) {
  const Hand in_both = hand & hand >> 32;  // clubs with hearts, and spades with diamonds
  const Hand in_either = hand | hand >> 32;
  const Hand threes = (in_both & in_either >> 16) | (in_either & in_both >> 16);
  return {u16(kSetValues & threes), u16(kSetValues & in_both & in_both >> 16)};
}

constexpr Holding sets(Hand hand) {
  const auto [threes, fours] = set_values(hand);
  if (!threes) return {};
  const int value = highest(fours ? fours : threes);
  const Hand cards = hand & in_every_suit(threes);
  const Strength strength{u8(fours ? 4 : 3), u8(value)};
  const int score = count(cards) + (fours ? kLongScore * count(fours) : 0);
  return {cards, hand & value_cards(value), strength, u8(score)};
}

constexpr Holding holding(int kind, Hand hand, int shortest_point = 1) {
  return kind == kPoint ? point(hand, shortest_point) : kind == kSet ? sets(hand) : sequences(hand);
}

using Holdings = std::array<Holding, kClasses>;

constexpr Holdings holdings(Hand hand, int shortest_point = 1) {
  return {point(hand, shortest_point), sequences(hand), sets(hand)};
}

}  // namespace trickbit::piquet
