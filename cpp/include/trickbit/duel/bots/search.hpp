// Alpha-beta over whole tricks, deepened until its budget ends, with the network at the leaves.
#pragma once

#include <chrono>
#include <vector>

#include "trickbit/duel/bots/moves.hpp"
#include "trickbit/duel/bots/network.hpp"
#include "trickbit/duel/race.hpp"

namespace trickbit::duel {

// Whichever ends first. One trick is always searched.
struct Budget {
  static constexpr u64 kNoCount = ~u64{0};

  double seconds = Stop::kNoLimit;
  u64 count = kNoCount;  // positions evaluated: the same cards on every machine
};

// What a search plays for: the margin at the end of the deal, or after so many scoring tricks.
struct Horizon {
  int tricks = 0;  // 0: the whole deal
  int edge = 0;    // what it is worth to reply to the last of them, in points of margin
};

class Search {
 public:
  static constexpr int kPoint = network::kPoint;

  struct Result {
    MoveValues ahead;  // the margin still to come for the player on turn, in kPoint to a point
    Card best = kNoCard;
    int depth = 0;  // in tricks
  };

  explicit Search(simd::Path path) : kernels_(network::kernels(path)) {}

  // Without `every_card`, only the best card's value is exact; the others are upper bounds.
  Result run(const State& state, const network::Weights& weights, Horizon horizon, Budget budget,
             bool every_card, Stop& stop, int most_depth = kHandSize) {
    assert(!state.is_over());
    weights_ = &weights;
    horizon_ = horizon;
    budget_ = budget;
    stop_ = &stop;
    began_ = Stop::Clock::now();
    evaluated_ = next_check_ = 0;
    ended_ = false;
    if (memory_.empty() || ++stamp_ == 0) {
      memory_.assign(size_t{1} << kMemoryBits, {});
      stamp_ = 1;
    }

    Result result;
    const int cards = count(state.legal());
    most_depth = std::min({most_depth, cards, horizon.tricks ? horizon.tricks + 2 : cards});
    for (depth_ = 1; depth_ <= most_depth && !ended_; ++depth_) deepen(state, every_card, result);
    return result;
  }

  u64 evaluated() const { return evaluated_; }

 private:
  static constexpr int kInfinity = 30000;
  static constexpr int kMemoryBits = 15;
  // Below the root, a move is dropped when its guessed value is this far from the best guess, or
  // when so many have been tried.
  static constexpr int kLeadSpread = 5 * kPoint;
  static constexpr int kReplySpread = 5 * kPoint;
  static constexpr int kMostLeads = 9;
  static constexpr int kMostReplies = 5;
  static constexpr int kWideTricks = 8;
  static constexpr int kPriceDepth = 3;  // nearer the leaves, prices are inherited

  // Between tricks. Values are for the leader.
  struct Node {
    Hand hands[kSeats];
    int leader, depth;
    int blanks;  // in a race, the tricks since the root that had a joker and so did not count
  };

  // What each card is worth to its owner, as a guess at the order of moves.
  struct Prices {
    int of[64];
  };

  struct Entry {
    Hand key = 0;
    i16 low = 0, high = 0;
    u16 stamp = 0;
    u8 depth = 0;
    Card best = kNoCard;
  };

  static constexpr auto kGain = [] {  // [lead][reply]: the leader's margin
    std::array<std::array<i16, 64>, 64> gain{};
    for (Card lead : Each(kAllCards))
      for (Card reply : Each(kAllCards))
        gain[lead][reply] = i16(2 * kPoint * half_margin(lead, reply));
    return gain;
  }();

  void deepen(const State& state, bool every_card, Result& result) {
    Node root{{state.hands[0], state.hands[1]}, state.leader(), depth_, 0};
    if (state.lead != kNoCard) root.hands[root.leader] |= bit(state.lead);
    for (int blanks = 0; blanks <= (horizon_.tricks ? 2 : 0); ++blanks) {
      const int cards = std::max(count(state.legal()) - depth_, 1);
      const int tricks = horizon_.tricks ? horizon_.tricks - depth_ + blanks : cards;
      nets_.resize(std::max(nets_.size(), size_t(3 * depth_)));
      nets_[size_t(3 * (depth_ - 1) + blanks)] = {*weights_, cards, std::clamp(tricks, 1, cards),
                                                  root.leader ^ (depth_ & 1)};
    }
    network::Inputs inputs, after;
    kernels_.start(net(depth_, 0), root.hands, inputs);
    const Prices prices = price(root);
    if (state.lead != kNoCard) without_lead(root, state.lead, inputs, after);

    const Hand cards = state.lead == kNoCard || every_card
                           ? state.legal()
                           : useful_replies(state.legal(), state.lead);
    MoveOrder order;
    for (Card card : Each(cards))
      order.add(card, card == result.best ? kInfinity : result.depth ? result.ahead.of[card] : 0);
    const auto value = [&](Card card, int alpha, int beta) {
      if (state.lead == kNoCard) return after_lead(root, card, inputs, prices, alpha, beta);
      return -after_reply(root, state.lead, card, after, prices, -beta, -alpha);
    };

    Result found{{cards}, kNoCard, depth_};
    for (int best = -kInfinity; order.size;) {
      const Card card = order.take().card;
      const bool whole = every_card || depth_ == 1 || best == -kInfinity;
      int ahead = whole ? value(card, -kInfinity, kInfinity) : value(card, best, best + 1);
      if (!whole && ahead > best) ahead = value(card, best, kInfinity);
      if (ended_) break;
      found.ahead.of[card] = ahead;
      if (ahead > best) {
        best = ahead;
        found.best = card;
      }
    }
    // The last best card went first, so one that has beaten it stands even if time then ran out.
    if (!ended_)
      result = found;
    else if (!every_card && found.best != kNoCard)
      result.best = found.best;
  }

  bool out_of_budget() {
    constexpr u64 kEvaluationsPerCheck = 2000;
    if (depth_ == 1 || ended_) return ended_;
    if (evaluated_ >= budget_.count) return ended_ = true;
    if (evaluated_ < next_check_) return false;
    next_check_ = evaluated_ + kEvaluationsPerCheck;
    const std::chrono::duration<double> spent = Stop::Clock::now() - began_;
    return ended_ = spent.count() >= budget_.seconds || stop_->requested();
  }

  // The network for positions so many tricks after the root.
  const network::Network& net(int tricks, int blanks) const {
    return nets_[size_t(3 * (tricks - 1) + blanks)];
  }

  int tricks_left(const Node& node) const {
    return horizon_.tricks - (depth_ - node.depth) + node.blanks;
  }

  // Whether moves may be dropped. Near the end of a race the guesses are poor, and the search can
  // be exact.
  bool narrow(const Node& node) const {
    return node.depth < depth_ && (!horizon_.tricks || tricks_left(node) > kWideTricks);
  }

  // What the network for the next trick makes of each card's loss.
  Prices price(const Node& node) {
    const network::Network& next = net(depth_ - node.depth + 1, node.blanks);
    network::Inputs inputs;
    kernels_.start(next, node.hands, inputs);
    Prices prices;
    for (int seat = 0; seat < kSeats; ++seat)
      for (Card card : Each(node.hands[seat])) {
        Hand rest[kSeats] = {node.hands[0], node.hands[1]};
        rest[seat] ^= bit(card);
        const int value = kernels_.value_without(next, rest, seat, card, inputs);
        prices.of[card] = seat ? value : -value;
        evaluated_ += 2;
      }
    return prices;
  }

  void without_lead(const Node& node, Card lead, const network::Inputs& from, network::Inputs& to) {
    Hand rest[kSeats] = {node.hands[0], node.hands[1]};
    rest[node.leader] ^= bit(lead);
    kernels_.remove(net(depth_, node.blanks), rest, node.leader, lead, from, to);
    ++evaluated_;
  }

  int before_lead(const Node& node, const network::Inputs& inputs, const Prices& inherited,
                  int alpha, int beta) {
    if (out_of_budget()) return 0;
    const Hand key =
        node.hands[0] | node.hands[1] | Hand(node.blanks);  // bits 0 and 1 are no cards
    Entry& slot = memory_[key * 0x9E37'79B9'7F4A'7C15 >> (64 - kMemoryBits)];
    Entry entry = slot.key == key && slot.stamp == stamp_ ? slot : Entry{key, 0, 0, stamp_};
    if (entry.depth != node.depth) {
      entry.low = -kInfinity;
      entry.high = kInfinity;
      entry.depth = u8(node.depth);
    }
    if (entry.low >= beta || entry.low == entry.high) return entry.low;
    if (entry.high <= alpha) return entry.high;

    Prices fresh;
    const Prices& prices = node.depth >= kPriceDepth ? fresh = price(node) : inherited;
    MoveOrder order;
    int top = -kInfinity;
    for (Card lead : Each(node.hands[node.leader])) {
      int guess = kInfinity;
      for (Card reply : Each(useful_replies(node.hands[1 - node.leader], lead)))
        guess = std::min(guess, kGain[lead][reply] + prices.of[reply]);
      guess -= prices.of[lead];
      top = std::max(top, guess);
      order.add(lead, lead == entry.best ? kInfinity : guess);
    }
    evaluated_ += u64(order.size) / 4;

    int best = -kInfinity;
    for (int tried = 0; order.size && best < beta; ++tried) {
      const auto [lead, guess] = order.take();
      const int floor = std::max(alpha, best);
      if (narrow(node) && (tried == kMostLeads || guess < top - kLeadSpread)) break;
      const int value = after_lead(node, lead, inputs, prices, floor, beta);
      if (value > floor) entry.best = lead;
      best = std::max(best, value);
    }
    if (best > alpha) entry.low = i16(best);
    if (best < beta) entry.high = i16(best);
    slot = entry;
    return best;
  }

  int after_lead(const Node& node, Card lead, const network::Inputs& before, const Prices& prices,
                 int alpha, int beta) {
    network::Inputs inputs;
    without_lead(node, lead, before, inputs);
    MoveOrder order;
    for (Card reply : Each(useful_replies(node.hands[1 - node.leader], lead)))
      order.add(reply, -kGain[lead][reply] - prices.of[reply]);
    int worst = kInfinity;
    for (int tried = 0, top = 0; order.size && worst > alpha; ++tried) {
      const auto [reply, guess] = order.take();
      if (tried == 0) top = guess;
      if (narrow(node) && (tried == kMostReplies || guess < top - kReplySpread)) break;
      worst = std::min(
          worst, after_reply(node, lead, reply, inputs, prices, alpha, std::min(beta, worst)));
    }
    return worst;
  }

  int after_reply(const Node& node, Card lead, Card reply, const network::Inputs& before,
                  const Prices& prices, int alpha, int beta) {
    const int responder = 1 - node.leader, gain = kGain[lead][reply];
    const bool blank = horizon_.tricks && (bit(lead) | bit(reply)) & kJokers;
    Node next{{node.hands[0], node.hands[1]}, responder, node.depth - 1, node.blanks + blank};
    next.hands[node.leader] ^= bit(lead);
    next.hands[responder] ^= bit(reply);
    const int tricks = tricks_left(next);
    const int edge = (tricks % 2 ? -kPoint : kPoint) * horizon_.edge;  // for the next leader
    ++evaluated_;
    if (!next.hands[0] || (horizon_.tricks && tricks == 0)) return gain - edge;

    // Whoever has arrived by now has won, so the tricks to come can be worth no more than this.
    const int most = horizon_.tricks ? kPoint * (kTrickPoints * tricks - horizon_.edge) : kInfinity;
    const network::Network& leaf = net(depth_, next.blanks);
    const network::Inputs* from = &before;
    network::Inputs inputs;
    if (blank) {  // another network takes over, so its inputs start afresh
      Hand held[kSeats] = {next.hands[0], next.hands[1]};
      held[responder] |= bit(reply);
      kernels_.start(leaf, held, inputs);
      from = &inputs;
      evaluated_ += u64(count(held[0]));
    }
    if (next.depth == 0) {
      const int value = kernels_.value_without(leaf, next.hands, responder, reply, *from);
      return gain - std::clamp(edge + (responder ? -value : value), -most, most);
    }
    kernels_.remove(leaf, next.hands, responder, reply, *from, inputs);
    const int rest = before_lead(next, inputs, prices, gain - beta, gain - alpha);
    return gain - std::clamp(rest, -most, most);
  }

  network::Kernels kernels_;
  std::vector<Entry> memory_;
  u16 stamp_ = 0;

  // Of the run under way.
  const network::Weights* weights_ = nullptr;
  std::vector<network::Network> nets_;
  Horizon horizon_;
  Budget budget_;
  Stop* stop_ = nullptr;
  Stop::Clock::time_point began_;
  u64 evaluated_ = 0, next_check_ = 0;
  int depth_ = 0;
  bool ended_ = false;
};

}  // namespace trickbit::duel
