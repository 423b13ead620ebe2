// The `rules` bot: a club player who counts the cards, remembers voids and never looks ahead.
#pragma once

#include "trickbit/kozel/view.hpp"

namespace trickbit::kozel {

class ClubPlayer {
 public:
  explicit ClubPlayer(const View& view)
      : view_(view),
        state_(view.now()),
        rules_(state_.rules),
        legal_(view.legal()),
        out_((view.unseen | state_.cards()) & ~view.hand()) {
    assert(legal_);
  }

  Card card() const {
    const Hand options = minding_the_catch();
    if (!without_lowest(options)) return Card(lowest(options));
    return state_.played ? reply(options) : lead(options);
  }

 private:
  static constexpr int kWorthATrump = 10;  // points on the table

  template <class Test>
  static Hand those(Hand cards, Test test) {
    Hand found = 0;
    for (Card card : Each(cards)) found |= Hand{test(card)} << card;
    return found;
  }

  template <class Cost>
  static Card least(Hand cards, Cost cost) {
    Card best = Card(lowest(cards));
    for (Card card : Each(cards)) best = cost(card) < cost(best) ? card : best;
    return best;
  }

  Card weakest(Hand cards) const {
    return least(cards, [&](Card card) { return rules_.strength(card); });
  }

  Hand might_hold(int seat) const { return view_.candidates(seat) | state_.hands[seat]; }

  // Whether the seat is expected to trump a lead of this plain class.
  bool ruffs(int seat, Hand led) const {
    const bool is_void = !(might_hold(seat) & led) || count(out_ & led) < 2;
    return is_void && might_hold(seat) & rules_.trumps;
  }

  // The opponents who have yet to play to this trick, as a bit for each seat.
  u64 opponents_to_come() const {
    return (state_.played < 3 ? bit(next_seat(view_.seat)) : 0) |
           (state_.played == 0 ? bit(next_seat(view_.seat, 3)) : 0);
  }

  // Whether `best`, once it heads a trick of the class `led`, should hold against the opponents.
  bool holds_up(Card best, Hand led) const {
    const Hand higher = those(out_ & rules_.class_of(best), [&](Card other) {
      return rules_.strength(other) > rules_.strength(best);
    });
    const bool plain_led = !(led & rules_.trumps), trumped = plain_led && has(rules_.trumps, best);
    for (int seat : Each(opponents_to_come())) {
      const bool can_ruff = plain_led && ruffs(seat, led);
      if (trumped ? can_ruff && might_hold(seat) & higher : can_ruff || might_hold(seat) & higher)
        return false;
    }
    return true;
  }

  // Catches the queen when it can, and shows her only where the top card cannot fall on her.
  Hand minding_the_catch() const {
    if (!rules_.catch_penalty) return legal_;
    bool exposed = false;
    for (int seat : Each(opponents_to_come())) exposed |= has(might_hold(seat), rules_.top);
    for (int i = state_.played - 1; i >= 0; i -= 2) {
      if (state_.trick[i] == kQueenOfClubs && has(legal_, rules_.top)) return bit(rules_.top);
      exposed |= state_.trick[i] == rules_.top;
    }
    if (!has(legal_, kQueenOfClubs) || !has(out_, rules_.top)) {
      if (!exposed) return legal_;
    } else if (!exposed && state_.played) {
      return bit(kQueenOfClubs);  // a safe moment to be rid of her
    }
    return exposed ? legal_cards(legal_, ~bit(kQueenOfClubs)) : legal_;
  }

  // The card that is missed least: no points, no trump, no master of its suit.
  Card cheapest(Hand cards) const {
    return least(cards, [&](Card card) {
      const int keep = has(rules_.trumps, card) ? 12 + rules_.strength(card)
                                                : count(view_.hand() & rules_.class_of(card));
      return 4 * card_points(card) + keep;
    });
  }

  // Points for a trick that the team expects to take, without spending a queen or a jack on it.
  Card richest(Hand cards) const {
    return least(cards, [&](Card card) {
      if (has(rules_.permanent(), card)) return 40 + rules_.strength(card);
      return 18 * has(rules_.trumps, card) - 2 * card_points(card) + 3 * (value_of(card) == kAce);
    });
  }

  Card lead(Hand options) const {
    const Hand masters =
        those(options, [&](Card card) { return holds_up(card, rules_.class_of(card)); });
    const Hand trumps = options & rules_.trumps, plain = options & ~rules_.trumps;
    const Hand theirs =
        (might_hold(next_seat(view_.seat)) | might_hold(next_seat(view_.seat, 3))) & rules_.trumps;
    // Draw trumps from strength, then cash the plain winners.
    if (masters & trumps && theirs && 3 * count(trumps) >= count(theirs))
      return weakest(masters & trumps);
    if (masters & plain) return richest(masters & plain);
    const Hand for_partner = those(plain, [&](Card card) {
      const Hand led = rules_.class_of(card);
      return ruffs(next_seat(view_.seat, 2), led) && !ruffs(next_seat(view_.seat, 3), led);
    });
    if (for_partner) return richest(for_partner);
    const Card small = cheapest(options);
    return masters && card_points(small) >= kWorthATrump ? weakest(masters) : small;
  }

  Card reply(Hand options) const {
    const Hand led = rules_.class_of(state_.trick[0]);
    const int head = trick_winner(rules_, state_.trick, state_.played);
    const Card best = state_.trick[head];
    const bool partner_heads = head == state_.played - 2;
    if (partner_heads && holds_up(best, led)) return richest(options);

    const Hand winners = those(options & (led | rules_.trumps), [&](Card card) {
      return rules_.strength(card) > rules_.strength(best);
    });
    const Hand sure = those(winners, [&](Card card) { return holds_up(card, led); });
    if (const Hand ordinary = sure & ~rules_.permanent())
      return least(ordinary, [&](Card card) { return -card_points(card); });
    const int at_stake = trick_points(state_.trick, state_.played);
    const Card small = cheapest(options);
    // A queen or a jack is kept for a better trick if a worthless plain card can go instead.
    const bool free_discard = !has(rules_.trumps, small) && card_points(small) == 0;
    if (sure && (at_stake > 0 || !free_discard)) return weakest(sure);
    const Hand cheap = those(winners, [](Card card) { return card_points(card) < kWorthATrump; });
    if (cheap && !partner_heads && (at_stake >= kWorthATrump || !free_discard))
      return weakest(cheap);
    return small;
  }

  const View& view_;
  const State& state_;
  const Rules& rules_;
  Hand legal_, out_;  // out: the cards in the other hands
};

// The seat of the view is on turn.
inline Card club_card(const View& view) { return ClubPlayer(view).card(); }

// The suit that a club player names as trump: the longest, and of those the richest.
inline int club_trump(const Rules& rules, Hand hand) {
  const auto worth = [&](int suit) {
    const Hand held = hand & rules.ordinary(suit);
    return 32 * count(held) + hand_points(held);
  };
  int best = 0;
  for (int suit = 1; suit < 4; ++suit) best = worth(suit) > worth(best) ? suit : best;
  return best;
}

// Whether a club player takes a re-deal that is on offer: only with less than a share of the trumps
// that matter.
inline bool club_claims(const Rules& rules, Hand hand) {
  const int weight = count(hand & rules.trumps) + count(hand & (kQueens | bit(rules.top)));
  return kSeats * weight < count(rules.trumps) + 5;
}

}  // namespace trickbit::kozel
