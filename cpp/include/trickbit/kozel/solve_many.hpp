// The solver over arrays of deals, on several threads.
#pragma once

#include "trickbit/kozel/solver.hpp"
#include "trickbit/kozel/view.hpp"
#include "trickbit/search/solve_each.hpp"
#include "trickbit/strided.hpp"

namespace trickbit::kozel {

namespace solver {

// Calls `solve(solver, i, hands)` for each four hands of the array, unless `accepts` refuses any.
// Returns the index of the first refused, or the number of deals.
template <class Accepts, class Solve>
size_t each_deal(simd::Path path, const Strided& deals, int workers, Stop& stop, Accepts accepts,
                 Solve solve) {
  const size_t n = deals.size / kSeats;
  const auto read = [&](size_t i, Hand* hands) {
    std::memmove(hands, deals.read(kSeats * i, kSeats, hands), kSeats * sizeof(Hand));
    return accepts(hands);
  };
  // A fault at the end of a long array should not wait for the solving of all before it.
  std::atomic<size_t> refused = in_pieces(n, workers, stop, [&](size_t first, size_t size) {
    Hand hands[kSeats];
    size_t i = 0;
    while (i < size && read(first + i, hands)) ++i;
    return i;
  });
  if (refused < n) return refused;

  solve_each<Solver>(path, n, workers, stop, [&](Solver& solver, size_t i) {
    // Checked again, because another thread may have written to the array since.
    if (Hand hands[kSeats]; read(i, hands))
      solve(solver, i, hands);
    else
      refused = i;
  });
  return refused;
}

}  // namespace solver

// Answers for each position. Values are for `team`, which may be kTeamOnTurn.
inline void solve_states(simd::Path path, const State* states, size_t n, Objective objective,
                         int team, Answers<i8> answers, int workers, Stop& stop) {
  solve_each<Solver>(path, n, workers, stop, [&](Solver& solver, size_t i) {
    const State& state = states[i];
    const int asked = team_for(state, team);
    i8* const row = answers.moves ? answers.blank_row(i) : nullptr;
    if (state.is_over()) {
      answers.values[i] = i8(final_value(state, objective, asked));
      if (answers.best) answers.best[i] = kNoCard;
      return;
    }
    const auto as_asked = [&](int value) {
      return i8(asked == team_of(state.turn) ? value : for_other_team(state, objective, value));
    };
    Solver::Choice best{kNoCard, Answers<i8>::kIllegal};
    if (row) {
      i8 values[kLargestHand] = {};
      solver.move_values(state, objective, values);
      const i8* value = values;
      for (Card card : Each(state.legal())) {
        if (*value > best.value) best = {card, *value};
        row[card] = as_asked(*value++);
      }
    } else {
      best = solver.best(state, objective).value_or(best);
    }
    answers.values[i] = as_asked(best.value);
    if (answers.best) answers.best[i] = best.card;
  });
}

// Writes whether each position's value for `team` is at least its mark.
inline void reach_states(simd::Path path, const State* states, size_t n, Objective objective,
                         int team, const std::int64_t* marks, u8* reached, int workers,
                         Stop& stop) {
  solve_each<Solver>(path, n, workers, stop, [&](Solver& solver, size_t i) {
    const int mark = int(std::clamp<std::int64_t>(marks[i], -1000, 1000));  // past every value
    reached[i] = solver.reaches(states[i], objective, team_for(states[i], team), mark) == true;
  });
}

// Writes each deal's value for `team`. Returns the index of the first four hands that are no deal,
// or the number of deals.
inline size_t solve_many(simd::Path path, const Rules& rules, const Strided& deals, int leader,
                         int barred_teams, Objective objective, int team, i8* values, int workers,
                         Stop& stop) {
  return solver::each_deal(
      path, deals, workers, stop, [&](const Hand* hands) { return is_deal(rules, hands); },
      [&](Solver& solver, size_t i, const Hand* hands) {
        const State state(rules, hands, leader, barred_teams);
        values[i] = i8(solver.value(state, objective, team_for(state, team)).value_or(0));
      });
}

// Writes `Solver::move_values` for each guess at the hands, for a view whose seat is on turn.
// Returns the index of the first guess that disagrees with the view, or the number of guesses.
inline size_t move_values_many(simd::Path path, const View& view, const Strided& guesses,
                               Objective objective, i8* values, int workers, Stop& stop) {
  assert(view.legal());
  const size_t moves = size_t(count(view.legal()));
  return solver::each_deal(
      path, guesses, workers, stop, [&](const Hand* hands) { return view.agrees(hands); },
      [&](Solver& solver, size_t i, const Hand* hands) {
        solver.move_values(view.with_hands(hands), objective, values + i * moves);
      });
}

}  // namespace trickbit::kozel
