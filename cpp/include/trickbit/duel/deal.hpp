// Dealing for Duel.
#pragma once

#include "trickbit/duel/state.hpp"
#include "trickbit/random.hpp"

namespace trickbit::duel {

// Shuffle `index` of a seed, exactly uniform: each card takes one of the places still free.
constexpr void deal(u64 seed, u64 index, Hand* hands) {
  Random random(seed, Purpose::kDuelDeal, index);
  u32 places = kSeats * kHandSize, first_places = kHandSize;
  hands[0] = 0;
  for (Card card : Each(kAllCards)) {
    const bool first = random.below(places--) < first_places;
    hands[0] |= Hand{first} << card;
    first_places -= first;
  }
  hands[1] = kAllCards & ~hands[0];
}

}  // namespace trickbit::duel
