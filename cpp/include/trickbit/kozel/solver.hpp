// Exact values of Kozel positions with open hands: the point-trick solver, with the bar and the
// catch as its twist.
#pragma once

#include "trickbit/kozel/objective.hpp"
#include "trickbit/tricks/solver/search.hpp"
#include "trickbit/tricks/solver/values.hpp"
#include "trickbit/tricks/solver/weights/partners.hpp"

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

// The order and the points of the cards, as a point-trick game.
constexpr tricks::Rules as_trick_game(const Rules& rules) {
  tricks::Rules game;
  const auto add = [&](int suit, Hand cards) {
    Card by_strength[kTopStrength + 1] = {};
    for (Card card : Each(cards)) by_strength[rules.strength(card)] = card;
    for (Card card : by_strength)
      if (card != kNoCard) game.add(suit, card, card_points(card));
  };
  for (int suit = 0; suit < 4; ++suit) add(suit, rules.ordinary(suit) & ~rules.trumps);
  add(tricks::kTrumps, rules.trumps);
  return game;
}

// One thread's solver. Make it once and reuse it: a call's cost does not include clearing the
// table, and its result and node count depend neither on earlier calls nor on the vector path.
template <class Hooks>
class BasicSolver {
 public:
  static constexpr u64 kNoBudget = tricks::solver::Effort::kNoBudget;
  using Choice = tricks::solver::Choice;

  explicit BasicSolver(simd::Path path) : search_(path) {}

  // Later calls give up once `stop` is requested, or after `budget` more nodes in all.
  void limit(Stop* stop, u64 budget = kNoBudget) { search_.effort.limit(stop, budget); }

  // The nodes of all calls so far. A node is a position in which a seat's cards were tried.
  u64 nodes() const { return search_.effort.nodes; }

  Hooks& hooks() { return search_.hooks; }

  // The value for `team`, or nothing if a limit ended the search.
  std::optional<int> value(const State& state, Objective objective, int team) {
    if (state.is_over()) return final_value(state, objective, team);
    const std::optional<Choice> choice = best(state, objective);
    if (!choice) return std::nullopt;
    return team == team_of(state.turn) ? choice->value
                                       : for_other_team(state, objective, choice->value);
  }

  // Whether `value` would be at least `at_least`, by one null-window search.
  std::optional<bool> reaches(const State& state, Objective objective, int team, int at_least) {
    if (state.is_over()) return final_value(state, objective, team) >= at_least;
    Goal goal = begin(state, objective, team);
    const State start = played_for(objective, state);
    const tricks::solver::Range range = goal.range(start);
    if (at_least <= range.low || at_least > range.high) return at_least <= range.low;
    const bool reached = goal.probe(start, at_least) >= at_least;
    return goal.gave_up() ? std::nullopt : std::optional(reached);
  }

  // A best card and its value for the team on turn. The deal is not over.
  std::optional<Choice> best(const State& state, Objective objective) {
    Goal goal = begin(state, objective, team_of(state.turn));
    const Choice choice = Values(goal).best(played_for(objective, state));
    return goal.gave_up() ? std::nullopt : std::optional(choice);
  }

  // Writes the value of each legal card, lowest card first, for the team on turn. False if a limit
  // ended the search.
  bool move_values(const State& state, Objective objective, i8* values) {
    if (state.is_over()) return true;
    Goal goal = begin(state, objective, team_of(state.turn));
    Values(goal).of_each_card(played_for(objective, state), {}, values);
    return !goal.gave_up();
  }

  // Plays `line` to its end with best cards, and writes `move_values` of its present position
  // unless `values` is null. The line plays by the objective's rules. False as for `move_values`.
  bool finish(Line<State>& line, Objective objective, i8* values = nullptr) {
    line.now = played_for(objective, line.now);
    if (line.now.is_over()) return true;
    Goal goal = begin(line.now, objective, team_of(line.now.turn));
    const Choice first = Values(goal).best(line.now);
    if (values) Values(goal).of_each_card(line.now, first, values);
    Values(goal).finish(line, first);
    return !goal.gave_up();
  }

 private:
  using Shape = tricks::solver::Shape<kSeats, true, true, false>;
  using Search = tricks::solver::Search<Shape, tricks::solver::Twist, Hooks>;

  // As tricks::solver::Values describes.
  struct Goal {
    Search& search;
    Objective objective;
    int team;
    int total;  // of the points
    Card card = kNoCard;

    int final_value(const State& state) const { return kozel::final_value(state, objective, team); }
    bool maximises(const State& state) const { return team_of(state.turn) == team; }
    int stride() const { return objective == Objective::kPoints ? 4 : 0; }
    Card chosen() const { return card; }
    bool gave_up() const { return search.effort.gave_up(); }

    int first_target(tricks::solver::Range range) const {
      return objective == Objective::kPoints ? (range.low + range.high + 1) / 2 : 1;
    }

    tricks::solver::Range range(const State& state) const {
      const int low = outcome(state, state.points[team]);
      const int high = outcome(state, total - state.points[1 - team]);
      const int caught = catch_value(state);
      if (!caught) return {low, high};
      return {std::min(low, caught), std::max(high, caught)};
    }

    int probe(const State& state, int target) {
      if (objective == Objective::kPoints) return points_bound(state, target, false, 0);
      int enough = 0;  // the fewest points that are worth the target
      for (int step = 64; step > 0; step /= 2)
        if (enough + step <= total + 1 && outcome(state, enough + step - 1) < target)
          enough += step;

      // Only one team can be caught in a deal, so for any target the catch is a win for one side.
      const int caught = catch_value(state);
      const int winner = caught >= target ? team : 1 - team;
      const int points = points_bound(state, enough, caught != 0, winner);
      const bool reached = points >= enough;
      if (reached ? points > total : points < 0) return caught;  // a catch is forced
      const int bound = outcome(state, points);
      if (!caught || (winner == team) != reached) return bound;
      return reached ? std::min(bound, caught) : std::max(bound, caught);
    }

    // The value of ending with these points.
    int outcome(const State& state, int points) const {
      if (objective == Objective::kPoints) return points;
      return state.rules.penalty(total - points, points) -
             state.rules.penalty(points, total - points);
    }

    // What a catch is worth to the team, or 0 if there can be none.
    int catch_value(const State& state) const {
      Hand held[2] = {state.hands[0] | state.hands[2], state.hands[1] | state.hands[3]};
      for (int i = 0; i < state.played; ++i)
        held[team_of(state.leader() + i)] |= bit(state.trick[i]);
      const int catches = has(held[team], state.rules.top) && has(held[1 - team], kQueenOfClubs);
      const int is_caught = has(held[1 - team], state.rules.top) && has(held[team], kQueenOfClubs);
      return (catches - is_caught) * state.rules.catch_penalty;
    }

    // As `probe`, for the points that the team ends with. A catch is beyond all points.
    int points_bound(State state, int target, bool may_catch, int catch_winner) {
      const Card forced = state.first_lead;
      if (forced != kNoCard) state.play(forced);
      const u8* slot_of = search.deal().slot_of;
      search.twist.pair =
          may_catch ? bit(slot_of[state.rules.top]) | bit(slot_of[kQueenOfClubs]) : 0;
      search.twist.catch_winner = catch_winner;
      const int taken = state.points[team_of(state.turn)];
      const bool on_turn = maximises(state);
      const int points =
          taken + search.bound(state, (on_turn ? target : total + 1 - target) - taken);
      card = forced != kNoCard ? forced : search.chosen();
      return on_turn ? points : total - points;
    }
  };

  using Values = tricks::solver::Values<Goal, State>;

  Goal begin(const State& state, Objective objective, int team) {
    assert(!state.is_over());
    if (state.rules.trumps != game_.trumps() || state.rules.deck() != game_.deck())
      game_ = as_trick_game(state.rules);
    search_.begin(game_, tricks::solver::kPartnersWeights, state);
    for (int side : {0, 1})
      search_.twist.may_lead[side] = state.is_barred(side) ? ~search_.deal().trumps : ~u64{0};
    return {search_, objective, team, total_points(state)};
  }

  Search search_;
  tricks::Rules game_;
};

using Solver = BasicSolver<tricks::solver::NoHooks>;

}  // namespace trickbit::kozel
