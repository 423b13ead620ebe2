// What a Kozel seat knows, as planes. Seats are counted on from the observer, who is 0.
#pragma once

#include "trickbit/kozel/view.hpp"
#include "trickbit/search/observation.hpp"

namespace trickbit::kozel {

using Observation = envs::Observation<17>;

// What `seat` observes of a view that may know more than it does: the holders of `hidden` cards.
TRICKBIT_INLINE Observation observe(const View& view, int seat, Hand hidden) {
  enum Plane { kHeld = 0, kPlayed = 4, kTable = 8, kLacks = 11, kUnseen = 15, kTrumps = 16 };
  const State& now = view.now();
  const Hand unseen = view.unseen | hidden;
  const int own = team_of(seat), other = 1 - own;
  Observation seen{{},
                   view.line.cards,
                   view.line.length,
                   {u8(seat), u8(next_seat(now.turn, kSeats - seat)), now.is_over(),
                    now.points[own], now.points[other], now.is_barred(own), now.is_barred(other),
                    now.caught_team == own, now.caught_team == other, now.rules.trump,
                    now.rules.catch_penalty, now.rules.safe_points, now.first_lead}};
  const Hand table =
      (bit(now.trick[0]) | bit(now.trick[1]) | bit(now.trick[2]) | bit(now.trick[3])) & kAllCards;
  for (int step = 0; step < kSeats; ++step) {
    const int of = next_seat(seat, step);
    seen.sets[kHeld + step] = now.hands[of] & ~hidden;
    seen.sets[kPlayed + step] = view.spent[of];
    seen.sets[kTable + step] = view.spent[of] & table;
    if (step) seen.sets[kLacks + step] = view.lacks[of] & unseen;
  }
  seen.sets[kUnseen] = unseen;
  seen.sets[kTrumps] = now.rules.trumps;
  return seen;
}

inline Observation observe(const View& view) { return observe(view, view.seat, 0); }

}  // namespace trickbit::kozel
