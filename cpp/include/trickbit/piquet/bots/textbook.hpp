// The `rules` bot: the maxims of the books, with no search.
//
// In the exchange it keeps its point, its sequences, its trios and quatorzes and its high cards, as
// younger also its guards, and takes all the cards that it can without breaking one of those. In
// the play it cashes its good suits, leads from its longest, wins when it can and keeps its guards.
#pragma once

#include "trickbit/piquet/view.hpp"

namespace trickbit::piquet {

// Worths are in about quarters of a point.
inline constexpr int kCardWorths[8] = {0, 1, 2, 5, 6, 8, 12, 20};         // from the seven up
inline constexpr int kPointWorths[9] = {0, 0, 0, 6, 16, 28, 40, 52, 64};  // by length
inline constexpr int kQuintDrawWorth = 12;                                // four of five in a row
inline constexpr int kGuardWorth = 8;
inline constexpr int kTrioWorth = 20;
inline constexpr int kQuatorzeWorth = 70;
inline constexpr int kDrawWorth = 20;  // a card that is worth more is not thrown for one unseen

// By seat and suit byte.
inline constexpr auto kSuitWorths = [] {
  std::array<std::array<u8, 256>, kSeats> table{};
  for (size_t cards = 0; cards < 256; ++cards) {
    const Hand suit = Hand{cards} << kSeven;
    int worth = 0;
    for (int place : Each(cards)) worth += kCardWorths[place];
    const Holding runs = sequences(suit);
    bool draws_to_quint = false;
    for (int foot = 0; foot < 4; ++foot) draws_to_quint |= count(cards >> foot & 0x1F) == 4;
    worth += runs.strength.length >= 5 ? 4 * runs.score
                                       : 2 * runs.score + kQuintDrawWorth * draws_to_quint;
    // An ace stops a suit alone, a king with one card under it, and a queen with two.
    const bool is_guarded = suit && highest(suit) >= kQueen && count(suit) > kAce - highest(suit);
    table[kElder][cards] = u8(worth);
    table[kYounger][cards] = u8(worth + kGuardWorth * is_guarded);
  }
  return table;
}();

// What the cards are worth keeping.
constexpr int worth(Hand kept, int seat) {
  int total = 0;
  u8 longest = 0;
  for (int suit = 0; suit < 4; ++suit) {
    total += kSuitWorths[size_t(seat)][suit_byte(kept, suit)];
    longest = std::max(longest, kPointStrengths[suit_byte(kept, suit)].length);
  }
  const SetValues held = set_values(kept);
  for (u64 rest = held.threes; rest; rest = without_lowest(rest))
    total += has(held.fours, lowest(rest)) ? kQuatorzeWorth : kTrioWorth;
  return total + kPointWorths[longest];
}

// The card among `cards` whose loss leaves the most.
constexpr Card least_missed(Hand hand, Hand cards, int seat) {
  Card best = kNoCard;
  int most_left = -1;
  for (Card card : Each(cards)) {
    const int left = worth(hand & ~bit(card), seat);
    if (left > most_left) {
      most_left = left;
      best = card;
    }
  }
  return best;
}

// The next card to put out of `hand`, or kDraw, for a seat that must yet put out from `least` to
// `most` cards.
constexpr u8 textbook_discard(Hand hand, int seat, int least, int most) {
  if (most <= 0) return kDraw;
  const Card card = least_missed(hand, hand, seat);
  const int loss = worth(hand, seat) - worth(hand & ~bit(card), seat);
  return least > 0 || loss <= kDrawWorth ? card : u8(kDraw);
}

// What is left of `hand` when the seat has put out all that it means to.
constexpr Hand textbook_keep(Hand hand, int seat, int least, int most) {
  for (int out = 0;; ++out) {
    const u8 action = textbook_discard(hand, seat, least - out, most - out);
    if (action == kDraw) return hand;
    hand &= ~bit(action);
  }
}

// One suit in the play, against every card of it that the other seat may hold.
struct SuitProspect {
  Hand own, against;

  constexpr SuitProspect(const View& view, int suit)
      : own(view.hand() & suit_cards(suit)),
        against((view.known() | (view.unplaced() & ~view.lacks[view.other()])) & suit_cards(suit)) {
  }

  constexpr Card top() const { return Card(highest(own)); }
  constexpr int above() const { return count(against & beating(top())); }
  constexpr int masters() const {
    return count(against ? own & beating(Card(highest(against))) : own);
  }
  constexpr bool runs() const { return masters() >= count(against); }
};

constexpr Card textbook_lead(const View& view) {
  Card best = kNoCard;
  int most_merit = INT32_MIN;
  for (int suit = 0; suit < 4; ++suit) {
    const SuitProspect prospect(view, suit);
    if (!prospect.own) continue;
    // A suit that runs comes first; then the longest against theirs, and the nearest to being good.
    const int surplus = count(prospect.own) - count(prospect.against);
    const int merit = 100 * prospect.runs() + 4 * surplus + prospect.masters() - prospect.above();
    if (merit > most_merit) {
      most_merit = merit;
      best = prospect.top();
    }
  }
  return best;
}

// The card to throw on a suit that the seat cannot follow.
constexpr Card textbook_throw(const View& view) {
  Card best = kNoCard;
  int least_cost = INT32_MAX;
  for (int suit = 0; suit < 4; ++suit) {
    const SuitProspect prospect(view, suit);
    if (!prospect.own) continue;
    const Card card = Card(lowest(prospect.own));
    const int spare = count(prospect.own) - 1 - prospect.above();  // beyond what guards the top
    const bool is_guard = prospect.against && spare == 0;
    const bool is_winner = prospect.runs() || prospect.masters() == count(prospect.own);
    const int cost = 100 * is_guard + 50 * is_winner + 20 * (spare > 0) + value_of(card);
    if (cost < least_cost) {
      least_cost = cost;
      best = card;
    }
  }
  return best;
}

// The seat is on turn.
constexpr u8 textbook_action(const View& view) {
  assert(view.legal.size() > 0);
  if (view.phase == Phase::kCount) return kTakeOne + kElderMost - 1;
  if (view.phase == Phase::kTalon) return kShow;  // younger has seen less, and so learns more
  if (view.phase == Phase::kExchange) {
    const int out = view.exchange.counts[view.seat];
    return textbook_discard(view.hand(), view.seat,
                            view.exchange.least(view.seat, view.rules) - out,
                            view.exchange.most(view.seat) - out);
  }
  const Card lead = view.table.lead;
  if (lead == kNoCard) return textbook_lead(view);
  const Hand following = view.hand() & suit_cards(suit_of(lead));
  if (!following) return textbook_throw(view);
  const Hand winners = following & beating(lead);
  return Card(lowest(winners ? winners : following));
}

}  // namespace trickbit::piquet
