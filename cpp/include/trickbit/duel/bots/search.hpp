// A best-first tree search (PUCT), with the network's guesses as its policy.
//
// A position's value is the mean over the visits to its moves, and not their maximum. The network
// errs by more than good moves differ, so a maximum would mostly pick out its errors.
#pragma once

#include <chrono>
#include <limits>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "trickbit/duel/bots/network.hpp"
#include "trickbit/duel/race.hpp"

namespace trickbit::duel {

// Whichever ends first. The position itself is always forecast.
struct Budget {
  static constexpr u64 kNoCount = ~u64{0};

  double seconds = Stop::kNoLimit;
  u64 count = kNoCount;  // of work, as Search counts it: the same cards on every machine
};

class Search {
 public:
  struct Result {
    MoveValues ahead;  // the margin still to come for the player on turn, in kPoint to a point
    Card best = kNoCard;
  };

  Search(simd::Path path, const network::Weights& weights)
      : kernel_(network::kernel(path)), weights_(&weights) {}

  // With `every_card`, half the visits are shared out evenly, so that poor cards get sound values
  // too. Without it, a reply that is not useful gets none.
  Result run(const State& state, Horizon horizon, Budget budget, bool every_card, Stop& stop) {
    assert(!state.is_over());
    const auto began = Stop::Clock::now();
    const Position position = Position::of(state, horizon);
    tree_.clear();
    work_ = 0;
    const u32 root = add_root(position, state.lead, every_card);

    u64 next_check = 0;
    const auto may_go_on = [&] {
      if (work_ >= budget.count || tree_.is_full()) return false;
      if (tree_.nodes[root].visits == kMostVisits) return false;
      if (work_ < next_check) return true;
      next_check = work_ + kWorkPerCheck;
      const std::chrono::duration<double> spent = Stop::Clock::now() - began;
      return spent.count() < budget.seconds && !stop.requested();
    };
    try {
      while (!network::Forecast::is_last_trick(position) && may_go_on()) {
        const bool evenly = every_card && tree_.nodes[root].visits % 2;
        visit(root, evenly ? least_visited(root) : most_promising(root), position, state.lead);
      }
    } catch (const std::bad_alloc&) {
      // A visit changes values only on its way back, so those found so far stand.
    }
    const Result result = result_at(root);
    if (tree_.moves.capacity() > kMovesKept) tree_ = {};
    return result;
  }

 private:
  // A move is chosen by its value plus kExploration * prior * sqrt(node's visits) / (1 + its own).
  static constexpr int kExploration = 8 * kPoint;
  static constexpr int kHalving = 18;  // a card whose guess is this much worse has half the prior
  static constexpr int kUntried = 3;   // what is taken off the guess for a card with no visit

  static constexpr u32 kNone = ~u32{0};
  static constexpr u32 kMostVisits = 1 << 24;
  static constexpr size_t kMostMoves = 1 << 25;  // 512 MB, and the nodes add a fifth
  static constexpr size_t kMovesKept = 1 << 20;  // a larger tree gives its memory back
  static constexpr int kCertain = 1 << 15;       // a prior of 1

  // Work is in proportion to time.
  static constexpr u64 kWorkPerCard = 14;  // of one hand, in a pass of the network
  static constexpr u64 kWorkPerStep = 2;   // of a visit
  static constexpr u64 kWorkPerCheck = 2000;

  // In both of these, values are for the player on turn.
  struct Move {
    Card card;
    i16 guess, value = 0;
    u16 prior = 0;
    u32 visits = 0, child = kNone;
  };

  // A turn to lead or to reply.
  struct Node {
    u32 first, size;  // its moves
    int best_guess, value;
    int forecast = 0;  // before a lead, the network's value, which counts as the first visit
    u32 visits = 0;
    u32 sqrt = 8;  // the square root of one more than the visits, in eighths
  };

  struct Hash {
    size_t operator()(const Position& position) const {
      return size_t(position.cards() * 0x9E37'79B9'7F4A'7C15 >> 32);
    }
  };

  struct Tree {
    std::vector<Node> nodes;
    std::vector<Move> moves;
    std::unordered_map<Position, u32, Hash> known;  // orders of play that meet share a node

    void clear() {
      nodes.clear();
      moves.clear();
      known.clear();
    }

    // Whether one more position might not fit.
    bool is_full() const { return moves.size() + kHandSize * kHandSize > kMostMoves; }
    std::span<Move> moves_of(const Node& node) { return {moves.data() + node.first, node.size}; }
  };

  network::Forecast forecast(const Position& position) {
    const bool is_cheap = network::Forecast::is_last_trick(position);
    work_ += u64(count(position.hands[0])) * (is_cheap ? kWorkPerStep : kWorkPerCard);
    return {kernel_, *weights_, position};
  }

  // Makes a node of the moves from `first` on.
  u32 add_node(size_t first) {
    Node node{u32(first), u32(tree_.moves.size() - first), 0, 0};
    node.value = node.best_guess = std::ranges::max(tree_.moves_of(node), {}, &Move::guess).guess;
    tree_.nodes.push_back(node);
    return u32(tree_.nodes.size() - 1);
  }

  u32 add_replies(const network::Forecast& found, Card lead, Hand replies) {
    const size_t first = tree_.moves.size();
    for (Card reply : Each(replies)) tree_.moves.push_back({reply, i16(-found.guess(lead, reply))});
    return add_node(first);
  }

  u32 add_leads(const Position& position) {
    const network::Forecast found = forecast(position);
    u32 child = u32(tree_.nodes.size());
    for (Card lead : Each(position.hands[0]))
      add_replies(found, lead, useful_replies(position.hands[1], lead));
    const size_t first = tree_.moves.size();
    for (Card lead : Each(position.hands[0])) {
      tree_.moves.push_back({lead, i16(-tree_.nodes[child].best_guess)});
      tree_.moves.back().child = child++;
    }
    const u32 index = add_node(first);
    Node& node = tree_.nodes[index];
    node.value = node.forecast = found.value(node.best_guess);
    node.visits = 1;
    return index;
  }

  u32 add_root(const Position& position, Card lead, bool every_card) {
    if (lead == kNoCard) return add_leads(position);
    const Hand hand = position.hands[1];
    return add_replies(forecast(position), lead, every_card ? hand : useful_replies(hand, lead));
  }

  // A softmax of the guesses. Between one halving and the next, a straight line serves.
  void set_priors(const Node& node) {
    int total = 0;
    for (Move& move : tree_.moves_of(node)) {
      const int regret = node.best_guess - move.guess;
      const int halved = kCertain >> std::min(regret / kHalving, 16);
      move.prior = u16(halved - halved * (regret % kHalving) / (2 * kHalving));
      total += move.prior;
    }
    for (Move& move : tree_.moves_of(node)) move.prior = u16(1 + move.prior * kCertain / total);
  }

  // A card that has had no visit is taken to be as far from its guess as its node is.
  static int estimate(const Node& node, const Move& move) {
    return move.visits ? move.value : move.guess + node.value - node.best_guess;
  }

  u32 most_promising(u32 index) {
    Node& node = tree_.nodes[index];
    if (!tree_.moves[node.first].prior) set_priors(node);
    while (u64{node.sqrt + 1} * (node.sqrt + 1) <= 64 * u64{node.visits + 1}) ++node.sqrt;
    constexpr int kFine = 256;  // the scores' steps in a step of value
    const u32 reach = u32(kExploration) * node.sqrt;
    u32 best = 0;
    int best_score = std::numeric_limits<int>::min();
    for (u32 i = node.first; i < node.first + node.size; ++i) {
      const Move& move = tree_.moves[i];
      const u32 bonus = u32(u64{reach} * move.prior / (8 * kCertain / kFine));
      const int value = estimate(node, move) - (move.visits ? 0 : kUntried);
      const int score = kFine * value + int(move.visits ? bonus / (1 + move.visits) : bonus);
      if (score <= best_score) continue;
      best_score = score;
      best = i;
    }
    return best;
  }

  u32 least_visited(u32 index) {
    const auto moves = tree_.moves_of(tree_.nodes[index]);
    return u32(&*std::ranges::min_element(moves, {}, &Move::visits) - tree_.moves.data());
  }

  // Follows a move down to one new position, and takes the means again on the way back. The tree's
  // arrays may move meanwhile, so this holds indices. `lead` is the card on the table, if any.
  void visit(u32 index, u32 chosen, const Position& position, Card lead) {
    work_ += kWorkPerStep;
    const int value =
        lead == kNoCard ? after_lead(chosen, position) : after_reply(chosen, position, lead);
    tree_.moves[chosen].value = i16(value);
    ++tree_.moves[chosen].visits;
    Node& node = tree_.nodes[index];
    std::int64_t sum = node.forecast;
    for (const Move& move : tree_.moves_of(node)) sum += std::int64_t{move.visits} * move.value;
    node.value = rounded(sum, ++node.visits);
  }

  static int rounded(std::int64_t sum, std::int64_t parts) {
    return int((sum + (sum < 0 ? -parts : parts) / 2) / parts);
  }

  int after_lead(u32 chosen, const Position& position) {
    const Move move = tree_.moves[chosen];
    visit(move.child, most_promising(move.child), position, move.card);
    return -tree_.nodes[move.child].value;
  }

  // Whoever replies leads next.
  int after_reply(u32 chosen, const Position& position, Card lead) {
    const Card reply = tree_.moves[chosen].card;
    const Position next = position.after(lead, reply);
    if (next.is_over()) return next.edge() - gain(lead, reply);
    u32 child = tree_.moves[chosen].child;
    bool is_new = false;
    if (child == kNone) {
      const auto found = tree_.known.find(next);
      is_new = found == tree_.known.end();
      child = is_new ? tree_.known[next] = add_leads(next) : found->second;
      tree_.moves[chosen].child = child;
    }
    if (!is_new && !network::Forecast::is_last_trick(next))
      visit(child, most_promising(child), next, kNoCard);
    return next.bounded(tree_.nodes[child].value) - gain(lead, reply);
  }

  // The best card is the most visited, and of those the one with the best value.
  Result result_at(u32 root) {
    const Node& node = tree_.nodes[root];
    const auto rank = [&](const Move& move) {
      return std::tuple(move.visits, estimate(node, move), -tie_order(move.card));
    };
    Result result;
    for (const Move& move : tree_.moves_of(node)) {
      result.ahead.cards |= bit(move.card);
      result.ahead.of[move.card] = estimate(node, move);
    }
    result.best = std::ranges::max(tree_.moves_of(node), {}, rank).card;
    return result;
  }

  network::Kernel kernel_;
  const network::Weights* weights_;
  Tree tree_;
  u64 work_ = 0;
};

}  // namespace trickbit::duel
