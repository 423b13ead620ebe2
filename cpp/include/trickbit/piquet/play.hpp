// The play of the tricks, with the cards, capot and pique.
#pragma once

#include "trickbit/piquet/declarations.hpp"

namespace trickbit::piquet {

inline constexpr int kCardsScore = 10;
inline constexpr int kCapotScore = 40;

constexpr int for_the_cards(int tricks) {
  return tricks == kHandSize ? kCapotScore : 2 * tricks > kHandSize ? kCardsScore : 0;
}

// The cards that would win a trick to which `lead` was led.
constexpr Hand beating(Card lead) { return suit_cards(suit_of(lead)) & ~(2 * bit(lead) - 1); }

constexpr Hand playable(Hand hand, Card lead) {
  const Hand following = lead == kNoCard ? 0 : hand & suit_cards(suit_of(lead));
  return following ? following : hand;
}

struct Play {
  Hand hands[kSeats] = {};
  Card lead = kNoCard;  // the card on the table
  u8 turn = kElder;
  u8 tricks[kSeats] = {};
  u8 counted[kSeats] = {};  // for leads, for tricks taken from the leader, and for the last trick
  u8 short_of_pique = 0;    // as in Declarations
  bool pique = false;

  constexpr bool is_over() const { return tricks[kElder] + tricks[kYounger] == kHandSize; }
  constexpr int leader() const { return lead == kNoCard ? turn : 1 - turn; }
  constexpr Hand legal() const { return playable(hands[turn], lead); }

  constexpr int cards_score(int seat) const { return is_over() ? for_the_cards(tricks[seat]) : 0; }
  constexpr int pique_score(int seat) const { return pique && seat == kElder ? kPiqueScore : 0; }
  constexpr int total(int seat) const {
    return counted[seat] + cards_score(seat) + pique_score(seat);
  }

  constexpr void play(Card card) {
    assert(holds(legal(), card));
    hands[turn] &= ~bit(card);
    if (lead == kNoCard) {
      count_one();
      lead = card;
      turn ^= 1;
      return;
    }
    if (has(beating(lead), card)) {
      count_one();
    } else {
      turn ^= 1;
    }
    lead = kNoCard;
    ++tricks[turn];
    if (is_over()) count_one();
  }

  constexpr bool operator==(const Play&) const = default;

 private:
  constexpr void count_one() {
    ++counted[turn];
    if (turn == kYounger) short_of_pique = 0;
    if (short_of_pique > 0 && --short_of_pique == 0) pique = true;
  }
};

}  // namespace trickbit::piquet
