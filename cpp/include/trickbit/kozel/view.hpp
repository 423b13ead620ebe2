// What one seat knows of a Kozel deal, and what it can infer from the cards played.
#pragma once

#include "trickbit/kozel/redeal.hpp"
#include "trickbit/kozel/state.hpp"
#include "trickbit/search/line.hpp"

namespace trickbit::kozel {

struct View {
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
      for (int member : Each(group)) {
        needed += hidden(member);
        offered |= candidates(member);
      }
      if (needed < 0 || needed > count(offered)) return false;
    }
    return true;
  }

  constexpr Objection objection(Card card) const {
    const int turn = now().turn;
    const Hand known = now().hands[turn];
    const Hand duty = now().duty();
    if (now().is_over()) return Objection::kOver;
    if (holds(spent[0] | spent[1] | spent[2] | spent[3], card)) return Objection::kPlayedBefore;
    if (!holds(unseen | now().cards(), card)) return Objection::kNotInDeal;
    if (!has(known, card) && !(has(unseen, card) && hidden(turn) > 0)) return Objection::kNotHeld;
    if (!has(duty, card) && known & duty) return now().neglect();
    if (has(lacks[turn], card)) return Objection::kShownVoid;
    View after = *this;
    after.see(card);
    return after.is_possible() ? Objection::kNone : Objection::kNoDealLeft;
  }

  // The seat on turn plays a card to which there is no objection.
  constexpr void see(Card card) {
    const int turn = now().turn;
    const Hand duty = now().duty();
    lacks[turn] |= has(duty, card) ? 0 : duty & now().rules.deck();
    spent[turn] |= bit(card);
    unseen &= ~bit(card);
    line.now.advance(card);
    line.cards[line.length++] = card;
  }

  // Whether the seats could hold these hands now, leaving the re-deal check aside.
  constexpr bool agrees(const Hand* hands) const {
    Hand taken = 0;
    for (int of = 0; of < kSeats; ++of) {
      const Hand known = now().hands[of];
      const Hand guessed = hands[of] & ~known;
      if (!has_all(hands[of], known) || count(hands[of]) != hand_size(of)) return false;
      if (!has_all(unseen & ~lacks[of] & ~taken, guessed)) return false;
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

  // As `with_hands`, with the history: the view of one who sees all four hands.
  constexpr View revealed(const Hand* hands) const {
    View view = *this;
    view.unseen = 0;
    for (int of = 0; of < kSeats; ++of) {
      view.line.now.hands[of] = hands[of];
      view.line.start.hands[of] = hands[of] | spent[of];
    }
    return view;
  }
};

static_assert(std::is_trivially_copyable_v<View>);

// Whether a deal begins with whole hands that stand.
constexpr bool passes(const State& start, const Policy& policy) {
  return start.cards() == start.rules.deck() && stands(start.rules, policy, start.hands);
}

}  // namespace trickbit::kozel
