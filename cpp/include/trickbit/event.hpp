// What happens in a match. Every event is public: all seats may be told all of it.
#pragma once

#include "trickbit/cards.hpp"

namespace trickbit {

struct Event {
  enum Kind : u8 {
    kDealBegan,    // value: its number
    kTrumpSet,     // value: the suit; seat: who named it or turned up `cards`, or -1
    kAnswered,     // seat: who was asked about a re-deal
    kRedealt,      //
    kFined,        // side: the team; value: the penalty
    kPlayBegan,    // seat: the leader
    kPlayed,       // seat; cards[0]
    kTrickTaken,   // seat: the leader; side: the winning seat; value: the points; cards
    kTrickScored,  // seat: the leader; cards
    kCaught,       // seat: the leader; side: the queen's team; cards
    kDealEnded,    // value: an index into the match's results
    kMatchWon,     // side: the winner
  };
  static constexpr int kMostCards = 9;

  Kind kind = kDealBegan;
  i8 seat = -1;
  i8 side = -1;
  Card cards[kMostCards] = {};  // kNoCard past the last
  i32 value = 0;

  constexpr bool ends_trick() const {
    return kind == kTrickTaken || kind == kTrickScored || kind == kCaught;
  }
};

// A card, or one of a game's choices, which are numbered from 64.
using Action = u8;

struct Move {
  u8 seat;
  Action action;
};

}  // namespace trickbit
