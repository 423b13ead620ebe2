// Exact values of Kozel positions with open hands.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "trickbit/kozel/objective.hpp"
#include "trickbit/simd/dispatch.hpp"
#include "trickbit/stop.hpp"

namespace trickbit::kozel {

// One thread's solver. Make it once and reuse it: a call's cost does not include clearing the
// table, and its result and node count do not depend on earlier calls.
class Solver {
 public:
  static constexpr u64 kNoBudget = ~u64{0};

  explicit Solver(simd::Path) : table_(size_t{1} << 16) {}

  // Later calls give up once `stop` is requested, or after `budget` more nodes in all.
  void limit(Stop* stop, u64 budget = kNoBudget) {
    stop_ = stop;
    last_node_ = nodes_ + std::min(budget, kNoBudget - nodes_);
  }

  // The nodes of all calls so far.
  u64 nodes() const { return nodes_; }

  // The value for `team`, or nothing if a limit ended the search.
  std::optional<int> value(const State& state, Objective objective, int team) {
    begin(objective, team);
    const int found = exact(played_for(objective, state));
    return gave_up_ ? std::nullopt : std::optional(found);
  }

  // Writes the value of each legal card, lowest card first, for the team on turn. False if a limit
  // ended the search.
  bool move_values(const State& state, Objective objective, i8* values) {
    begin(objective, team_of(state.turn));
    for (Card card : Each(state.legal())) {
      State next = played_for(objective, state);
      next.play(card);
      *values++ = i8(exact(next));
    }
    return !gave_up_;
  }

  struct Choice {
    Card card;
    int value;  // for the team on turn
  };

  // A best card. The deal is not over.
  std::optional<Choice> best(const State& state, Objective objective) {
    i8 values[kLargestHand];
    if (!move_values(state, objective, values)) return std::nullopt;
    const i8* top = std::max_element(values, values + count(state.legal()));
    return Choice{Card(nth(state.legal(), int(top - values))), *top};
  }

 private:
  struct Entry {
    u64 cards, stamp;
    int low, high;
  };

  void begin(Objective objective, int team) {
    objective_ = objective, team_ = team, ++epoch_;
    gave_up_ = stop_ && stop_->stopped();
  }

  int exact(const State& state) {
    int low = -127, high = 127;
    while (low < high && !gave_up_) {
      const int target = (low + high + 1) >> 1;
      if (reaches(state, target))
        low = target;
      else
        high = target - 1;
    }
    return low;
  }

  bool reaches(const State& state, int target) {
    if (++nodes_ > last_node_ || (nodes_ % 4096 == 0 && stop_ && stop_->requested()))
      gave_up_ = true;
    if (gave_up_) return false;
    if (state.is_over()) return final_value(state, objective_, team_) >= target;
    if (state.played > 0) return tries(state, target);
    if (objective_ == Objective::kPoints) {
      if (state.points[team_] >= target) return true;
      if (state.points[team_] + hand_points(state.cards()) < target) return false;
    }
    const u64 stamp = epoch_ << 9 | u64(state.points[0]) << 2 | state.turn;
    Entry& slot = table_[(state.cards() + stamp * 0x10001) * 0x9E3779B97F4A7C15 >> 48];
    Entry entry = slot;
    if (entry.cards != state.cards() || entry.stamp != stamp)
      entry = {state.cards(), stamp, -127, 127};
    if (entry.low >= target || entry.high < target) return entry.low >= target;
    const bool reached = tries(state, target);
    (reached ? entry.low : entry.high) = target - !reached;
    slot = entry;
    return reached;
  }

  bool tries(const State& state, int target) {
    const bool ours = team_of(state.turn) == team_;
    for (Card card : Each(state.legal())) {
      State next = state;
      next.play(card);
      if (reaches(next, target) == ours) return ours;
    }
    return !ours;
  }

  std::vector<Entry> table_;
  Stop* stop_ = nullptr;
  u64 nodes_ = 0, last_node_ = kNoBudget, epoch_ = 0;
  Objective objective_ = Objective::kPoints;
  int team_ = 0;
  bool gave_up_ = false;
};

}  // namespace trickbit::kozel
