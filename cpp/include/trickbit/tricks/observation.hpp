// What a seat knows of a point-trick deal, as planes. Seats are counted on from the observer.
#pragma once

#include "trickbit/search/observation.hpp"
#include "trickbit/tricks/view.hpp"

namespace trickbit::tricks {

using Observation = envs::Observation<19>;

// What `seat` observes of a view that may know more than it does: where the `hidden` cards are.
inline Observation observe(const View& view, int seat, Hand hidden) {
  enum Plane {
    kHeld = 0,
    kPlayed = 4,
    kTable = 8,
    kLacks = 11,
    kUnseen = 15,
    kTrumps,
    kLed,
    kLegal
  };
  const State& now = view.now();
  const Rules& rules = now.rules;
  const Hand unseen = view.unseen | hidden;
  const int own = rules.team_of(seat), other = 1 - own;
  const auto is_partner = [&](int steps) {
    return steps < rules.seats && rules.team_of(rules.next_seat(seat, steps)) == own;
  };
  // Points can pass 255, so they are split into hundreds and the rest.
  Observation seen{
      {},
      view.line.cards,
      view.line.length,
      {u8(seat), u8(rules.next_seat(now.turn, rules.seats - seat)), now.is_over(), rules.seats,
       is_partner(1), is_partner(2), is_partner(3), u8(now.points[own] / 100),
       u8(now.points[own] % 100), u8(now.points[other] / 100), u8(now.points[other] % 100),
       now.tricks[own], now.tricks[other], u8(now.tricks_left())}};
  for (int steps = 0; steps < rules.seats; ++steps) {
    const int of = rules.next_seat(seat, steps);
    seen.sets[kHeld + steps] = now.hands[of] & ~hidden;
    seen.sets[kPlayed + steps] = view.spent[of];
    seen.sets[kTable + steps] = view.spent[of] & now.table();
    if (steps) seen.sets[kLacks + steps] = view.lacks[of] & unseen;
  }
  seen.sets[kUnseen] = unseen;
  seen.sets[kTrumps] = rules.trumps();
  seen.sets[kLed] = rules.suit_of(now.trick[0]);
  seen.sets[kLegal] = now.turn == seat ? now.legal() : 0;
  return seen;
}

inline Observation observe(const View& view) { return observe(view, view.seat, 0); }

// For the seat on turn, from a view that knows every card.
inline Observation observe_on_turn(const View& deal) {
  const State& now = deal.now();
  const Hand played = deal.line.start.cards() ^ now.cards();
  return observe(deal, now.turn, now.rules.deck() & ~played & ~now.hands[now.turn]);
}

}  // namespace trickbit::tricks
