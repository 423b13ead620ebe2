// The observations of both games. Seats are counted on from the observer, who is 0.
#pragma once

#include "trickbit/duel/state.hpp"
#include "trickbit/envs/observation.hpp"
#include "trickbit/kozel/view.hpp"

namespace trickbit::envs {

using KozelObservation = Observation<17>;
using DuelObservation = Observation<6>;

// What `seat` observes of a view that may know more than it does: the holders of `hidden` cards.
TRICKBIT_INLINE KozelObservation observe(const kozel::View& view, int seat, Hand hidden) {
  using namespace kozel;
  enum Plane { kHeld = 0, kPlayed = 4, kTable = 8, kLacks = 11, kUnseen = 15, kTrumps = 16 };
  const State& now = view.now();
  const Hand unseen = view.unseen | hidden;
  const int own = team_of(seat), other = 1 - own;
  KozelObservation seen{
      {},
      view.line.cards,
      view.line.length,
      {u8(seat), u8(next_seat(now.turn, kSeats - seat)), now.is_over(), now.points[own],
       now.points[other], now.is_barred(own), now.is_barred(other), now.caught_team == own,
       now.caught_team == other, now.rules.trump, now.rules.catch_penalty, now.rules.safe_points,
       now.first_lead}};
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

inline KozelObservation observe(const kozel::View& view) { return observe(view, view.seat, 0); }

// Duel hides nothing.
inline DuelObservation observe(const Line<duel::State>& line, int seat) {
  const duel::State &start = line.start, &now = line.now;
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

}  // namespace trickbit::envs
