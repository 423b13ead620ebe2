// Shares positions among threads that each keep one solver.
#pragma once

#include <memory>

#include "trickbit/parallel.hpp"
#include "trickbit/simd/dispatch.hpp"

namespace trickbit {

// Calls `solve(solver, i)` for each i in [0, n), until `stop` is requested. A `Solver` is made from
// a path, and gives up once the Stop that was passed to its `limit` is requested.
template <class Solver, class Solve>
void solve_each(simd::Path path, size_t n, int workers, Stop& stop, Solve solve) {
  // Solving times have a long tail, so the chunks stay small.
  const size_t chunk = std::clamp<size_t>(n / (256 * size_t(workers)), 1, 16);
  std::vector<std::unique_ptr<Solver>> solvers(static_cast<size_t>(workers));
  parallel_for(n, chunk, workers, stop, [&](size_t begin, size_t end, int worker) {
    auto& solver = solvers[size_t(worker)];
    if (!solver) {
      solver = std::make_unique<Solver>(path);
      solver->limit(&stop);
    }
    for (size_t i = begin; i < end; ++i) solve(*solver, i);
  });
}

// Where a batch's answers go: a value for each position, and if they are not null a best card, and
// a row of 64 with each card's value. A finished deal's best card is kNoCard.
template <class Value>
struct Answers {
  static constexpr size_t kRow = 64;
  static constexpr Value kIllegal = std::numeric_limits<Value>::min();

  Value* values = nullptr;
  u8* best = nullptr;
  Value* moves = nullptr;

  // Position i's row of `moves`, with every card marked as illegal.
  Value* blank_row(size_t i) const {
    std::fill_n(moves + i * kRow, kRow, kIllegal);
    return moves + i * kRow;
  }
};

}  // namespace trickbit
