// What one seat knows of a Kozel deal, and what it can infer from the cards played.
#pragma once

#include "trickbit/kozel/state.hpp"
#include "trickbit/search/line.hpp"

namespace trickbit::kozel {

struct View {
  // Why a card cannot be the next one played.
  enum Objection : u8 {
    kNone,
    kOver,
    kGone,       // already played, or never in the deal
    kElsewhere,  // known to be in another hand
    kRevoke,     // the seat is known to hold a card that it must play instead
    kLacked,     // the seat has shown that it holds no card of this class
    kNoDeal,     // no way remains to share out the unseen cards
  };

  Line<State> line;         // its hands hold only the cards whose holder this seat knows
  Hand unseen = 0;          // the cards still in play whose holder it does not know
  Hand lacks[kSeats] = {};  // by seat: cards that its play shows it not to hold
  Hand spent[kSeats] = {};  // by seat: the cards that it has played
  u8 seat = 0;

  constexpr View() = default;

  // Before the first card. `start` holds the known cards only, but counts all of them in `left`.
  constexpr View(const State& start, Hand unseen_cards, int own_seat)
      : line(start), unseen(unseen_cards), seat(u8(own_seat)) {}

  // A seat's view of a deal. Everyone knows who was dealt the `shown` cards, and a forced lead.
  static constexpr View of(const Line<State>& deal, int seat, Hand shown = 0) {
    State start = deal.start;
    const Hand known = start.hands[seat] | shown | bit(start.first_lead);
    for (Hand& hand : start.hands) hand &= known;
    View view(start, deal.start.cards() & ~known, seat);
    for (int i = 0; i < deal.length; ++i) view.see(deal.cards[i]);
    return view;
  }

  constexpr const State& now() const { return line.now; }
  constexpr Hand hand() const { return now().hands[seat]; }
  constexpr Hand legal() const { return now().turn == seat ? now().legal() : 0; }
  constexpr int hand_size(int of) const { return line.start.left / kSeats - count(spent[of]); }

  // How many unseen cards a seat holds, and which ones they could be.
  constexpr int hidden(int of) const { return hand_size(of) - count(now().hands[of]); }
  constexpr Hand candidates(int of) const { return hidden(of) > 0 ? unseen & ~lacks[of] : 0; }

  // Hall's condition: each group of seats has enough candidates to fill its hands.
  constexpr bool is_possible() const {
    for (unsigned group = 1; group < 1 << kSeats; ++group) {
      int needed = 0;
      Hand offered = 0;
      for (int member : Each(group)) needed += hidden(member), offered |= candidates(member);
      if (needed < 0 || needed > count(offered)) return false;
    }
    return true;
  }

  constexpr Objection objection(Card card) const {
    const int turn = now().turn;
    const Hand known = now().hands[turn], duty = now().duty();
    if (now().is_over()) return kOver;
    if (!holds(unseen | now().cards(), card)) return kGone;
    if (!has(known, card) && !(has(unseen, card) && hidden(turn) > 0)) return kElsewhere;
    if (!has(duty, card) && known & duty) return kRevoke;
    if (has(lacks[turn], card)) return kLacked;
    View after = *this;
    after.see(card);
    return after.is_possible() ? kNone : kNoDeal;
  }

  // The seat on turn plays a card to which there is no objection.
  constexpr void see(Card card) {
    const int turn = now().turn;
    if (const Hand duty = now().duty(); !has(duty, card)) lacks[turn] |= duty & now().rules.deck();
    spent[turn] |= bit(card);
    unseen &= ~bit(card);
    line.now.advance(card);
    line.cards[line.length++] = card;
  }

  // Whether the seats could hold these hands now, leaving the re-deal check aside.
  constexpr bool agrees(const Hand* hands) const {
    Hand taken = 0;
    for (int of = 0; of < kSeats; ++of) {
      const Hand known = now().hands[of], guessed = hands[of] & ~known;
      if (!has_all(hands[of], known) || !has_all(candidates(of) & ~taken, guessed) ||
          count(guessed) != hidden(of))
        return false;
      taken |= guessed;
    }
    return true;
  }

  // The position if the seats hold these hands, which agree with the view.
  constexpr State with_hands(const Hand* hands) const {
    State state = now();
    for (int of = 0; of < kSeats; ++of) state.hands[of] = hands[of];
    return state;
  }
};

static_assert(std::is_trivially_copyable_v<View>);

}  // namespace trickbit::kozel
