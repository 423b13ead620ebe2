// What the network is told about each card. No input names a suit or a value, only how the cards
// stand to one another, so what is learnt on small hands carries over to large ones.
#pragma once

#include <array>

#include "trickbit/duel/bots/position.hpp"

namespace trickbit::duel::network {

// Raise this with any change to what an input or an output means. Old weights then fail to compile.
inline constexpr int kFeatureVersion = 2;

inline constexpr int kInputs = 36;
inline constexpr int kOne = 256;  // in an input, a unit or an output

// How another card stands to a card: 3 * kin + rise. Kin is 0 for the same suit, 1 for the same
// colour and 2 for the other. Rise is 0 for lower, 1 for equal and 2 for higher. No other card is
// equal in the same suit, so that number is free to mean that one of the two is a joker.
inline constexpr int kRelations = 9;
inline constexpr int kLowerInSuit = 0, kWithJoker = 1, kHigherInSuit = 2;

constexpr int relation(Card card, Card other) {
  if ((bit(card) | bit(other)) & kJokers) return kWithJoker;
  const int rise = value_of(other) - value_of(card);
  // The two suits of a colour differ only in their lowest bit.
  return 3 * std::min(suit_of(card ^ other), 2) + (rise >= 0) + (rise > 0);
}

// [card][relation]: the other cards that stand so to it.
inline constexpr auto kRelated = [] {
  std::array<std::array<Hand, kRelations>, 64> related{};
  for (Card card : Each(kAllCards))
    for (Card other : Each(kAllCards ^ bit(card)))
      related[card][size_t(relation(card, other))] |= bit(other);
  return related;
}();

constexpr Hand higher_than(Card card) { return in_every_suit(u16(0xFFFE << value_of(card))); }

// The cards of both hands in a largest set of pairs, in each of which a card of `hand` beats one of
// `other` in its own suit. From the lowest up, each card of `other` meets the lowest winner left.
constexpr Hand best_pairing(Hand hand, Hand other) {
  Hand paired = 0;
  for (Card card : Each(other)) {
    const Hand winners = hand & ~paired & kRelated[card][kHigherInSuit];
    paired |= either(winners, bit(card) | (winners & -winners), 0);
  }
  return paired;
}

class Features {
 public:
  TRICKBIT_INLINE explicit Features(const Position& position)
      : hands_{position.hands[0], position.hands[1]},
        paired_{best_pairing(hands_[0], hands_[1]), best_pairing(hands_[1], hands_[0])} {
    const auto parity = [](int n) { return i16(n % 2 ? kOne / 2 : -kOne / 2); };
    const auto nearness = [](int n) { return i16(8 * kOne / (n + 3)); };
    const int cards = count(hands_[0]);
    const auto [tricks, edge] = position.horizon;
    shared_ = {parity(cards), nearness(cards)};
    if (!position.horizon.is_race()) return;
    shared_[2] = kOne;
    shared_[3] = i16(2 * kOne * (cards - tricks) / cards);
    shared_[4] = parity(tricks);
    shared_[5] = nearness(tricks);
    shared_[6] = i16(kOne * edge / 8);
    shared_[7] = i16(parity(tricks) * edge / 4);
  }

  // The kInputs of a card. Side 0 is the leader's.
  TRICKBIT_INLINE void write(int side, Card card, i16* inputs) const {
    const auto& related = kRelated[card];
    const bool is_joker = has(kJokers, card);
    // A joker scores nothing against any card, so it counts none.
    const Hand seen = is_joker ? 0 : kAllCards;
    const Hand higher = higher_than(card);
    for (int owner : {side, 1 - side}) {
      const Hand hand = hands_[owner] & seen, paired = paired_[owner] & seen;
      for (size_t r = 0; r < kRelations; ++r)
        *inputs++ = i16(count(hand & related[r]) * (r < 3 ? kOne / 2 : kOne / 4));
      *inputs++ = i16(has(paired, card) * kOne);
      *inputs++ = i16(count(paired & suit_cards(suit_of(card))) * kOne / 4);
      *inputs++ = i16(count(hand & higher & ~paired) * kOne / 4);
    }
    for (Hand cards : {related[kHigherInSuit], related[kLowerInSuit], higher})
      *inputs++ = hands_[1 - side] & cards ? 0 : kOne;
    *inputs++ = is_joker ? kOne : 0;
    std::ranges::copy(shared_, inputs);
  }

 private:
  Hand hands_[kSeats];
  Hand paired_[kSeats];  // by the side whose cards win
  // The last inputs of every card: two of the hands' size, and six that are zero but in a race.
  std::array<i16, 8> shared_;
};

}  // namespace trickbit::duel::network
