// Deals Kozel hands and solves them, with no Python.
#include <cstdio>

#include "trickbit/kozel/deal.hpp"
#include "trickbit/kozel/solver.hpp"

int main() {
  using namespace trickbit;
  const kozel::Rules rules(kozel::kDeck32Sevens, kHearts);
  kozel::Solver solver(simd::widest());
  for (u64 index = 0; index < 5; ++index) {
    Hand hands[kozel::kSeats];
    kozel::deal(rules, kozel::kDefaultPolicy, /*seed=*/1, index, hands);
    const kozel::State state(rules, hands, /*leader=*/0);
    std::printf("%d\n", *solver.value(state, kozel::Objective::kPoints, /*team=*/0));
  }
}
