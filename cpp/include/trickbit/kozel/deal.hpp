// Dealing for Kozel: exactly uniform, and a function of the seed and the deal's index alone.
//
// An attempt gives the cards out in order, each to one of the places still free. It takes sixteen
// 16-bit words, and a word chooses the places of two cards by Lemire's multiplication. An attempt
// is dropped whole if a word would be biased, so every vector lane does the same work.
#pragma once

#include "trickbit/kozel/redeal.hpp"
#include "trickbit/random.hpp"

namespace trickbit::kozel {

// How the words of an attempt are spent on a deck.
struct Shuffle {
  static constexpr int kWords = 16;

  Hand deck;
  int size;
  Card cards[kSeats * kLargestHand] = {};
  u16 biased_below[kWords] = {};  // what may not be left of a word after its cards

  constexpr explicit Shuffle(const Rules& rules) : deck(rules.deck()), size(count(deck)) {
    int i = 0;
    for (Card card : Each(deck)) cards[i++] = card;
    for (int word = 0; word < kWords; ++word) {
      u32 choices = 1;
      for (i = 2 * word; i < end_of(word); ++i) choices *= u32(size - i);
      biased_below[word] = u16(0x10000 % choices);
    }
  }

  // A word places the cards from twice its number up to this one. The last takes all that remain.
  constexpr int end_of(int word) const {
    return word == kWords - 1 || 2 * word + 2 > size ? size : 2 * word + 2;
  }

  // False if the attempt is dropped.
  constexpr bool attempt(u64 seed, u64 index, u32 number, Hand* hands) const {
    const std::array<u32, 4> blocks[2] = {
        philox::block(seed, Purpose::kKozelDeal, index, 2 * number),
        philox::block(seed, Purpose::kKozelDeal, index, 2 * number + 1)};
    u32 places[3] = {u32(size / 4), u32(size / 2), u32(3 * size / 4)};  // free, up to each seat
    Hand held[3] = {};                                                  // likewise
    for (int word = 0; word < kWords; ++word) {
      u32 rest = blocks[word / 8][size_t(word / 2 % 4)] >> 16 * (word % 2) & 0xFFFF;
      for (int i = 2 * word; i < end_of(word); ++i) {
        rest *= u32(size - i);
        for (int seat = 0; seat < 3; ++seat) {
          const bool taken = rest >> 16 < places[seat];
          places[seat] -= taken;
          held[seat] |= Hand{taken} << cards[i];
        }
        rest &= 0xFFFF;
      }
      if (rest < biased_below[word]) return false;
    }
    hands[0] = held[0];
    hands[1] = held[1] ^ held[0];
    hands[2] = held[2] ^ held[1];
    hands[3] = deck ^ held[2];
    return true;
  }
};

// Deal `index` of a seed, and how many re-deals came before it. Some deal must satisfy the policy.
constexpr u32 deal(const Rules& rules, const Policy& policy, u64 seed, u64 index, Hand* hands) {
  const Shuffle shuffle(rules);
  for (u32 number = 0, redeals = 0;; ++number) {
    if (!shuffle.attempt(seed, index, number, hands)) continue;
    if (stands(rules, policy, hands)) return redeals;
    ++redeals;
  }
}

// Whether a few hundred shuffles find a deal that stands. Only the exact odds can prove a "no".
constexpr bool stands_often(const Rules& rules, const Policy& policy) {
  const Shuffle shuffle(rules);
  Hand hands[kSeats] = {};
  for (u32 number = 0; number < 256; ++number)
    if (shuffle.attempt(0, 0, number, hands) && stands(rules, policy, hands)) return true;
  return false;
}

}  // namespace trickbit::kozel
