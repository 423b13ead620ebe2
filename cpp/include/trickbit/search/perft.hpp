// Counts the lines of play from a position by walking them: a test of the rules, and their speed.
#pragma once

#include <atomic>
#include <utility>
#include <vector>

#include "trickbit/cards.hpp"
#include "trickbit/parallel.hpp"

namespace trickbit {
namespace detail {

// Below this depth a subtree takes at most a few milliseconds, and the clock is left alone.
inline constexpr int kPerftPollDepth = 5;

template <class State>
u64 count_lines(const State& state, int depth, Stop& stop) {
  if (depth == 0 || state.is_over()) return 1;
  if (depth == 1) return u64(count(state.legal()));
  if (depth >= kPerftPollDepth && (depth & 1) && stop.requested()) return 0;
  u64 total = 0;
  for (Card card : Each(state.legal())) {
    State next = state;
    next.play(card);
    total += count_lines(next, depth - 1, stop);
  }
  return total;
}

// The positions one card later. A finished deal stands for itself.
template <class State>
std::vector<State> successors(const std::vector<State>& states) {
  std::vector<State> next;
  for (const State& state : states) {
    if (state.is_over()) next.push_back(state);
    for (Card card : Each(state.legal())) next.emplace_back(state).play(card);
  }
  return next;
}

}  // namespace detail

// The sequences of `depth` legal cards. One that ends sooner counts once.
template <class State>
u64 perft(const State& state, int depth, int workers, Stop& stop) {
  assert(depth >= 0);
  constexpr size_t kEnoughRoots = 512;  // so that uneven subtrees still share out evenly
  depth = std::min(depth, State::kMostCards);
  std::vector<State> roots{state};
  for (; workers > 1 && depth > detail::kPerftPollDepth && roots.size() < kEnoughRoots; --depth)
    roots = detail::successors(roots);
  std::atomic<u64> total{0};
  parallel_for(roots.size(), 1, workers, stop,
               [&](size_t i, size_t, int) { total += detail::count_lines(roots[i], depth, stop); });
  return total;
}

}  // namespace trickbit
