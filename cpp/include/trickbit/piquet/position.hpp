// The solver's picture of two open hands, and the order in which it tries their cards.
//
// With no trumps and no points in the cards, a suit is only the order of its owners. Its *pattern*
// has a bit for each card still held, lowest card first, set for the leader's, and one more bit to
// mark the end. If the leader has A Q 8 and the other seat K 9:
//
//     end  A  K  Q  9  8
//      1   1  0  1  0  1
//
// Neighbouring cards of one owner are equal, so only one of them is ever tried.
#pragma once

#include <algorithm>

#include "trickbit/piquet/play.hpp"

namespace trickbit::piquet {

using Pattern = u16;
inline constexpr int kPatternBits = 9;

constexpr Pattern without(Pattern pattern, int place) {
  const int below = pattern & ((1 << place) - 1);
  return Pattern(pattern >> (place + 1) << place | below);
}

// What a pattern says by itself. A "place" is a bit of the pattern.
struct SuitFacts {
  u8 all = 0;      // every place
  u8 leads = 0;    // the lowest of each run of the leader's cards
  u8 replies = 0;  // and of the other seat's
  u8 cashed = 0;   // the tricks that the leader can take from the top
  u8 stopped = 0;  // the leader's cards that the other seat's top cards are sure to beat
  u8 first_lead = 0;
  i8 lead_merit = 0;     // of leading this suit before another
  i8 discard_merit = 0;  // of the other seat's throwing its lowest card here
};

inline constexpr auto kSuitFacts = [] {
  std::array<SuitFacts, 1 << kPatternBits> table{};
  // The patterns that are left when cards go are smaller, and so already in the table.
  for (Pattern pattern = 2; pattern < table.size(); ++pattern) {
    SuitFacts& facts = table[pattern];
    const int size = highest(pattern);
    facts.all = u8(bit(size) - 1);
    const u8 own = pattern & facts.all;
    const u8 other = own ^ facts.all;
    facts.leads = u8(own & ~(own << 1));
    facts.replies = u8(other & ~(other << 1));
    const int own_tops = other ? size - 1 - highest(other) : size;
    const int other_tops = own ? size - 1 - highest(own) : size;
    facts.cashed = u8(own_tops >= count(other) ? count(own) : own_tops);
    facts.stopped = u8(std::min(other_tops, count(own)));

    const int surplus = count(own) - count(other);
    if (own) {
      // A suit that runs comes first; then the longest against the other seat's.
      facts.first_lead = u8(highest(facts.leads));
      const bool runs = facts.cashed == count(own) && surplus >= 0;
      facts.lead_merit = i8(runs ? 60 + surplus : 4 * surplus + own_tops - other_tops);
    }
    if (other) {
      // A discard should neither set up the leader's cards nor bare a stopper.
      const Pattern after = without(pattern, lowest(other));
      const int given = table[after].cashed - facts.cashed;
      const int unguarded = facts.stopped - table[after].stopped;
      facts.discard_merit = i8(-6 * (given + unguarded) - lowest(other) - (own ? 0 : 2));
    }
  }
  return table;
}();

// A card of a position.
struct Spot {
  u8 suit = 0;
  u8 place = 0;
};

// The cards to try, best first.
class Spots {
 public:
  constexpr void add(int suit, int place, int merit) {
    int at = size_++;
    for (; at > 0 && merits_[at - 1] < merit; --at) {
      merits_[at] = merits_[at - 1];
      spots_[at] = spots_[at - 1];
    }
    merits_[at] = merit;
    spots_[at] = {u8(suit), u8(place)};
  }
  constexpr const Spot* begin() const { return spots_; }
  constexpr const Spot* end() const { return spots_ + size_; }

 private:
  Spot spots_[kHandSize];
  int merits_[kHandSize];
  int size_ = 0;
};

struct Position {
  static constexpr int kLast = 200;  // more than any two merits differ by

  std::array<Pattern, 4> suits{};

  constexpr Position(Hand leader, Hand other) {
    for (int suit = 0; suit < 4; ++suit) {
      Pattern pattern = 0;
      int place = 0;
      for (Card card : Each((leader | other) & suit_cards(suit)))
        pattern |= Pattern(has(leader, card) << place++);
      suits[size_t(suit)] = Pattern(pattern | 1 << place);
    }
  }

  constexpr const SuitFacts& facts(int suit) const { return kSuitFacts[suits[size_t(suit)]]; }

  constexpr int cashed() const {
    return facts(0).cashed + facts(1).cashed + facts(2).cashed + facts(3).cashed;
  }

  // The other seat takes at least this many tricks. It can keep these cards whatever is led, since
  // each is matched by one of the leader's, and it cashes them all as soon as it wins a trick.
  constexpr int stopped() const {
    return facts(0).stopped + facts(1).stopped + facts(2).stopped + facts(3).stopped;
  }

  // The same for any order of the suits.
  constexpr u64 key() const {
    const u64 low_a = std::min(suits[0], suits[1]), high_a = std::max(suits[0], suits[1]);
    const u64 low_b = std::min(suits[2], suits[3]), high_b = std::max(suits[2], suits[3]);
    const u64 inner_a = std::max(low_a, low_b), inner_b = std::min(high_a, high_b);
    u64 key = std::max(high_a, high_b);
    key = key << kPatternBits | std::max(inner_a, inner_b);
    key = key << kPatternBits | std::min(inner_a, inner_b);
    return key << kPatternBits | std::min(low_a, low_b);
  }

  // One lead in each suit comes before a second in any.
  constexpr Spots leads() const {
    Spots spots;
    for (int suit = 0; suit < 4; ++suit) {
      const SuitFacts& of = facts(suit);
      for (int place : Each(of.leads))
        spots.add(suit, place, of.lead_merit - (place == of.first_lead ? 0 : kLast));
    }
    return spots;
  }

  // The cheapest winner, then the lowest card. The higher cards are tried too, since holding a
  // card that wins can force a seat to lead when it would rather not.
  constexpr Spots replies(Spot lead) const {
    Spots spots;
    if (const u8 following = facts(lead.suit).replies) {
      const int winners = following >> lead.place << lead.place;
      for (int place : Each(following))
        spots.add(lead.suit, place, winners && place == lowest(u64(winners)));
      return spots;
    }
    for (int suit = 0; suit < 4; ++suit) {
      const SuitFacts& of = facts(suit);
      for (int place : Each(of.replies))
        spots.add(suit, place, of.discard_merit - (place == lowest(of.replies) ? 0 : kLast));
    }
    return spots;
  }

  static constexpr bool beats(Spot reply, Spot lead) {
    return reply.suit == lead.suit && reply.place > lead.place;
  }

  // The position after a trick, as its winner sees it.
  constexpr Position after(Spot lead, Spot reply) const {
    const bool lead_changes = beats(reply, lead);
    // The higher card goes first, so that the other keeps its place.
    const Spot first = lead_changes ? reply : lead, second = lead_changes ? lead : reply;
    Position next = *this;
    next.suits[first.suit] = without(next.suits[first.suit], first.place);
    next.suits[second.suit] = without(next.suits[second.suit], second.place);
    if (lead_changes)
      for (Pattern& pattern : next.suits) pattern ^= kSuitFacts[pattern].all;
    return next;
  }
};

}  // namespace trickbit::piquet
