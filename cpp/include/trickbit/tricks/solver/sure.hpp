// Sure tricks: what a team takes however the others play, seen without a search.
#pragma once

#include "trickbit/tricks/solver/trick.hpp"

namespace trickbit::tricks::solver {

// Whether the top trumps settle the question. A trick with a trump above all of the other team's is
// won by that trump's team, under any duty. Two partners' trumps may fall to one trick.
template <class Shape>
TRICKBIT_INLINE bool top_trumps_settle(const Deal& deal, const Trick<Shape>& trick, int per_trick,
                                       Bound& found) {
  const Slots trumps = trick.cards.live & deal.trumps;
  const Slots ours = trick.cards_of_side(0) & trumps, theirs = trumps ^ ours;
  const bool for_leader = ours > theirs;
  const Slots lesser = std::min(ours, theirs);
  const int need = for_leader ? trick.need : trick.left + 1 - trick.need;
  int points = 0;
  for (Slots masters = trumps & above(top(lesser)); masters;) {
    const int slot = highest(masters);
    masters ^= bit(slot);
    if (Shape::kCardPoints) points += deal.points[slot];
    const int tricks = count(trumps & deal.hands[deal.seat[slot]] & ~below(slot));
    const int sure = points + per_trick * tricks;
    if (sure < need) continue;
    found = {for_leader ? sure : trick.left - sure, lesser ? bit(slot) : 0};
    return true;
  }
  return false;
}

// Where only tricks count: whether one seat's trumps settle the question. A trump loses only to a
// higher one of the other team's, and each of those beats only one of this seat's.
template <class Shape>
TRICKBIT_INLINE bool long_trumps_settle(const Deal& deal, const Trick<Shape>& trick, Bound& found) {
#pragma GCC unroll 4
  for (int place = 0; place < Shape::kSeats; ++place) {
    const int side = trick.side(place);
    const int need = side ? trick.left + 1 - trick.need : trick.need;
    const Slots own = trick.hands[place] & deal.trumps;
    if (count(own) < need) continue;
    const Slots rivals = trick.cards_of_side(1 - side) & deal.trumps;
    const auto settle = [&](int tricks, Slots decisive) {
      found = {side ? trick.left - tricks : tricks, decisive};
      return true;
    };
    if (count(own) - count(rivals) >= need) return settle(count(own) - count(rivals), 0);
    for (Slots rest = own; rest; rest ^= bit(highest(rest))) {
      const int slot = highest(rest);
      if (count(own & ~below(slot)) - count(rivals & above(slot)) >= need)
        return settle(need, bit(slot));
    }
  }
  return false;
}

// Counts the tricks that a partnership can cash from the top, where following suit is the only
// duty.
template <class Shape>
class QuickTricks {
 public:
  // Whether the leader's team can cash what it needs, from one hand or after crossing to the other.
  TRICKBIT_INLINE static bool settle(const Deal& deal, const Trick<Shape>& trick, Bound& found) {
    const int need = trick.need;
    Slots& decisive = found.decisive;
    found.value = need;
    const Slots* hands = trick.hands;
    if (cash(deal, hands[0], hands[2], hands[1], hands[3], need, decisive)) return true;

    // Cross to a winner of the partner's, with the lowest card of that suit.
    const Slots opponents = hands[1] | hands[3];
    for (Slots rest = hands[0]; rest; rest &= ~deal.suit[lowest(rest)]) {
      const Slots suit = deal.suit[lowest(rest)];
      const Slots lead = rest & -rest;
      if ((hands[2] & suit) <= ((opponents & suit) | lead)) continue;
      const int entry = highest(hands[2] & suit);
      if (ruffs(deal, hands[1], suit) || ruffs(deal, hands[3], suit)) continue;
      // It is as if the partner had led that winner, so the rest of its tricks follow.
      if (!cash(deal, hands[2], hands[0], hands[1], hands[3], need, decisive)) return false;
      decisive |= bit(entry);
      return true;
    }
    return false;
  }

 private:
  TRICKBIT_INLINE static bool ruffs(const Deal& deal, Slots hand, Slots suit) {
    return !(hand & suit) && hand & deal.trumps;
  }

  TRICKBIT_INLINE static bool cash(const Deal& deal, Slots own, Slots partner, Slots left,
                                   Slots right, int need, Slots& decisive) {
    decisive = 0;
    int tricks = 0;
    // Trumps come first, since they draw the opponents' trumps.
    int drawn = 0;
    if (own & deal.trumps) {
      drawn = run(own, partner, left, right, deal.trumps, need, decisive);
      tricks = drawn;
    }
    const bool left_ruffs = count(left & deal.trumps) > drawn;
    const bool right_ruffs = count(right & deal.trumps) > drawn;
    // A partner who has only trumps left must ruff, and so takes the lead away.
    if (count(partner & deal.trumps) > drawn && drawn + count(partner & ~deal.trumps) + 1 < need)
      return false;
    for (Slots rest = own & ~deal.trumps; rest && tricks < need;) {
      const Slots suit = deal.suit[lowest(rest)];
      rest &= ~suit;
      int most = need - tricks;
      if (left_ruffs) most = std::min(most, count(left & suit));
      if (right_ruffs) most = std::min(most, count(right & suit));
      tricks += run(own, partner, left, right, suit, most, decisive);
    }
    return tricks >= need;
  }

  // How many rounds of a suit, up to `most`, a hand wins from the top while its partner plays low.
  TRICKBIT_INLINE static int run(Slots own, Slots partner, Slots left, Slots right, Slots suit,
                                 int most, Slots& decisive) {
    own &= suit;
    partner &= suit;
    left &= suit;
    right &= suit;
    int rounds = 0;
    for (; own && rounds < most; ++rounds) {
      const Slots card = bit(highest(own));
      const Slots rivals = left | right | (partner & -partner);
      if (rivals > card) break;
      decisive |= rivals ? card : 0;
      own ^= card;
      partner = without_lowest(partner);
      left = without_lowest(left);
      right = without_lowest(right);
    }
    return rounds;
  }
};

}  // namespace trickbit::tricks::solver
