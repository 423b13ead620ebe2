// The trick that the search is in. A place counts from the leader, whose place is 0.
#pragma once

#include "trickbit/tricks/solver/layout.hpp"

namespace trickbit::tricks::solver {

// A bound on the points that the leader's team takes from the start of a trick on.
struct Bound {
  int value;
  Slots decisive;  // in each suit, the order of the cards below all of these does not matter
};

template <class Shape>
struct Trick {
  static constexpr int kSeats = Shape::kSeats;

  Cards cards;    // when it started
  Slots watched;  // the pair of a catch, while one can still happen
  int leader;
  int size;           // of each hand
  int need;           // the question: does the leader's team take this many more points?
  int left;           // the points still to be taken
  int tricks_needed;  // the question in tricks of average worth, for the move order
  u32 opponents;      // a bit for each place that is against the leader
  Slots hands[kSeats];

  // The lead sets these, but for the leader's own options.
  Slots options[kSeats];  // the cards that following suit allows
  Slots led;              // the suit
  Slots contenders;       // that suit and the trumps

  u8 chosen[kSeats];  // the card that last answered the question in a place's favour

  // 1 if the place is against the leader, and otherwise 0.
  TRICKBIT_INLINE int side(int place) const {
    return Shape::kPartnerships ? place & 1 : int(opponents >> place & 1);
  }

  TRICKBIT_INLINE Slots cards_of_side(int wanted) const {
    Slots all = 0;
    for (int place = 0; place < kSeats; ++place) all |= side(place) == wanted ? hands[place] : 0;
    return all;
  }
};

// The cards on the table.
struct Pile {
  Slots rest;  // the cards still held
  int head;    // 4 * the best slot + its place
  int points;

  TRICKBIT_INLINE int best() const { return head >> 2; }
  TRICKBIT_INLINE int winner() const { return head & 3; }
};

}  // namespace trickbit::tricks::solver
