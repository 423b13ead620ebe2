// The two searching bots. Both try every card in the same guessed deals, and compare the results.
#pragma once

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

// The results of the legal cards over the same deals, and which cards are still worth trying.
class Race {
 public:
  explicit Race(const Logits& logits) : logits_(logits), running_(bit(logits.size) - 1) {}

  // A bit for each card, numbered as in the Logits.
  u64 running() const { return running_; }
  bool is_settled() const { return !without_lowest(running_); }

  void add(const int* worth) {
    ++rounds_;
    for (int i : Each(running_)) {
      totals_[i] += worth[i];
      for (int j : Each(running_)) {
        const i64 gap = (worth[i] - worth[j]) / kCoarse;
        squares_[i][j] += gap * gap;
      }
    }
  }

  // Drops the cards that trail the leader by several standard errors.
  void thin() {
    const int first = leader();
    for (int i : Each(running_ & ~bit(first))) {
      const double gap = double(bid(first, kSlightSay) - bid(i, kSlightSay)) / kCoarse;
      const double variance = double(squares_[first][i] + kUnmet * kUnmet);
      if (gap > 0 && gap * gap > kSquaredErrors * variance) running_ &= ~bit(i);
    }
  }

  Card winner() const { return logits_.cards[leader()]; }

 private:
  using i64 = std::int64_t;
  static constexpr int kCoarse = 16;  // keeps the sums of squares far from overflow

  static constexpr int kSquaredErrors = 6;
  // Stands for a rare turn of the deal that no round has met yet.
  static constexpr i64 kUnmet = 6 * MatchEquity::kPenalty / kCoarse;
  // The policy network's head start for each factor of e in its odds. It settles a race that has
  // had few rounds, but has less say in dropping a card, since more rounds might have saved that
  // card.
  static constexpr i64 kFullSay = 8 * MatchEquity::kPenalty, kSlightSay = 2 * MatchEquity::kPenalty;
  static constexpr i64 kSayPerRound = MatchEquity::kPenalty / 64;

  i64 bid(int i, i64 say = kFullSay) const {
    const int behind =
        std::min(logits_.values[logits_.best] - logits_.values[i], 8 * Logits::kPerNat);
    return totals_[i] - (say + rounds_ * kSayPerRound) * behind / Logits::kPerNat;
  }

  int leader() const {
    int best = has(running_, logits_.best) ? logits_.best : lowest(running_);
    for (int i : Each(running_)) best = bid(i) > bid(best) ? i : best;
    return best;
  }

  Logits logits_;
  u64 running_;
  i64 rounds_ = 0, totals_[kLargestHand] = {}, squares_[kLargestHand][kLargestHand] = {};
};

// The `search` bot's card, after about `count` playouts. The view's seat is on turn, and
// `screen` is as for the Sampler. There is an answer however soon `stop` ends the search.
inline Card search_card(const View& view, const Policy& screen, const MatchEquity& equity,
                        u64 count, Random& random, Stop& stop, simd::Path path) {
  if (!without_lowest(view.legal())) return Card(lowest(view.legal()));
  const PolicyNetwork network(kFitted, view.now().rules, path);
  const Logits logits = network(view);
  Belief belief(view, screen, network, stop);
  Tree tree(view, network, equity);
  Race race(logits);
  constexpr int kRounds = 4;  // between looks at the clock
  belief.widen(random, 32);
  for (u64 spent = 0; spent < count && !race.is_settled() && !stop.requested(); race.thin()) {
    belief.widen(random, kRounds);
    for (int round = 0; round < kRounds; ++round) {
      const Tree::Trial trial = tree.trial(belief, random);
      int worth[kLargestHand];
      for (int i : Each(race.running())) {
        worth[i] = equity.of(tree.play_out(trial, logits.cards[i]), team_of(view.seat));
        ++spent;
      }
      race.add(worth);
    }
  }
  return race.winner();
}

// The `solver` bot's card: as `search_card`, but each guessed deal is solved with open hands, and
// `count` is the number of them.
inline Card solver_card(const View& view, const Policy& screen, const MatchEquity& equity,
                        u64 count, Random& random, Stop& stop, simd::Path path) {
  if (!without_lowest(view.legal())) return Card(lowest(view.legal()));
  const PolicyNetwork network(kFitted, view.now().rules, path);
  Belief belief(view, screen, network, stop);
  Race race(network(view));
  Solver solver(path);
  solver.limit(&stop);
  belief.widen(random, 128);
  for (u64 spent = 0; spent < count && !stop.requested(); ++spent) {
    belief.widen(random, 4);
    i8 margins[kLargestHand];
    const State deal = view.with_hands(belief.guess(random).hands);
    if (!solver.move_values(deal, Objective::kPenalty, margins)) break;
    int worth[kLargestHand];
    for (int i : Each(race.running())) worth[i] = equity.of(margins[i]);
    race.add(worth);
  }
  return race.winner();
}

}  // namespace trickbit::kozel
