// Which cards a seat may play to a trick. Sets may number the cards in any way.
#pragma once

#include "trickbit/bits.hpp"

namespace trickbit::tricks {

// A seat must always follow the suit led, and the trumps count as one suit. These add to that.
struct Duties {
  bool must_trump = false;       // when it cannot follow, and has a trump that takes the trick over
  bool must_overtrump = false;   // when trumps are led, and whenever it is bound to trump
  bool must_undertrump = false;  // when it is bound to trump and cannot take the trick over
  bool partner_excuses = false;  // it is not bound to trump while its team holds the trick

  constexpr bool any() const { return must_trump || must_overtrump; }
  constexpr bool operator==(const Duties&) const = default;
};

// The cards of `hand` that are `wanted`, or all of them if none is.
TRICKBIT_INLINE constexpr u64 prefer(u64 hand, u64 wanted) {
  const u64 some = hand & wanted;
  return some ? some : hand;
}

// What a trick that has been led asks of the next seat.
struct Demand {
  u64 led;     // the suit led
  u64 trumps;  // all of them
  u64 higher;  // the trumps that would take the trick over
  bool team_holds;

  TRICKBIT_INLINE constexpr u64 legal(Duties duties, u64 hand) const {
    if (hand & led) return prefer(hand & led, duties.must_overtrump ? higher : 0);
    if (!duties.must_trump || (duties.partner_excuses && team_holds)) return hand;
    if (hand & higher) return hand & (duties.must_overtrump ? higher : trumps);
    return prefer(hand, duties.must_undertrump ? trumps : 0);
  }

  // The cards that a seat shows itself to lack by playing the one card in `played`. A duty treats
  // all the cards of one of these groups alike, and any one of them is enough to invoke it.
  constexpr u64 denied(Duties duties, u64 played) const {
    const u64 groups[] = {led & ~higher, higher, trumps & ~higher};
    u64 lacked = 0;
    for (u64 group : groups)
      if (!(legal(duties, group | played) & played)) lacked |= group;
    return lacked;
  }
};

}  // namespace trickbit::tricks
