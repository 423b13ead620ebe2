// Improves the weights of the Kozel solver's move order, and prints them:
//
//   c++ -std=c++20 -O3 -DNDEBUG -Icpp/include benchmarks/fit/kozel_order.cpp -o fit
//   ./fit 50000 1 1.0 0 > weights && mv weights cpp/include/trickbit/kozel/solver/weights.hpp
//
// The arguments are the number of deals, a seed, the first step size, and how many random cards to
// play before solving, which makes a run quicker. Each deal is solved twice, with random noise
// added to the weights and with it taken away, and the weights move towards the side that took
// fewer nodes. Whole solves are measured because most of a card's cost lies in how useful its proof
// is to the table afterwards, which no label of a single choice shows.
#define TRICKBIT_FITTING  // start from the present weights, whatever their version

#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "trickbit/kozel/deal.hpp"
#include "trickbit/kozel/solver.hpp"

using namespace trickbit;
using namespace trickbit::kozel;
using solver::kWeightCount;

namespace {

struct Trial : solver::NoHooks {
  solver::Order tried = solver::kFittedOrder;
  const solver::Order& order() const { return tried; }
};

// Any trump, and barred teams in a third of the deals.
State any_deal(Random& random, int played) {
  const Rules rules(kDeck32Sevens, int(random.below(4)));
  Hand hands[kSeats];
  deal(rules, kDefaultPolicy, random.next64(), 0, hands);
  State state(rules, hands, 0, random.below(3) ? 0 : 1 + int(random.below(3)));
  for (int i = 0; i < played && !state.is_over(); ++i) state.play(random.pick(state.legal()));
  return state;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 5) {
    std::fprintf(stderr, "usage: %s DEALS SEED STEP PLAYED\n", argv[0]);
    return 2;
  }
  const int deals = std::atoi(argv[1]), played = std::atoi(argv[4]);
  const double first_step = std::atof(argv[3]);
  constexpr double kNoise = 8;
  constexpr u64 kMostNodes = 60'000;  // the rare long solve would take most of the time

  Random random(u64(std::atoll(argv[2])), Purpose::kKozelDeal, 0);
  BasicSolver<Trial> solver(simd::widest());
  std::array<double, kWeightCount> weights, noise;
  std::ranges::copy(solver::kFittedWeights, weights.begin());

  for (int number = 0; number < deals; ++number) {
    const State state = any_deal(random, played);
    const Objective objective = random.below(3) ? Objective::kPoints : Objective::kPenalty;
    for (double& sign : noise) sign = random.next32() & 1 ? 1 : -1;
    double cost[2];
    for (int side : {0, 1}) {
      std::array<i16, kWeightCount> tried;
      for (size_t i = 0; i < kWeightCount; ++i)
        tried[i] = i16(std::lround(weights[i] + (side ? -kNoise : kNoise) * noise[i]));
      solver.hooks().tried = solver::Order(tried);
      const u64 before = solver.nodes();
      solver.limit(nullptr, kMostNodes);
      solver.value(state, objective, 0);
      cost[side] = std::log(double(solver.nodes() - before) + (2000 >> played / 2));
    }
    const double step = first_step * (1 - double(number) / deals);
    const double gain = std::clamp(cost[1] - cost[0], -0.4, 0.4);
    for (size_t i = 0; i < kWeightCount; ++i) weights[i] += step * gain * noise[i];
  }

  std::printf(R"(// Written by benchmarks/fit/kozel_order.cpp.
#pragma once

#include "trickbit/kozel/solver/order.hpp"

// clang-format off
namespace trickbit::kozel::solver {

#ifndef TRICKBIT_FITTING
static_assert(Weights::kFeatureVersion == %d, "the features have changed: fit the weights again");
#endif

inline constexpr std::array<i16, kWeightCount> kFittedWeights{)",
              solver::Weights::kFeatureVersion);
  for (size_t i = 0; i < kWeightCount; ++i)
    std::printf("%s%ld,", i % 12 ? " " : "\n", std::lround(weights[i]));
  std::printf("\n};\n\n}  // namespace trickbit::kozel::solver\n");
}
