// A deal as one seat knows it. Only what the seat may know is copied in.
#pragma once

#include "trickbit/piquet/state.hpp"

namespace trickbit::piquet {

// Its table lacks the other seat's hand, and its points are those that have been counted aloud.
struct View : Board {
  Hand dealt[kSeats] = {};  // the other seat's only if it has shown carte blanche
  Hand discards = 0;        // the seat's own
  Hand played[kSeats] = {};
  Hand lacks[kSeats] = {};  // the suits that a seat has failed to follow
  Talon talon = {};         // kNoCard where the seat has not seen it
  Play first;               // of an ending: the table at its start, without the hands
  Actions legal;
  u8 seat = 0;
  u8 sizes[kSeats] = {};  // of the hands
  u8 length = 0;
  u8 history[State::kMostCards] = {};  // kNoCard for a discard of the other seat

  constexpr View() = default;

  constexpr View(const Line<State>& line, int observer) : seat(u8(observer)) {
    const State& now = line.now;
    read_history(line);
    rules = now.rules;
    origin = now.origin;
    phase = now.phase;
    exchange = now.exchange;
    discards = now.discards[seat];
    if (now.turn() == seat) legal = now.legal();
    for (int each : {kElder, kYounger}) {
      carried[each] = now.carried[each];
      sizes[each] = u8(count(now.table.hands[each]));
    }

    dealt[seat] = now.dealt[seat];
    if (now.declared.blanche[other()] && exchange.discarded[seat])
      dealt[other()] = now.dealt[other()];
    for (int place = 0; place < kTalonSize; ++place)
      if (sees(place)) talon[size_t(place)] = now.talon[size_t(place)];

    declared = awaits_lead() ? now.declared.before_the_lead() : now.declared;
    table = now.table;
    table.hands[other()] = 0;
    if (awaits_lead()) table.short_of_pique = 0;
    if (origin == Origin::kEnding) {
      first = line.start.table;
      std::fill_n(first.hands, kSeats, 0);
    }
  }

  constexpr int other() const { return 1 - seat; }
  constexpr Hand hand() const { return table.hands[seat]; }
  constexpr bool awaits_lead() const { return origin != Origin::kEnding && !played[kElder]; }

  constexpr Hand shown(int by) const {
    Hand cards = 0;
    for (const Contest& contest : declared.contests) cards |= contest.shown[by];
    return cards;
  }

  // The cards that the other seat is seen to hold.
  constexpr Hand known() const {
    return (shown(other()) | exchange.drawn(talon, other())) & ~played[other()];
  }

  // The cards that may or may not be in the other hand, for all that the seat has seen of them.
  constexpr Hand unplaced() const {
    return kDeck & ~(dealt[seat] | cards_at(talon, 0, kTalonSize) | known() | played[other()]);
  }

  constexpr bool operator==(const View&) const = default;

 private:
  constexpr bool sees(int place) const {
    if (exchange.talon_shown && place >= exchange.first_left()) return true;
    if (!exchange.has_drawn(seat)) return false;
    if (seat == kElder) return place < kElderMost;
    return place >= exchange.first_place(seat) && place < exchange.first_left();
  }

  constexpr void read_history(const Line<State>& line) {
    State state = line.start;
    for (; length < line.length; ++length) {
      const u8 action = line.cards[length];
      const int actor = state.turn();
      const bool is_secret = state.phase == Phase::kExchange && action != kDraw && actor != seat;
      history[length] = is_secret ? kNoCard : action;
      if (state.phase == Phase::kPlay) {
        const Card lead = state.table.lead;
        played[actor] |= bit(action);
        if (lead != kNoCard && suit_of(lead) != suit_of(action))
          lacks[actor] |= kDeck & suit_cards(suit_of(lead));
      }
      state.play(action);
    }
  }
};

}  // namespace trickbit::piquet
