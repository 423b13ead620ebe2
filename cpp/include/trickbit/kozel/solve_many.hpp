// The solver over arrays of deals, on several threads.
#pragma once

#include <memory>

#include "trickbit/kozel/solver.hpp"
#include "trickbit/kozel/view.hpp"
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

  // Solving times have a long tail, so the chunks stay small.
  const size_t chunk = std::clamp<size_t>(n / (256 * size_t(workers)), 1, 16);
  std::vector<std::unique_ptr<Solver>> solvers(static_cast<size_t>(workers));
  parallel_for(n, chunk, workers, stop, [&](size_t begin, size_t end, int worker) {
    auto& solver = solvers[size_t(worker)];
    if (!solver) {
      solver = std::make_unique<Solver>(path);
      solver->limit(&stop);
    }
    for (size_t i = begin; i < end; ++i) {
      // Checked again, because another thread may have written to the array since.
      if (Hand hands[kSeats]; read(i, hands))
        solve(*solver, i, hands);
      else
        refused = i;
    }
  });
  return refused;
}

}  // namespace solver

// Whether these are disjoint hands of one size from the deck.
constexpr bool is_deal(const Rules& rules, const Hand* hands) {
  Hand rest = rules.deck();
  for (int seat = 0; seat < kSeats; rest &= ~hands[seat++])
    if (!has_all(rest, hands[seat]) || count(hands[seat]) != count(hands[0])) return false;
  return true;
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
        values[i] = i8(solver.value(state, objective, team).value_or(0));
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
