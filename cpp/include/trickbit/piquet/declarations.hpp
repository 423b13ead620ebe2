// The declarations: what is said, what is shown and what is scored, up to the repique.
#pragma once

#include "trickbit/piquet/combinations.hpp"

namespace trickbit::piquet {

inline constexpr int kSeats = 2;
enum Seat : u8 { kElder, kYounger };

inline constexpr int kBonusAt = 30;  // the score that makes a pique or a repique
inline constexpr int kPiqueScore = 30;
inline constexpr int kRepiqueScore = 60;

struct Rules {
  u8 younger_least = 1;  // the fewest cards that younger may exchange
  u8 shortest_point = 1;
  u8 rouge = 0;  // the score for carte rouge
  constexpr bool operator==(const Rules&) const = default;
};

enum class Answer : u8 { kNone, kGood, kEqual, kNotGood };

// One class, once both seats have declared.
struct Contest {
  Hand shown[kSeats] = {};
  Strength call;  // elder's; its height is 0 where he need not name it
  Answer answer = Answer::kNone;
  u8 scores[kSeats] = {};

  constexpr Contest() = default;

  constexpr Contest(int kind, const Holding& elder, const Holding& younger) : call(elder.strength) {
    if (kind == kPoint && call.length != younger.strength.length) call.height = 0;
    if (elder.strength > younger.strength) {
      answer = Answer::kGood;
      shown[kElder] = elder.cards;
      scores[kElder] = elder.score;
    } else if (elder.strength < younger.strength) {
      answer = Answer::kNotGood;
      shown[kYounger] = younger.cards;
      scores[kYounger] = younger.score;
    } else {
      answer = Answer::kEqual;
      shown[kElder] = elder.best;
      shown[kYounger] = younger.best;
    }
    if (call.length == 0) answer = Answer::kNone;
  }

  // Younger shows and counts nothing until elder has led.
  constexpr Contest before_the_lead() const {
    Contest told = *this;
    told.shown[kYounger] = 0;
    told.scores[kYounger] = 0;
    return told;
  }

  constexpr bool operator==(const Contest&) const = default;
};

// Everything that is scored in hand.
struct Declarations {
  Contest contests[kClasses];
  u8 blanche[kSeats] = {};
  u8 rouge[kSeats] = {};
  u8 repique[kSeats] = {};
  u8 short_of_pique = 0;  // what elder must add in the play for a pique; 0 if there can be none

  // Carte blanche is already entered, and it reckons first.
  constexpr void declare(const Hand* hands, const Rules& rules) {
    const Holdings elder = holdings(hands[kElder], rules.shortest_point);
    const Holdings younger = holdings(hands[kYounger], rules.shortest_point);
    int totals[kSeats] = {blanche[kElder], blanche[kYounger]};
    Hand scored[kSeats] = {};
    for (size_t kind = 0; kind < kClasses; ++kind) {
      const Contest& contest = contests[kind] = Contest(int(kind), elder[kind], younger[kind]);
      for (int seat : {kElder, kYounger}) {
        if (!contest.scores[seat]) continue;
        totals[seat] += contest.scores[seat];
        scored[seat] |= contest.shown[seat];
        if (totals[seat] >= kBonusAt && totals[1 - seat] == 0) repique[seat] = kRepiqueScore;
      }
    }
    if (totals[kYounger] == 0 && !repique[kElder]) short_of_pique = u8(kBonusAt - totals[kElder]);
    for (int seat : {kElder, kYounger})
      if (rules.rouge && count(scored[seat]) == kHandSize) rouge[seat] = rules.rouge;
  }

  constexpr int total(int seat) const {
    int sum = blanche[seat] + rouge[seat] + repique[seat];
    for (const Contest& contest : contests) sum += contest.scores[seat];
    return sum;
  }

  // Even elder's bonus waits for the lead: it would tell him of a class in which he passed.
  constexpr Declarations before_the_lead() const {
    Declarations told;
    for (int kind = 0; kind < kClasses; ++kind)
      told.contests[kind] = contests[kind].before_the_lead();
    for (int seat : {kElder, kYounger}) told.blanche[seat] = blanche[seat];
    told.rouge[kElder] = rouge[kElder];
    return told;
  }

  constexpr bool operator==(const Declarations&) const = default;
};

}  // namespace trickbit::piquet
