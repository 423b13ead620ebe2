// Information-set tree search for one seat's card.
#pragma once

#include <cmath>
#include <vector>

#include "trickbit/kozel/bots/belief.hpp"
#include "trickbit/kozel/bots/match_equity.hpp"
#include "trickbit/kozel/solver.hpp"

namespace trickbit::kozel {

// A node is a later turn of the same seat, known by the cards played until then, so the seat's
// card there never depends on one that it could not see. The other seats play by the policy
// network, each from its own guessed hand. The last tricks are solved with open hands: by then a
// careful player can place most of the cards, which the network cannot.
class Tree {
 public:
  Tree(const View& view, const PolicyNetwork& network, const MatchEquity& equity, simd::Path path)
      : view_(view), network_(network), equity_(equity), solver_(path) {}

  // A deal to play out, and the luck that every card of the root meets in it.
  struct Trial {
    Guess guess;
    u32 words[State::kMostCards + 1];  // by the number of cards left
  };

  Trial trial(Belief& belief, Random& random) const {
    Trial trial{belief.guess(random), {}};
    // One draw, stretched by a linear congruential generator: playouts need no better.
    u64 state = random.next64();
    for (int i = 0; i <= view_.now().left; ++i)
      trial.words[i] = u32((state = state * 6364136223846793005 + 1442695040888963407) >> 32);
    return trial;
  }

  // Plays `card` and the rest of the deal. It either experiments and learns from the result, or
  // plays as well as it has learnt to.
  State play_out(const Trial& trial, Card card, bool learning = true) {
    struct Step {
      u32 node;
      int move;
    } steps[kLargestHand];
    int depth = 0;
    bool in_tree = true;
    u64 key = 0;
    View table = opened(view_, trial.guess.hands);
    for (table.see(card); !table.now().is_over(); table.see(card)) {
      key = (key ^ card ^ key >> 29) * 0x9E3779B97F4A7C15;
      const State& now = table.now();
      if (now.left <= kSolvedCards && now.played == 0 && !trial.guess.careless) {
        solver_.finish(table.line, Objective::kPenalty);
        break;
      }
      const Hand legal = now.legal();
      const u32 word = trial.words[now.left];
      if (!without_lowest(legal)) {
        card = Card(lowest(legal));
      } else if (has(trial.guess.careless, now.turn)) {
        card = Card(nth(legal, int(u64{word} * u32(count(legal)) >> 32)));
      } else if (now.turn != view_.seat) {
        card = network_(table).draw(word);
      } else if (const u32 node = in_tree ? find(key, table, in_tree) : kNoNode; node != kNoNode) {
        steps[depth] = {node, learning ? select(nodes_[node]) : favourite(nodes_[node])};
        card = nodes_[node].logits.cards[steps[depth++].move];
      } else {
        const Logits logits = network_(table);
        card = logits.cards[logits.best];
      }
    }
    const int worth = equity_.of(table.now(), team_of(view_.seat));
    for (int i = 0; learning && i < depth; ++i) {
      Node& node = nodes_[steps[i].node];
      ++node.visits;
      ++node.tries[steps[i].move];
      node.total += worth;
      node.totals[steps[i].move] += worth;
    }
    return table.now();
  }

 private:
  using i64 = std::int64_t;
  static constexpr int kSolvedCards = 3 * kSeats;
  static constexpr u32 kNoNode = 0, kMostNodes = 1 << 16;
  static constexpr u32 kWarmUp = 8;  // visits before a node tries a second card
  static constexpr i64 kTrust = 4;   // imagined tries of each card, with the node's mean result
  static constexpr int kCuriosity = 2 * MatchEquity::kPenalty;

  struct Node {
    u64 key;
    Hand legal;  // so that not even two histories with one key can lead to an illegal card
    Logits logits;
    u32 visits, tries[kLargestHand];
    i64 total, totals[kLargestHand];
  };

  // The node of this history. A history that is met for the first time ends the tree.
  u32 find(u64 key, const View& table, bool& in_tree) {
    if (2 * nodes_.size() > slots_.size() && nodes_.size() < kMostNodes) grow();
    u32& slot = slot_of(key);
    if (slot != kNoNode) return nodes_[slot].legal == table.now().legal() ? slot : kNoNode;
    in_tree = false;
    if (nodes_.size() >= kMostNodes) return kNoNode;
    nodes_.push_back({key, table.now().legal(), network_(table), 0, {}, 0, {}});
    return slot = u32(nodes_.size() - 1);
  }

  u32& slot_of(u64 key) {
    size_t at = size_t(key >> 40);
    for (;; ++at) {
      u32& slot = slots_[at & (slots_.size() - 1)];
      if (slot == kNoNode || nodes_[slot].key == key) return slot;
    }
  }

  void grow() {
    slots_.assign(std::max<size_t>(256, 4 * slots_.size()), kNoNode);
    for (u32 i = 1; i < nodes_.size(); ++i) slot_of(nodes_[i].key) = i;
  }

  static int favourite(const Node& node) {
    int best = node.logits.best;
    for (int i = 0; i < node.logits.size; ++i) best = node.tries[i] > node.tries[best] ? i : best;
    return best;
  }

  // PUCT: the policy network's card, until the results or a long neglect speak for another.
  static int select(const Node& node) {
    const Logits& logits = node.logits;
    if (node.visits < kWarmUp) return logits.best;
    const i64 mean = node.total / node.visits;
    const i64 urge = i64(std::sqrt(double(node.visits)) * kCuriosity);
    int best = 0;
    i64 best_bid = INT64_MIN;
    for (int i = 0; i < logits.size; ++i) {
      const i64 prior = logits.odds(i, 1) + Logits::kBestOdds / 16;
      const i64 bid = (node.totals[i] + kTrust * mean + urge * prior / Logits::kBestOdds) /
                      (node.tries[i] + kTrust);
      if (bid > best_bid) {
        best = i;
        best_bid = bid;
      }
    }
    return best;
  }

  const View& view_;
  const PolicyNetwork& network_;
  const MatchEquity& equity_;
  Solver solver_;
  std::vector<Node> nodes_{1};  // kNoNode is never used
  std::vector<u32> slots_;
};

}  // namespace trickbit::kozel
