// The two searching bots. Both try every card in the same guessed deals, and compare the results.
#pragma once

#include "trickbit/kozel/bots/tally.hpp"
#include "trickbit/kozel/bots/tree.hpp"
#include "trickbit/kozel/bots/weights.hpp"
#include "trickbit/kozel/solver.hpp"

namespace trickbit::kozel {

inline constexpr u64 kNoCount = ~u64{0};

// Numbers a position's random stream, so that a bot with a seed needs no memory of its own.
inline u64 fingerprint(const View& view) {
  u64 mixed = view.hand();
  for (int i = 0; i < view.line.length; ++i)
    mixed = (mixed ^ view.line.cards[i] ^ mixed >> 29) * 0x9E3779B97F4A7C15;
  return mixed;
}

// Which cards are still worth trying. The policy network's opinion counts as so many deals, so it
// settles a race that has had few, and fades as they grow.
class Race {
 public:
  // The network is surest with many cards left. Later, the search can deduce what it cannot.
  Race(const Logits& logits, int cards_left)
      : logits_(logits), running_(bit(logits.size) - 1), say_(cards_left * cards_left / 6.0) {}

  // A bit for each card, numbered as in the Logits.
  u64 running() const { return running_; }
  bool is_settled() const { return !without_lowest(running_); }

  // By running card, its worth in one guessed deal.
  void add(const Guess& guess, const int (&worth)[kLargestHand]) {
    double penalties[kLargestHand] = {};
    for (int i : Each(running_)) penalties[i] = double(worth[i]) / MatchEquity::kPenalty;
    tally_.add(guess.weight, penalties);
    has_results_ = true;
  }

  // Drops the cards that are several standard errors from beating the leader by more than a trifle.
  void thin() {
    const int first = leader();
    const double deals = tally_.deals();
    const double say = say_ / 4;  // less than in the end, since more deals might save the card
    for (int i : Each(running_ & ~bit(first))) {
      const double gap = total(first, say) - total(i, say) + deals * kTrifle;
      const double variance = deals * deals * tally_.variance(first, i) + kUnmet * kUnmet;
      if (gap > 0 && gap * gap > kSquaredErrors * variance) running_ &= ~bit(i);
    }
  }

  Card winner() const { return logits_.cards[has_results_ ? leader() : logits_.best]; }

 private:
  static constexpr double kSquaredErrors = 6;
  // In penalties. It stands for a rare turn of the deal that no playout has met yet.
  static constexpr double kUnmet = 6;
  static constexpr double kTrifle = 0.015;  // in penalties a deal

  // In penalties: a card's results in all the deals, and in `say` more as the network expects them.
  double total(int i, double say) const {
    return tally_.deals() * tally_.mean(i) - say * std::min(logits_.loss(i), 1.0);
  }

  int leader() const {
    int best = lowest(running_);
    for (int i : Each(running_)) best = total(i, say_) > total(best, say_) ? i : best;
    return best;
  }

  Logits logits_;
  u64 running_;
  double say_;  // in deals
  Tally tally_;
  bool has_results_ = false;
};

// The `search` bot's card, after about `count` playouts. The view's seat is on turn, and
// `screen` is as for the Sampler. There is an answer however soon `stop` ends the search.
inline Card search_card(const View& view, const Policy& screen, const MatchEquity& equity,
                        u64 count, Random& random, Stop& stop, simd::Path path) {
  if (!without_lowest(view.legal())) return Card(lowest(view.legal()));
  const PolicyNetwork network(kFitted, path);
  const Logits logits = network(view);
  Belief belief(view, screen, network, stop);
  Tree tree(view, network, equity, path);
  Race race(logits, view.now().left);
  constexpr int kRounds = 4;  // between looks at the clock
  for (u64 spent = 0; spent < count && !race.is_settled() && !stop.requested(); race.thin()) {
    for (int round = 0; round < kRounds; ++round) {
      const Tree::Trial trial = tree.trial(belief, random);
      int worth[kLargestHand] = {};
      for (int i : Each(race.running())) {
        worth[i] = equity.of(tree.play_out(trial, logits.cards[i]), team_of(view.seat));
        ++spent;
      }
      race.add(trial.guess, worth);
    }
  }
  return race.winner();
}

// The `solver` bot's card: as `search_card`, but each guessed deal is solved with open hands, and
// `count` is the number of them.
inline Card solver_card(const View& view, const Policy& screen, const MatchEquity& equity,
                        u64 count, Random& random, Stop& stop, simd::Path path) {
  if (!without_lowest(view.legal())) return Card(lowest(view.legal()));
  const PolicyNetwork network(kFitted, path);
  Belief belief(view, screen, network, stop);
  Race race(network(view), view.now().left);
  Solver solver(path);
  solver.limit(&stop);
  for (u64 spent = 0; spent < count && !stop.requested(); ++spent) {
    i8 margins[kLargestHand];
    const Guess guess = belief.guess(random);
    const State deal = view.with_hands(guess.hands);
    if (!solver.move_values(deal, Objective::kPenalty, margins)) break;
    int worth[kLargestHand] = {};
    for (int i : Each(race.running())) worth[i] = equity.of(margins[i]);
    race.add(guess, worth);
  }
  return race.winner();
}

}  // namespace trickbit::kozel
