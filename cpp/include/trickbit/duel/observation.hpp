// A Duel deal as planes, with the observer first. Nothing is hidden.
#pragma once

#include "trickbit/duel/state.hpp"
#include "trickbit/search/line.hpp"
#include "trickbit/search/observation.hpp"

namespace trickbit::duel {

using Observation = envs::Observation<6>;

TRICKBIT_INLINE Observation observe(const Line<State>& line, int seat) {
  const State &start = line.start, &now = line.now;
  const int other = 1 - seat;
  const Hand lead = bit(now.lead) & kAllCards;
  const Hand played[2] = {start.hands[seat] ^ now.hands[seat],
                          start.hands[other] ^ now.hands[other]};
  // Points can pass 255, so they are split into tens and units.
  return {
      {now.hands[seat], now.hands[other], played[0], played[1], played[0] & lead, played[1] & lead},
      line.cards,
      line.length,
      {u8(seat), u8(now.turn ^ seat), now.is_over(), u8(now.points[seat] / 10),
       u8(now.points[seat] % 10), u8(now.points[other] / 10), u8(now.points[other] % 10),
       u8(now.bonus[seat]), u8(now.bonus[other])}};
}

}  // namespace trickbit::duel
