// Clean text as cards: "QC", "10h" or "A♠" in UTF-8, as programs write them.
//
// Nothing here refuses a text. What is not clean is left for the full parser, in Python, which
// reads clean text in the same way and can explain a fault.
#pragma once

#include <array>
#include <string_view>

#include "trickbit/cards.hpp"

namespace trickbit::text {

inline constexpr u8 kUnknown = 0x80;  // no value or suit has this bit

constexpr std::array<u8, 256> numbered(std::string_view letters, int first) {
  std::array<u8, 256> numbers{};
  numbers.fill(kUnknown);
  constexpr u8 kSmall = 0x20;  // makes a capital small, and leaves a digit as it is
  for (const u8 letter : letters) numbers[letter] = numbers[letter | kSmall] = u8(first++);
  return numbers;
}

inline constexpr auto kValues = numbered("23456789TJQKA", 2);
inline constexpr auto kSuits = numbered("CSHD", 0);

// A place in a text. Each `take` moves past what it finds, and stays if it finds nothing.
struct Cursor {
  const char* at;
  const char* end;

  constexpr bool done() const { return at == end; }

  constexpr bool take(char letter) {
    if (done() || *at != letter) return false;
    ++at;
    return true;
  }

  constexpr bool take(std::string_view letters) {
    if (!std::string_view(at, end - at).starts_with(letters)) return false;
    at += letters.size();
    return true;
  }

  constexpr void take_spaces() {
    while (take(' ')) continue;
  }

  constexpr u8 take_letter(const std::array<u8, 256>& numbers) {
    const u8 number = done() ? kUnknown : numbers[u8(*at)];
    if (number != kUnknown) ++at;
    return number;
  }

  constexpr u8 take_suit() {
    if (const u8 suit = take_letter(kSuits); suit != kUnknown) return suit;
    // In UTF-8 the signs differ in their last byte alone, where ♠ ♡ ♢ ♣ ♤ ♥ ♦ ♧ count from 0xA0.
    constexpr Suit kSigns[] = {kSpades, kHearts, kDiamonds, kClubs};
    constexpr std::string_view kSignStart = "\xE2\x99";
    if (end - at < 3 || (u8(at[2]) & 0xF8) != 0xA0 || !take(kSignStart)) return kUnknown;
    return kSigns[*at++ & 3];
  }

  // The next card, or kNoCard.
  TRICKBIT_INLINE constexpr Card take_card() {
    Cursor rest = *this;
    u8 value = rest.take_letter(kValues);
    if (value == kUnknown) {
      if (!rest.take("10")) return kNoCard;
      value = kTen;
    }
    const u8 suit = rest.take_suit();
    if (suit == kUnknown) return kNoCard;
    *this = rest;
    return make_card(suit, value);
  }

  // Exactly `size` different cards and the spaces about them. Otherwise 0, and the place is lost.
  TRICKBIT_INLINE constexpr Hand take_hand(int size) {
    Hand hand = 0;
    take_spaces();
    for (int taken = 0; taken < size; ++taken) {
      const Card card = take_card();
      if (card == kNoCard || has(hand, card)) return 0;
      hand |= bit(card);
      take_spaces();
    }
    return hand;
  }
};

inline constexpr int kMostCards = 52;

// Reads a text that is nothing but different cards, spaces and commas. Returns how many cards it
// wrote, in their order, or 0 for any other text.
constexpr int read_cards(const char* text, size_t length, Card cards[kMostCards], Hand& hand) {
  Cursor rest{text, text + length};
  int taken = 0;
  hand = 0;
  while (!rest.done()) {
    const Card card = rest.take_card();
    if (card == kNoCard || has(hand, card)) return 0;
    cards[taken++] = card;
    hand |= bit(card);
    rest.take(',');
    rest.take_spaces();
  }
  return taken;
}

}  // namespace trickbit::text
