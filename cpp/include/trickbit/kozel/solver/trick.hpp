// The trick that the search is in.
#pragma once

#include "trickbit/kozel/solver/layout.hpp"

namespace trickbit::kozel::solver {

// A bound on the points that the leader's team takes from the start of a trick on.
struct Bound {
  int value;
  Slots decisive;  // in each class, the order of the cards below all of these does not matter
};

// Arrays go by place in the trick: the leader's is 0.
struct Trick {
  Cards cards;    // when it started
  Slots watched;  // kCatchPair while a catch can still happen, or else 0
  int leader;
  int need;  // the question: does the leader's team take this many more points?
  int left;  // the points in the hands
  Slots hands[kSeats];

  // The lead sets these, but for the leader's own legal cards.
  Slots legal[kSeats];
  Slots contenders;  // the class led, and the trumps

  u8 chosen[kSeats];  // the card that last answered the question in a place's favour
};

// The cards on the table.
struct Pile {
  Cards rest;  // those still held
  int head;    // 4 * the best slot + its place
  int points;

  TRICKBIT_INLINE int best() const { return head >> 2; }
  TRICKBIT_INLINE int winner() const { return head & 3; }
};

}  // namespace trickbit::kozel::solver
