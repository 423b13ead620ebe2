// The solver over arrays of positions, on several threads. `team` may be kTeamOnTurn.
#pragma once

#include "trickbit/search/solve_each.hpp"
#include "trickbit/tricks/solver.hpp"

namespace trickbit::tricks {

inline void solve_states(simd::Path path, const State* states, size_t n, int team,
                         Answers<i16> answers, int workers, Stop& stop) {
  solve_each<Solver>(path, n, workers, stop, [&](Solver& solver, size_t i) {
    const State& state = states[i];
    const int side = state.team_meant(team);
    i16 values[kLargestHand] = {};
    const Solver::Choice finished{kNoCard, state.points[side]};
    const Solver::Choice best =
        state.is_over()
            ? finished
            : solver.best(state, side, answers.moves ? values : nullptr).value_or(finished);
    answers.values[i] = i16(best.value);
    if (answers.best) answers.best[i] = best.card;
    if (!answers.moves) return;
    i16* const row = answers.blank_row(i);
    const Hand legal = state.legal();
    for (int move = 0; move < count(legal); ++move) row[nth(legal, move)] = values[move];
  });
}

inline void reach_states(simd::Path path, const State* states, size_t n, int team,
                         const std::int64_t* at_least, u8* reached, int workers, Stop& stop) {
  solve_each<Solver>(path, n, workers, stop, [&](Solver& solver, size_t i) {
    const int target = int(std::clamp<std::int64_t>(at_least[i], 0, INT32_MAX));
    reached[i] = solver.reaches(states[i], states[i].team_meant(team), target).value_or(false);
  });
}

}  // namespace trickbit::tricks
