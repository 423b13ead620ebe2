// The trick that the search is in.
#pragma once

#include "trickbit/kozel/solver/layout.hpp"

namespace trickbit::kozel::solver {

// What is fixed when a trick starts. Arrays go by place in the trick: the leader's is 0.
struct Trick {
  Slots hands[kSeats];
  Slots legal[kSeats];  // the followers' are set by the lead
  Slots watched;        // kCatchPair while a catch can still happen, or else 0
  int leader;
  int need;    // the question: does the leader's team take this many more points?
  int left;    // the points in the hands
  int tricks;  // this one included

  // For the move order alone.
  u32 lengths[2];  // by team, a byte a class: three bits for each partner's holding
  u32 tops;        // a byte a class: the places of its three best cards
  u8 trumps[2];    // by team: both partners' numbers of trumps
  u8 setting;      // the bars and the catch
};

// The cards played to it so far.
struct Pile {
  u8 best = 0;    // a slot
  u8 winner = 0;  // a place
  u8 points = 0;
  u8 led = 0;  // a slot
};

}  // namespace trickbit::kozel::solver
