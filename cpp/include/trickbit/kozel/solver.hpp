// Exact values of Kozel positions with open hands.
#pragma once

#include <optional>

#include "trickbit/kozel/objective.hpp"
#include "trickbit/kozel/solver/search.hpp"
#include "trickbit/search/line.hpp"

namespace trickbit::kozel {

// The points of a deal, taken or not: 120, unless it was set up as an endgame.
constexpr int total_points(const State& state) {
  return state.points[0] + state.points[1] + trick_points(state.trick, state.played) +
         hand_points(state.cards());
}

// Turns one team's value of a deal that is not over into the other's.
constexpr int for_other_team(const State& state, Objective objective, int value) {
  return objective == Objective::kPoints ? total_points(state) - value : -value;
}

// One thread's solver. Make it once and reuse it: a call's cost does not include clearing the
// table, and its result and node count depend neither on earlier calls nor on the vector path.
template <class Hooks>
class BasicSolver {
 public:
  static constexpr u64 kNoBudget = solver::Search<Hooks>::kNoBudget;

  struct Choice {
    Card card;
    int value;  // for the team on turn
  };

  explicit BasicSolver(simd::Path path) : search_(path) {}

  // Later calls give up once `stop` is requested, or after `budget` more nodes in all.
  void limit(Stop* stop, u64 budget = kNoBudget) { search_.limit(stop, budget); }

  // The nodes of all calls so far. A node is a position in which a seat's cards were tried.
  u64 nodes() const { return search_.nodes(); }

  Hooks& hooks() { return search_.hooks; }

  // The value for `team`, or nothing if a limit ended the search.
  std::optional<int> value(const State& state, Objective objective, int team) {
    if (state.is_over()) return final_value(state, objective, team);
    const int found = settle(begin(state, objective)).value;
    return search_.gave_up() ? std::nullopt : std::optional(for_team(state, team, found));
  }

  // Whether `value` would be at least `at_least`, by one null-window search.
  std::optional<bool> reaches(const State& state, Objective objective, int team, int at_least) {
    if (state.is_over()) return final_value(state, objective, team) >= at_least;
    State start = begin(state, objective);
    if (start.first_lead != kNoCard) start.play(start.first_lead);
    at_least = std::clamp(at_least, -kHighest, kHighest);
    // The other team reaches its mark exactly when the team on turn fails to pass its own.
    const bool on_turn = team == team_of(start.turn);
    const int target = for_team(start, team, at_least) + !on_turn;
    const bool passes = probe(start, target) >= target;
    return search_.gave_up() ? std::nullopt : std::optional(passes == on_turn);
  }

  // A best card and its value. The deal is not over.
  std::optional<Choice> best(const State& state, Objective objective) {
    const Choice choice = settle(begin(state, objective));
    return search_.gave_up() ? std::nullopt : std::optional(choice);
  }

  // Writes the value of each legal card, lowest card first, for the team on turn. False if a limit
  // ended the search.
  bool move_values(const State& state, Objective objective, i8* values) {
    if (state.is_over()) return true;
    const State start = begin(state, objective);
    std::optional<int> guess;
    for (Card card : Each(start.legal())) {
      guess = after(start, card, guess);
      *values++ = i8(*guess);
    }
    return !search_.gave_up();
  }

  // Plays `line` to its end with best cards, and writes `move_values` of its present position
  // unless `values` is null. The line plays by the objective's rules. False as for `move_values`.
  bool finish(Line<State>& line, Objective objective, i8* values = nullptr) {
    line.now = played_for(objective, line.now);
    if (line.now.is_over()) return true;
    Choice choice = settle(begin(line.now, objective));
    if (values)
      for (Card card : Each(line.now.legal()))
        *values++ = i8(card == choice.card ? choice.value
                                           : after(line.now, card, choice.value, choice.value));
    while (!search_.gave_up()) {
      const int team = team_of(line.now.turn);
      line.play(choice.card);
      if (line.now.is_over()) return true;
      choice.value = for_team(line.now, team, choice.value);
      choice.card = Card(lowest(line.now.legal()));
      if (without_lowest(line.now.legal())) {
        probe(line.now, choice.value);
        choice.card = search_.chosen();
      }
    }
    return false;
  }

 private:
  static constexpr int kHighest = 255;  // no value is larger
  static constexpr int kStep = 3;       // points past the last bound at which to aim next

  State begin(const State& state, Objective objective) {
    assert(!state.is_over());
    objective_ = objective;
    total_ = total_points(state);
    search_.begin(state);
    return played_for(objective, state);
  }

  // Turns a value for the team on turn into one for `team`, or back.
  int for_team(const State& state, int team, int value) const {
    return team == team_of(state.turn) ? value : for_other_team(state, objective_, value);
  }

  // What a card is worth to the team that plays it, which is known to be at most `ceiling`.
  int after(State state, Card card, std::optional<int> guess, int ceiling = kHighest) {
    const int team = team_of(state.turn);
    state.play(card);
    if (state.is_over()) return final_value(state, objective_, team);
    if (team == team_of(state.turn)) return settle(state, guess, -kHighest, ceiling).value;
    if (guess) guess = for_team(state, team, *guess);
    return for_team(state, team, settle(state, guess, for_team(state, team, ceiling)).value);
  }

  // Closes in on a value within [low, high] by null-window searches. Small steps beat halving,
  // because each search finds most of its proofs left in the table by the one before.
  Choice settle(const State& state, std::optional<int> guess = {}, int low = -kHighest,
                int high = kHighest) {
    if (state.first_lead != kNoCard)
      return {state.first_lead, after(state, state.first_lead, guess)};
    const int taken = state.points[team_of(state.turn)];
    const int most = total_ - state.points[1 - team_of(state.turn)];
    const int caught = catch_value(state);
    int floor = outcome(state, taken), ceiling = outcome(state, most);
    if (caught) {
      floor = std::min(floor, caught);
      ceiling = std::max(ceiling, caught);
    }
    low = std::max(low, floor);
    high = std::min(high, ceiling);

    Card card = Card(lowest(state.legal()));
    int target = guess ? *guess : objective_ == Objective::kPoints ? (low + high + 1) / 2 : 1;
    for (int step = guess ? 0 : kStep; low < high && !search_.gave_up(); step = kStep) {
      target = std::clamp(target, low + 1, high);
      const int bound = probe(state, target);
      const int stride = objective_ == Objective::kPoints ? step : 0;
      if (bound >= target) {
        low = bound;
        card = search_.chosen();
        target = low + 1 + std::min(stride, (high - low - 1) / 2);
      } else {
        high = bound;
        target = high - std::min(stride, (high - low) / 2);
      }
    }
    return {card, low};
  }

  // The value of ending with these points.
  int outcome(const State& state, int points) const {
    if (objective_ == Objective::kPoints) return points;
    return state.rules.penalty(total_ - points, points) -
           state.rules.penalty(points, total_ - points);
  }

  // What a catch is worth to the team on turn, or 0 if there can be none. Only one team can be
  // caught in a deal, so for any target the catch is simply a win for one side.
  static int catch_value(const State& state) {
    Hand held[2] = {state.hands[0] | state.hands[2], state.hands[1] | state.hands[3]};
    for (int i = 0; i < state.played; ++i) held[team_of(state.leader() + i)] |= bit(state.trick[i]);
    const Hand ours = held[team_of(state.turn)], theirs = held[1 - team_of(state.turn)];
    const int catches = has(ours, state.rules.top) && has(theirs, kQueenOfClubs);
    const int is_caught = has(theirs, state.rules.top) && has(ours, kQueenOfClubs);
    return (catches - is_caught) * state.rules.catch_penalty;
  }

  // A lower bound on the value that is at least `target`, or else an upper bound below it.
  int probe(const State& state, int target) {
    if (objective_ == Objective::kPoints)
      return search_.bound(state, target, solver::Search<Hooks>::kNoCatch);
    int enough = 0;  // the fewest points that are worth the target
    for (int step = 64; step > 0; step /= 2)
      if (enough + step <= total_ + 1 && outcome(state, enough + step - 1) < target) enough += step;
    const int caught = catch_value(state), team = team_of(state.turn);
    const int winner = !caught            ? solver::Search<Hooks>::kNoCatch
                       : caught >= target ? team
                                          : 1 - team;
    const int points = search_.bound(state, enough, winner);
    const bool reached = points >= enough;
    // Points out of range mean that a catch is forced.
    if (reached ? points > total_ : points < 0) return caught;
    const int bound = outcome(state, points);
    if (!caught || (winner == team) != reached) return bound;
    return reached ? std::min(bound, caught) : std::max(bound, caught);
  }

  solver::Search<Hooks> search_;
  Objective objective_ = Objective::kPoints;
  int total_ = 0;
};

using Solver = BasicSolver<solver::NoHooks>;

}  // namespace trickbit::kozel
