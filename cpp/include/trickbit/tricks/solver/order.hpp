// The order in which cards are tried. It changes the solver's speed, never its values.
//
// A small network scores each card. Each feature of the position picks a row of weights, the rows
// are summed and cut off at zero, and the score is the first half of the sums less the second.
// benchmarks/fit/order.cpp fits the rows for each family of games.
#pragma once

#include <bit>

#include "trickbit/tricks/solver/trick.hpp"

namespace trickbit::tricks::solver {

// Where each feature's rows begin. A lead, a card that follows suit and any other have a set each.
struct Feature {
  // Raise this with any change to what a row means. The weights then refuse to compile.
  static constexpr int kVersion = 1;

  enum : int {
    // Of the position.
    kUrgency = 0,                  // the tricks that each team needs
    kSeating = kUrgency + 25,      // which later seats are opponents
    kTrumpBalance = kSeating + 8,  // which team has more trumps, and the best one
    kTable = kTrumpBalance + 16,   // the place, who holds the trick, and with a trump or not
    kStake = kTable + 16,          // the points on the table
    // Of the card's suit.
    kLength = kStake + 4,       // for each seat
    kTopOwners = kLength + 48,  // who holds its three best cards
    kGifts = kTopOwners + 25,   // who can, and who must, play a rich card to it
    // Of the card.
    kOutlook = kGifts + 16,  // who can beat it
    kGrade = kOutlook + 32,  // its points, and whether its team should take the trick
    kStanding = kGrade + 4 * Deal::kGrades,  // its rank among the live cards and in its own hand
    kCatch = kStanding + 20,
    kCount = kCatch + 4,
  };
  enum Kind : int { kLead, kFollow, kVoid, kKinds };
};

inline constexpr int kUnits = 16;

struct Weights {
  alignas(32) i16 rows[Feature::kKinds * int{Feature::kCount}][kUnits];
};

// The rows of one card so far. The fitting has a type of its own in place of this.
class RowSum {
  typedef i16 Units __attribute__((vector_size(16)));
  typedef u64 Words __attribute__((vector_size(16)));

  struct Row {
    Units gains, losses;
  };

 public:
  TRICKBIT_INLINE RowSum(const Weights& weights, Feature::Kind kind)
      : rows_(weights.rows + kind * int{Feature::kCount}) {}

  TRICKBIT_INLINE void add(int row) {
    const auto weights = std::bit_cast<Row>(rows_[row]);
    gains_ += weights.gains;
    losses_ += weights.losses;
  }

  // The product adds up the four parts of a word in its top part.
  TRICKBIT_INLINE int score() const {
    constexpr u64 kEachPart = 0x0001'0001'0001'0001;
    const auto words = Words((gains_ > 0 ? gains_ : 0) - (losses_ > 0 ? losses_ : 0) + 4096);
    return int((words[0] + words[1]) * kEachPart >> 48);
  }

 private:
  const i16 (*rows_)[kUnits];
  Units gains_{}, losses_{};
};

// The candidates of one seat, which are handed out best first.
class Ranking {
 public:
  TRICKBIT_INLINE void rate(int slot, const RowSum& sum) {
    const int entry = 64 * (sum.score() + 1) + slot;
    entries_[size_] = entry;
    ++size_;
    best_ = std::max(best_, entry);
  }

  TRICKBIT_INLINE bool empty() const { return size_ == 0; }
  TRICKBIT_INLINE int first() const { return best_ & 63; }

  TRICKBIT_INLINE int best_of(Slots untried) const {
    int best = 0;
    for (int i = 0; i < size_; ++i)
      best = std::max(best, entries_[i] * has(untried, entries_[i] & 63));
    return best & 63;
  }

 private:
  int entries_[kLargestHand];
  int size_ = 0, best_ = 0;
};

// Where cards have points, a rule of thumb follows suit as well as the network does. Near the end
// it is worth its mistakes in other choices too, since it costs so much less.
template <int kPlace, class Shape>
TRICKBIT_INLINE bool thumb_will_do(const Trick<Shape>& trick, Slots candidates) {
  if (!Shape::kCardPoints) return trick.size <= 3;
  return kPlace == 0 ? trick.size <= 3 : candidates & trick.led || trick.size <= 5;
}

// The card to try next, found with no branch. The leader tries its highest. Any other seat takes
// the trick if its team can, with as rich a card as will serve, or else gives up its poorest. It
// saves its trumps.
template <int kPlace, class Shape>
TRICKBIT_INLINE int rule_of_thumb(const Deal& deal, const Trick<Shape>& trick, const Pile& pile,
                                  Slots untried) {
  if (kPlace == 0) return highest(untried);

  // Each team's cards that could take the trick, on the table or to come, leaving this seat aside.
  const int side = trick.side(kPlace);
  Slots ours = Slots{trick.side(pile.winner()) == side} << pile.best();
  Slots theirs = ours ^ bit(pile.best());
#pragma GCC unroll 4
  for (int place = kPlace + 1; place < Shape::kSeats; ++place) {
    const Slots contenders = trick.options[place] & trick.contenders;
    ours |= trick.side(place) == side ? contenders : 0;
    theirs |= trick.side(place) == side ? 0 : contenders;
  }
  const Slots winning = untried & ((trick.contenders & above(top(theirs))) | -Slots{ours > theirs});
  const Slots if_lost = -Slots{!winning};  // all ones or none, to turn a preference round
  Slots cards = winning | (untried & if_lost);
  cards = prefer(cards, deal.rich ^ if_lost);
  cards = prefer(cards, ~deal.trumps);
  cards = prefer(cards, ~deal.blank ^ if_lost);
  cards = prefer(cards, ~deal.poor ^ if_lost);
  const Slots lowest_card = cards & -cards;
  return highest(cards & (lowest_card | ~(if_lost | deal.trumps)));
}

// Calls `ranking.rate(slot, sum)` with the rows of each candidate of the seat at `kPlace`.
template <class Shape, int kPlace, class Sum>
class Features {
  static constexpr int kSeats = Shape::kSeats;

 public:
  template <class AnyRanking>
  TRICKBIT_INLINE static void rate(const Weights& weights, const Deal& deal,
                                   const Trick<Shape>& trick, const Pile& pile, Slots candidates,
                                   AnyRanking& ranking) {
    const Features features{deal, trick, pile};
    if constexpr (kPlace == 0) {
      features.leads(Sum(weights, Feature::kLead), candidates, ranking);
    } else if (candidates & trick.led) {
      features.template replies<true>(Sum(weights, Feature::kFollow), candidates, ranking);
    } else {
      features.template replies<false>(Sum(weights, Feature::kVoid), candidates, ranking);
    }
  }

  const Deal& deal;
  const Trick<Shape>& trick;
  const Pile& pile;

 private:
  // The hand of the seat that is this many steps on from the one on turn.
  TRICKBIT_INLINE Slots hand(int steps) const {
    const int place = (kPlace + steps) % kSeats;
    return place < kPlace ? trick.hands[place] & pile.rest : trick.hands[place];
  }

  TRICKBIT_INLINE bool is_opponent(int place) const {
    return trick.side(place) != trick.side(kPlace);
  }
  TRICKBIT_INLINE int seat() const { return deal.seats_from[trick.leader + kPlace]; }

  TRICKBIT_INLINE void add_position(Sum& sum) const {
    const int leaders = std::min(trick.tricks_needed, 5) - 1;
    const int others = std::min(trick.size - trick.tricks_needed, 4);
    sum.add(Feature::kUrgency + (trick.side(kPlace) ? 5 * others + leaders : 5 * leaders + others));
    if (!Shape::kPartnerships) sum.add(Feature::kSeating + deal.opposed[seat()] / 2);
  }

  TRICKBIT_INLINE void add_trump_balance(Sum& sum) const {
    const Slots trumps = pile.rest & deal.trumps;
    const Slots ours = trick.cards_of_side(trick.side(kPlace)) & trumps, theirs = trumps ^ ours;
    const int surplus = std::clamp((count(ours) - count(theirs) + 3) >> 1, 0, 3);
    sum.add(Feature::kTrumpBalance + surplus + 4 * (ours > theirs) + 8 * !(ours && theirs));
  }

  TRICKBIT_INLINE void add_suit(Sum& sum, Slots suit) const {
    const int trump = suit == deal.trumps;
#pragma GCC unroll 4
    for (int steps = 0; steps < kSeats; ++steps) {
      const Slots cards = hand(steps);
      const int length = std::min(count(cards & suit), steps ? 4 : 5);
      const int may_ruff = steps && (length == 0) & ((cards & deal.trumps) != 0);
      sum.add(Feature::kLength + 24 * trump + 6 * steps + length + 5 * may_ruff);
    }
    const Slots live = pile.rest & suit;
    const int first = highest(live), second = top(live ^ bit(first));
    const int third = top(live & below(second));
    sum.add(Feature::kTopOwners + 5 * steps_to(first) + (second ? steps_to(second) : 4));
    sum.add(Feature::kTopOwners + 20 + (third ? steps_to(third) : 4));
  }

  TRICKBIT_INLINE int steps_to(int slot) const {
    if (kSeats == 3) return deal.seats_from[deal.seat[slot] + kSeats - seat()];
    return (deal.seat[slot] - trick.leader - kPlace) & (kSeats - 1);
  }

  TRICKBIT_INLINE void add_card(Sum& sum, int slot, Slots suit, Slots candidates, int wins) const {
    if (Shape::kCardPoints)
      sum.add(Feature::kGrade + 4 * deal.grade[slot] + 2 * (suit == deal.trumps) + wins);
    const int higher = std::min(count(pile.rest & ~hand(0) & suit & above(slot)), 4);
    const int is_lowest = !(candidates & suit & below(slot));
    const int is_highest = !(candidates & suit & above(slot));
    sum.add(Feature::kStanding + 4 * higher + 2 * is_highest + is_lowest);
    if (has(trick.watched, slot)) [[unlikely]]
      sum.add(Feature::kCatch + 2 * (trick.watched > 2 * bit(slot)) + wins);
  }

  template <class AnyRanking>
  TRICKBIT_INLINE void leads(Sum position, Slots candidates, AnyRanking& ranking) const {
    add_position(position);
    add_trump_balance(position);
    for (Slots rest = candidates; rest;) {
      const Slots suit = deal.suit[lowest(rest)];
      Sum shared = position;
      add_suit(shared, suit);
      int best[kMostSeats] = {}, by_side[2] = {}, can_give = 0, must_give = 0;
#pragma GCC unroll 4
      for (int place = 1; place < kSeats; ++place) {
        const Slots options = prefer(trick.hands[place], suit);
        best[place] = top(options & (suit | deal.trumps));
        by_side[0] = std::max(by_side[0], trick.side(place) ? 0 : best[place]);
        by_side[1] = std::max(by_side[1], trick.side(place) ? best[place] : 0);
        can_give |= ((options & deal.rich) != 0) << (place - 1);
        must_give |= !(options & ~deal.rich) << (place - 1);
      }
      if (Shape::kCardPoints) {
        shared.add(Feature::kGifts + can_give);
        shared.add(Feature::kGifts + 8 + must_give);
      }
      const int helped = by_side[0] > by_side[1];
      for (int slot : Each(rest & suit)) {
        Sum sum = shared;
        const int beaten_by = (best[1] > slot) + 2 * (best[2] > slot) + 4 * (best[3] > slot);
        sum.add(Feature::kOutlook + beaten_by + 8 * helped + 16 * (suit == deal.trumps));
        add_card(sum, slot, suit, candidates, helped | (slot > by_side[1]));
        ranking.rate(slot, sum);
      }
      rest &= ~suit;
    }
  }

  template <bool kFollows, class AnyRanking>
  TRICKBIT_INLINE void replies(Sum position, Slots candidates, AnyRanking& ranking) const {
    // The best card of each team, on the table or to come, leaving this seat aside.
    const int holds = !is_opponent(pile.winner());
    int ours = holds ? pile.best() : 0, theirs = holds ? 0 : pile.best();
#pragma GCC unroll 4
    for (int place = kPlace + 1; place < kSeats; ++place) {
      const int best = top(trick.options[place] & trick.contenders);
      ours = std::max(ours, is_opponent(place) ? 0 : best);
      theirs = std::max(theirs, is_opponent(place) ? best : 0);
    }
    const int helped = ours > theirs;
    const Slots heading = candidates & trick.contenders & above(pile.best());
    const Slots winning = heading & above(theirs);
    const Slots cheapest = (heading & -heading) | (winning & -winning);

    add_position(position);
    position.add(Feature::kTable + 4 * kPlace + 2 * holds + has(deal.trumps, pile.best()));
    if (Shape::kCardPoints) position.add(Feature::kStake + std::min((pile.points + 3) / 8, 3));
    if (!kFollows) add_trump_balance(position);
    for (Slots rest = candidates; rest;) {
      const Slots suit = kFollows ? trick.led : deal.suit[lowest(rest)];
      Sum shared = position;
      add_suit(shared, suit);
      for (int slot : Each(rest & suit)) {
        Sum sum = shared;
        const int outlook = has(heading, slot) + 2 * has(winning, slot) + 4 * has(cheapest, slot);
        sum.add(Feature::kOutlook + outlook + 8 * helped + 16 * (suit == deal.trumps));
        add_card(sum, slot, suit, candidates, helped | has(winning, slot));
        ranking.rate(slot, sum);
      }
      rest = kFollows ? 0 : rest & ~suit;
    }
  }
};

}  // namespace trickbit::tricks::solver
