// The house rules of a Kozel match: all that happens between the deals.
#pragma once

#include <algorithm>

#include "trickbit/kozel/redeal.hpp"

namespace trickbit::kozel {

// How a deal gets its trump. The first four are the suits themselves.
enum class TrumpRule : int {
  kClubs,
  kSpades,
  kHearts,
  kDiamonds,
  kFaceUp,      // the suit of the leader's first card that is not a permanent trump
  kFaceUpAnew,  // the same, but the cards are dealt anew if the top card or the queen shows
  kLeader,      // the leader names it
  kJack,        // the holder of the jack of clubs names it
};

constexpr bool is_fixed(TrumpRule rule) { return rule <= TrumpRule::kDiamonds; }
constexpr bool is_named(TrumpRule rule) { return rule >= TrumpRule::kLeader; }

// What 60-60 does to the next penalty.
enum class Eggs : int { kNothing, kDouble, kAdd };

inline constexpr int kUsualTarget = 12;
inline constexpr int kMostEggs = 20;  // later ones add nothing, so that no penalty overflows

// What `base` penalties come to after so many eggs in a row.
constexpr int after_eggs(Eggs rule, int eggs, int base) {
  eggs = std::min(eggs, kMostEggs);
  if (base == 0 || rule == Eggs::kNothing) return base;
  return rule == Eggs::kDouble ? base << eggs : base + 2 * eggs;
}

// What a match's rules make of one deal, whatever its cards.
struct DealTerms {
  int catch_penalty;
  int barred;       // a bit for each team that may not lead trumps
  Card first_lead;  // the card that must open, or kNoCard
  Hand shown;       // what everyone knows the leader to hold
};

struct MatchRules {
  Rules play;  // its trump is replaced in each deal
  Policy policy = kDefaultPolicy;
  TrumpRule trump = TrumpRule::kClubs;
  Eggs eggs = Eggs::kDouble;
  bool eggs_keep_leader = true;
  int target = kUsualTarget;

  // Deal 1.
  TrumpRule first_trump = TrumpRule::kClubs;
  Card first_leader = make_card(kDiamonds, kAce);  // its holder leads
  bool first_lead_forced = true;
  bool first_bars_both = true;
  bool first_catch_loses = true;

  // The house procedures for a re-deal.
  bool on_request = false;
  int limit = -1;   // re-deals in a row, after which the deal stands; -1: no limit
  int fine = 0;     // penalties to the dealer's team...
  int fine_at = 1;  // ...at this re-deal in a row
  bool new_trump = false;

  constexpr DealTerms terms(bool is_first, int leader) const {
    const int dealers_team = 1 - team_of(leader);
    DealTerms deal{play.catch_penalty, 1 << dealers_team, kNoCard, 0};
    if (!is_first) return deal;
    if (first_catch_loses && play.catch_penalty)
      deal.catch_penalty = std::max(kUsualTarget, target);
    if (first_bars_both) deal.barred = 0b11;
    if (first_lead_forced) deal.first_lead = first_leader;
    deal.shown = bit(first_leader);
    return deal;
  }
};

}  // namespace trickbit::kozel
