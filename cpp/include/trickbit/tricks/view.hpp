// What one seat knows of a point-trick deal, and what it can infer from the cards played.
#pragma once

#include "trickbit/search/line.hpp"
#include "trickbit/tricks/state.hpp"

namespace trickbit::tricks {

struct View {
  Line<State> line;             // its hands hold only the cards whose holder this seat knows
  Hand unseen = 0;              // the other cards that may be in a hand. Some may be out of play
  Hand lacks[kMostSeats] = {};  // by seat: cards that its play shows it not to hold
  Hand spent[kMostSeats] = {};  // by seat: the cards that it has played
  u8 seat = 0;

  constexpr View() = default;

  // Before the first card. `start` holds the known cards only, but counts all of them in `left`.
  constexpr View(const State& start, Hand unseen_cards, int own_seat)
      : line(start), unseen(unseen_cards), seat(u8(own_seat)) {}

  // A seat's view of a deal. It knows who was dealt each of the `shown` cards, or that nobody was.
  static constexpr View of(const Line<State>& deal, int seat, Hand shown = 0) {
    State start = deal.start;
    const Hand known = start.hands[seat] | shown;
    for (Hand& hand : start.hands) hand &= known;
    View view(start, start.rules.deck() & ~known, seat);
    for (int i = 0; i < deal.length; ++i) view.see(deal.cards[i]);
    return view;
  }

  constexpr const State& now() const { return line.now; }
  constexpr int seats() const { return now().rules.seats; }
  constexpr Hand hand() const { return now().hands[seat]; }
  constexpr Hand legal() const { return now().turn == seat ? now().legal() : 0; }
  constexpr int hand_size(int of) const { return line.start.left / seats() - count(spent[of]); }

  // How many unseen cards a seat holds, and which ones they could be.
  constexpr int hidden(int of) const { return hand_size(of) - count(now().hands[of]); }
  constexpr Hand candidates(int of) const { return hidden(of) > 0 ? unseen & ~lacks[of] : 0; }

  // Hall's condition: each group of seats has enough candidates to fill its hands.
  constexpr bool is_possible() const {
    for (u64 group = 1; group < bit(seats()); ++group) {
      int needed = 0;
      Hand offered = 0;
      for (int member : Each(group)) {
        if (hidden(member) < 0) return false;
        needed += hidden(member);
        offered |= candidates(member);
      }
      if (needed > count(offered)) return false;
    }
    return true;
  }

  constexpr Objection objection(Card card) const {
    const int turn = now().turn;
    if (now().is_over()) return Objection::kOver;
    if (holds(spent[0] | spent[1] | spent[2] | spent[3], card)) return Objection::kPlayedBefore;
    if (!holds(unseen | now().cards(), card)) return Objection::kNotInDeal;
    const Hand possible = now().hands[turn] | (hidden(turn) > 0 ? unseen : 0);
    if (!has(possible, card)) return Objection::kNotHeld;
    if (const Objection duty = now().breach(card); duty != Objection::kNone) return duty;
    if (has(lacks[turn], card)) return Objection::kShownLacking;
    View after = *this;
    after.see(card);
    return after.is_possible() ? Objection::kNone : Objection::kNoDealLeft;
  }

  // The seat on turn plays a card to which there is no objection.
  constexpr void see(Card card) {
    lacks[now().turn] |= now().denied(card);
    spent[now().turn] |= bit(card);
    unseen &= ~bit(card);
    line.now.advance(card);
    line.cards[line.length] = card;
    ++line.length;
  }

  // Whether the seats could hold these hands now.
  constexpr bool agrees(const Hand* hands) const {
    Hand taken = 0;
    for (int of = 0; of < seats(); ++of) {
      const Hand known = now().hands[of], guessed = hands[of] & ~known;
      if (!has_all(hands[of], known) || !has_all(candidates(of) & ~taken, guessed) ||
          count(guessed) != hidden(of))
        return false;
      taken |= guessed;
    }
    return true;
  }

  // The view that knows every card, if the seats now hold these hands, which agree with this one.
  constexpr View revealed(const Hand* hands) const {
    View open = *this;
    open.unseen = 0;
    for (int of = 0; of < seats(); ++of) {
      open.line.now.hands[of] = hands[of];
      open.line.start.hands[of] = hands[of] | spent[of];
    }
    return open;
  }
};

static_assert(std::is_trivially_copyable_v<View>);

}  // namespace trickbit::tricks
