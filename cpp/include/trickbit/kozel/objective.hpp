// What a Kozel deal is played for.
#pragma once

#include "trickbit/kozel/state.hpp"

namespace trickbit::kozel {

enum class Objective : int {
  kPoints,   // the card points that a team ends with; play goes on through a catch
  kPenalty,  // the other team's penalty less its own, a catch included
};

inline constexpr int kTeamOnTurn = -1;

// The team that a value is asked for: 0, 1 or kTeamOnTurn.
constexpr int team_for(const State& state, int team) {
  return team == kTeamOnTurn ? team_of(state.turn) : team;
}

// The state as `objective` plays it. A deal that a catch has already ended stays ended.
constexpr State played_for(Objective objective, State state) {
  if (objective == Objective::kPoints && !state.caught()) state.rules.catch_penalty = 0;
  return state;
}

// What a finished deal is worth to `team`.
constexpr int final_value(const State& state, Objective objective, int team) {
  assert(state.is_over());
  if (objective == Objective::kPoints) return state.points[team];
  return state.penalty(1 - team) - state.penalty(team);
}

// A seat's reward: its team's final value, or 0 while the deal is in play.
constexpr int returns(const State& state, int seat, Objective objective = Objective::kPenalty) {
  return state.is_over() ? final_value(state, objective, team_of(seat)) : 0;
}

}  // namespace trickbit::kozel
