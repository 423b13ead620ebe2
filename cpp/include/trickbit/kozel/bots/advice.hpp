// What each legal card is worth, with its uncertainty, and where the unseen cards lie.
#pragma once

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

// The weighted means of several cards' results over independent batches, and their errors.
class Batches {
 public:
  static constexpr int kZero = kLargestHand;  // a card that is always worth nothing

  void add(double weight, const double* means) {
    weight_ += weight;
    square_ += weight * weight;
    for (int i = 0; i < kLargestHand; ++i) {
      sums_[i] += weight * means[i];
      square_sums_[i] += weight * weight * means[i];
      for (int j = 0; j < kLargestHand; ++j)
        products_[i][j] += weight * weight * means[i] * means[j];
    }
  }

  double mean(int i) const { return sums_[i] / weight_; }

  // Of `mean(i) - mean(j)`, by the delta method for a ratio.
  double error(int i, int j = kZero) const {
    const double gap = mean(i) - mean(j);
    const double spread = products_[i][i] - 2 * products_[i][j] + products_[j][j] -
                          2 * gap * (square_sums_[i] - square_sums_[j]) + gap * gap * square_;
    return spread > 1e-12 * square_ ? 2 * std::sqrt(spread) / weight_ : 0;
  }

 private:
  double weight_ = 0, square_ = 0, sums_[kZero + 1] = {}, square_sums_[kZero + 1] = {};
  double products_[kZero + 1][kZero + 1] = {};
};

// Runs the tree search for about `count` playouts, but tries every card to the end. The arguments
// are as for `search_card`. The first batches are always run, since an error needs them.
inline Advice advise(const View& view, const Policy& screen, const MatchEquity& equity, u64 count,
                     Random& random, Stop& stop, simd::Path path) {
  constexpr u64 kFewestBatches = 32;
  constexpr int kWeighed = 32, kLearning = 1, kMeasuring = 3;
  const PolicyNetwork network(kFitted, view.now().rules, path);
  Belief belief(view, screen, network, stop);
  Tree tree(view, network, equity);
  Batches batches;
  Advice advice;
  for (Card card : Each(view.legal())) advice.cards[advice.size++] = card;

  for (u64 spent = 0, done = 0; done < kFewestBatches || (spent < count && !stop.requested());
       ++done) {
    belief.restart(random);
    belief.widen(random, kWeighed);
    double means[kLargestHand] = {};
    for (int round = 0; round < kLearning + kMeasuring; ++round) {
      const Tree::Trial trial = tree.trial(belief, random);
      const bool learning = round >= kMeasuring;
      spent += u64(advice.size);
      for (int i = 0; i < advice.size; ++i) {
        const State end = tree.play_out(trial, advice.cards[i], learning);
        const int margin = final_value(end, Objective::kPenalty, team_of(view.seat));
        if (!learning) means[i] += equity.in_penalties(margin);
      }
    }
    for (double& mean : means) mean /= kMeasuring;
    batches.add(belief.total_weight(), means);
    advice.deals += kMeasuring;
  }

  for (int i = 0; i < advice.size; ++i) advice.values[i] = batches.mean(i);
  const int best =
      int(std::max_element(advice.values, advice.values + advice.size) - advice.values);
  for (int i = 0; i < advice.size; ++i) {
    advice.errors[i] = batches.error(i);
    advice.gap_errors[i] = batches.error(best, i);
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
