// The vocabulary: a hand is one 64-bit word, and a card is the index of its bit.
#pragma once

#include "trickbit/bits.hpp"

namespace trickbit {

using Card = u8;  // 16 * suit + value
using Hand = u64;

enum Suit : u8 { kClubs, kSpades, kHearts, kDiamonds };
enum Value : u8 { kTen = 10, kJack, kQueen, kKing, kAce };

constexpr Card make_card(int suit, int value) { return Card(16 * suit + value); }
constexpr int suit_of(Card card) { return card >> 4; }
constexpr int value_of(Card card) { return card & 15; }  // 0 for a joker

inline constexpr Card kNoCard = 0;
inline constexpr Card kBlackJoker = 16;
inline constexpr Card kRedJoker = 32;

// The cards of all four suits whose values are the bits of `values`.
constexpr Hand in_every_suit(u16 values) { return values * Hand{0x0001'0001'0001'0001}; }
constexpr Hand value_cards(int value) { return in_every_suit(u16(bit(value))); }
constexpr Hand suit_cards(int suit) { return Hand{0x7FFC} << 16 * suit; }

inline constexpr Hand kJokers = bit(kBlackJoker) | bit(kRedJoker);
inline constexpr Hand kAllCards = in_every_suit(0x7FFC) | kJokers;

// The number of cards of each suit, in that suit's 16 bits. It adds neighbouring bits, then pairs,
// nibbles and bytes, which a processor with no instruction for counting does quickly.
constexpr u64 suit_sizes(Hand hand) {
  const u64 pairs = hand - (hand >> 1 & in_every_suit(0x5555));
  const u64 nibbles = (pairs & in_every_suit(0x3333)) + (pairs >> 2 & in_every_suit(0x3333));
  const u64 bytes = (nibbles + (nibbles >> 4)) & in_every_suit(0x0F0F);
  return (bytes + (bytes >> 8)) & in_every_suit(0x00FF);
}

// Whether any byte, a card or not, names a card of the hand.
constexpr bool holds(Hand hand, u8 card) { return card < 64 && has(hand, card); }

}  // namespace trickbit
