// What each legal card is worth, with its uncertainty, and where the unseen cards lie.
#pragma once

#include "trickbit/kozel/bots/tally.hpp"
#include "trickbit/kozel/bots/tree.hpp"
#include "trickbit/kozel/bots/weights.hpp"

namespace trickbit::kozel {

// By legal card, lowest first. An error is half of a 95% interval.
struct Advice {
  int size = 0;
  Card cards[kLargestHand] = {};
  double values[kLargestHand] = {};  // as MatchEquity::in_penalties
  double errors[kLargestHand] = {};
  double gap_errors[kLargestHand] = {};  // of the difference from the best card
  u64 deals = 0;                         // in which each card was played out
};

// Runs the tree search for about `count` playouts, but tries every card to the end. The arguments
// are as for `search_card`. The first rounds are always run, since an error needs them.
inline Advice advise(const View& view, const Policy& screen, const MatchEquity& equity, u64 count,
                     Random& random, Stop& stop, simd::Path path) {
  constexpr u64 kFewestRounds = 128;
  constexpr u64 kLearnEvery = 4;  // the rounds in which the tree experiments are not counted
  const PolicyNetwork network(kFitted, path);
  Belief belief(view, screen, network, stop);
  Tree tree(view, network, equity, path);
  Tally tally;
  Advice advice;
  for (Card card : Each(view.legal())) advice.cards[advice.size++] = card;

  const u64 size = u64(advice.size);
  for (u64 done = 0; done < kFewestRounds || (done * size < count && !stop.requested()); ++done) {
    const Tree::Trial trial = tree.trial(belief, random);
    const bool learning = (done + 1) % kLearnEvery == 0;
    double results[kLargestHand] = {};
    for (int i = 0; i < advice.size; ++i) {
      const State end = tree.play_out(trial, advice.cards[i], learning);
      results[i] = equity.in_penalties(final_value(end, Objective::kPenalty, team_of(view.seat)));
    }
    if (learning) continue;
    tally.add(trial.guess.weight, results);
    ++advice.deals;
  }

  for (int i = 0; i < advice.size; ++i) advice.values[i] = tally.mean(i);
  const int best =
      int(std::max_element(advice.values, advice.values + advice.size) - advice.values);
  for (int i = 0; i < advice.size; ++i) {
    advice.errors[i] = 2 * std::sqrt(tally.variance(i));
    advice.gap_errors[i] = 2 * std::sqrt(tally.variance(best, i));
  }
  return advice;
}

// Writes `chances[4 * card + seat]` for all 64 cards: the share of the deals that agree with the
// view in which the seat holds the card. Exact where there are few deals. False if there is none.
inline bool whereabouts(const View& view, const Policy& screen, Random& random, Stop& stop,
                        double* chances) {
  constexpr u64 kDeals = 10'000;
  const Sampler sampler(view, screen, stop);
  if (sampler.empty()) return false;
  std::fill_n(chances, 64 * kSeats, 0.0);
  const bool all = sampler.ranks() <= kDeals;
  double deals = 0;
  for (u64 i = 0; i < std::min(kDeals, sampler.ranks()); ++i) {
    Hand hands[kSeats];
    if (!all)
      sampler.draw(random, hands);
    else if (!sampler.get(i, hands))
      continue;
    ++deals;
    for (int seat = 0; seat < kSeats; ++seat)
      for (Card card : Each(hands[seat])) ++chances[kSeats * card + seat];
  }
  for (int i = 0; i < 64 * kSeats; ++i) chances[i] /= deals;
  return true;
}

}  // namespace trickbit::kozel
