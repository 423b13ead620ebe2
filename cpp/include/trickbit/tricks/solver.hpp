// Exact values of point-trick positions with open hands.
#pragma once

#include <variant>

#include "trickbit/tricks/solver/search.hpp"
#include "trickbit/tricks/solver/values.hpp"
#include "trickbit/tricks/solver/weights/duties.hpp"
#include "trickbit/tricks/solver/weights/partners.hpp"
#include "trickbit/tricks/solver/weights/soloist.hpp"
#include "trickbit/tricks/solver/weights/tricks.hpp"
#include "trickbit/tricks/state.hpp"

namespace trickbit::tricks {

// One thread's solver. Make it once and reuse it: a call's cost does not include clearing the
// table, and its result and node count depend neither on earlier calls nor on the vector path.
//
// A value is the points that `team` ends with, when it maximises them and all others minimise them.
// A call gives nothing, or false, if a limit ended the search.
template <class Hooks>
class BasicSolver {
 public:
  static constexpr u64 kNoBudget = solver::Effort::kNoBudget;
  using Choice = solver::Choice;

  explicit BasicSolver(simd::Path path) : path_(path), search_(std::in_place_index<0>, path) {}

  // Later calls give up once `stop` is requested, or after `budget` more nodes in all.
  void limit(Stop* stop, u64 budget = kNoBudget) { effort_->limit(stop, budget); }

  // The nodes of all calls so far. A node is a position in which a seat's cards were tried.
  u64 nodes() const { return effort_->nodes; }

  Hooks& hooks() { return hooks_; }

  std::optional<int> value(const State& state, int team) {
    if (state.is_over()) return state.points[team];
    const std::optional<Choice> choice = best(state, team);
    return choice ? std::optional(choice->value) : std::nullopt;
  }

  // Whether `value` would be at least `at_least`, by one null-window search.
  std::optional<bool> reaches(const State& state, int team, int at_least) {
    Goal goal(*this, state, team);
    const solver::Range range = goal.range(state);
    if (at_least <= range.low || at_least > range.high) return at_least <= range.low;
    return unless_ended(goal.probe(state, at_least) >= at_least);
  }

  // A best card for the seat on turn, and its value. The deal is not over. Unless `values` is null,
  // this also writes the value of each legal card, lowest card first.
  std::optional<Choice> best(const State& state, int team, i16* values = nullptr) {
    Goal goal(*this, state, team);
    const Choice choice = Values(goal).best(state);
    if (values) Values(goal).of_each_card(state, choice, values);
    return unless_ended(choice);
  }

  // Plays `line` to its end with best cards, and writes `values` as `best` does.
  bool finish(Line<State>& line, int team, i16* values = nullptr) {
    if (line.now.is_over()) return true;
    Goal goal(*this, line.now, team);
    const Choice first = Values(goal).best(line.now);
    if (values) Values(goal).of_each_card(line.now, first, values);
    Values(goal).finish(line, first);
    return !goal.gave_up();
  }

 private:
  template <int kSeats>
  using General =
      solver::Search<solver::Shape<kSeats, kSeats == 2, true, true>, solver::NoTwist, Hooks>;
  using ForTricks = solver::Search<solver::Shape<4, true, false, false>, solver::NoTwist, Hooks>;

  // As solver::Values describes.
  class Goal {
   public:
    Goal(BasicSolver& owner, const State& start, int team) : owner_(owner), team_(team) {
      if (start.is_over()) return;
      owner_.begin(start);
      stride_ = start.points_left() / kPointsPerStride;
    }

    int final_value(const State& state) const { return state.points[team_]; }
    bool maximises(const State& state) const { return state.team_on_turn() == team_; }
    int first_target(solver::Range range) const {
      return (range.low + std::min(range.high, all_points_) + 1) / 2;
    }
    int stride() const { return stride_; }
    bool gave_up() const { return owner_.effort_->gave_up(); }

    solver::Range range(const State& state) {
      const bool may_sweep = !state.is_over() && state.tricks[1 - team_] == 0;
      all_points_ = state.points[team_] + state.points_left();
      return {state.points[team_], all_points_ + (may_sweep ? state.rules.sweep : 0)};
    }

    // The search knows no sweep. A team that cannot force every point cannot force every trick, so
    // the sweep matters only to a target above all the points. There each trick is given a point.
    int probe(const State& state, int target) {
      const int taken = state.points[team_], left = state.points_left();
      if (target <= taken + left) return taken + bound(state, target - taken, left, false);
      const bool bonus = state.rules.per_trick == 0;
      const int all = left + bonus * state.tricks_left();
      return taken + left + (bound(state, all, all, bonus) == all ? state.rules.sweep : 0);
    }

    Card chosen() const {
      return std::visit([](const auto& search) { return search.chosen(); }, owner_.search_);
    }

   private:
    static constexpr int kPointsPerStride = 40;

    // Search::bound for the team, whether or not it is on turn.
    int bound(const State& state, int need, int left, bool bonus) {
      const bool on_turn = maximises(state);
      const int found = std::visit(
          [&](auto& search) {
            return search.bound(state, on_turn ? need : left + 1 - need, bonus);
          },
          owner_.search_);
      return on_turn ? found : left - found;
    }

    BasicSolver& owner_;
    int team_, stride_ = 0, all_points_ = 0;
  };

  using Values = solver::Values<Goal, State>;

  template <class Result>
  std::optional<Result> unless_ended(Result result) const {
    return effort_->gave_up() ? std::nullopt : std::optional(result);
  }

  void begin(const State& state) {
    const Rules& rules = state.rules;
    const bool partners = rules.seats == 4 && (rules.teams == 0b1010 || rules.teams == 0b0101);
    const bool has_points = rules.points_of(state.cards() | state.table()) > 0;
    const solver::Weights& weights = !has_points          ? solver::kTricksWeights
                                     : rules.duties.any() ? solver::kDutiesWeights
                                     : partners           ? solver::kPartnersWeights
                                                          : solver::kSoloistWeights;
    const bool counts_tricks = !has_points && rules.per_trick == 1 && rules.last_trick == 0;
    if (partners && counts_tricks && !rules.duties.any()) return begin<ForTricks>(state, weights);
    if (rules.seats == 2) return begin<General<2>>(state, weights);
    if (rules.seats == 3) return begin<General<3>>(state, weights);
    begin<General<4>>(state, weights);
  }

  // Only one search is kept, and so only one table.
  template <class Search>
  void begin(const State& state, const solver::Weights& weights) {
    if (!std::holds_alternative<Search>(search_)) {
      Search fresh(path_);
      fresh.effort = *effort_;
      effort_ = &search_.template emplace<Search>(std::move(fresh)).effort;
    }
    Search& search = std::get<Search>(search_);
    search.hooks = hooks_;
    search.begin(state.rules, weights, state);
  }

  simd::Path path_;
  [[no_unique_address]] Hooks hooks_;
  std::variant<General<4>, General<3>, General<2>, ForTricks> search_;
  solver::Effort* effort_ = &std::get<0>(search_).effort;

 public:
  BasicSolver(const BasicSolver&) = delete;
  BasicSolver& operator=(const BasicSolver&) = delete;
};

using Solver = BasicSolver<solver::NoHooks>;

}  // namespace trickbit::tricks
