// The solver over many positions, on several threads.
#pragma once

#include "trickbit/duel/solver.hpp"
#include "trickbit/search/solve_each.hpp"

namespace trickbit::duel {

// Each legal card's final margin, or nothing if stopped first. Takes `solve_memory(state)` bytes.
inline std::optional<MoveValues> move_values(simd::Path path, const State& state, Stop& stop) {
  const auto table = Tablebase::build(path, state, Tablebase::Keep::kFirstTricks, stop);
  return table ? std::optional(table->moves(state)) : std::nullopt;
}

// Values are for the player on turn. They are looked up in `table`, which covers every position.
// If it is null, each worker takes the `solve_memory` of its position.
inline void solve_states(simd::Path path, const State* states, size_t n, const Tablebase* table,
                         Answers<i16> answers, int workers, Stop& stop) {
  const auto values_of = [&](const State& state) -> std::optional<MoveValues> {
    if (state.is_over()) return MoveValues{};
    return table ? table->moves(state) : move_values(path, state, stop);
  };
  parallel_for(n, 1, workers, stop, [&](size_t i, size_t, int) {
    const State& state = states[i];
    const auto found = values_of(state);
    if (!found) return;
    const Card best = state.is_over() ? kNoCard : found->best();
    answers.values[i] = i16(state.is_over() ? returns(state, state.turn) : found->of[best]);
    if (answers.best) answers.best[i] = best;
    if (!answers.moves) return;
    i16* const row = answers.blank_row(i);
    for (Card card : Each(found->cards)) row[card] = i16(found->of[card]);
  });
}

}  // namespace trickbit::duel
