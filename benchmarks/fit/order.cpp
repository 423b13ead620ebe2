// Fits the solver's move order for one family of games, and prints it as a header:
//
//   c++ -std=c++20 -O3 -march=native -DNDEBUG -Icpp/include benchmarks/fit/order.cpp -o fit
//   ./fit Partners 300000 > weights
//   mv weights cpp/include/trickbit/tricks/solver/weights/partners.hpp
//
// The arguments are the family, and the number of choices to sample in each round. The weights
// in the headers had 300,000 for Partners, 200,000 for Tricks and 150,000 for Duties and Soloist.
//
// A round solves deals with the weights so far. At a sample of the search's choices it tries every
// card, and notes which ones cut off and how many nodes each costs. The weights then move to lower
// the expected cost of those choices, with the cards drawn in order by the softmax of their scores.
#define TRICKBIT_FITTING  // the present weights are not needed, and may be out of date

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <random>

#include "../../tests/cpp/trick_games.hpp"
#include "trickbit/kozel/deal.hpp"
#include "trickbit/kozel/solver.hpp"
#include "trickbit/tricks/solver.hpp"

using namespace trickbit;
using namespace trickbit::tricks::solver;

namespace {

constexpr int kRows = Feature::kKinds * int{Feature::kCount};
constexpr float kOne = 128;  // a weight of 1.0, as it is stored
constexpr float kLargest = 2.5f;

// In place of RowSum: the rows themselves.
struct RowList {
  u16 rows[19];
  u16 size = 0, first;

  RowList(const Weights&, Feature::Kind kind) : first(u16(kind * int{Feature::kCount})) {}
  void add(int row) { rows[size++] = u16(first + row); }
  const u16* begin() const { return rows; }
  const u16* end() const { return rows + size; }
};

struct Candidate {
  RowList features;
  u8 slot;
  bool cuts = false;
  float cost = 0;
};

struct Sample {
  std::vector<Candidate> candidates;
  float weight;

  void rate(int slot, const RowList& features) { candidates.push_back({features, u8(slot)}); }
};

std::mt19937 generator(1);
std::vector<Sample> samples;
Weights current;

struct WithCurrent : NoHooks {
  static const Weights& weights(const Weights&) { return current; }
};

class Sampling : public WithCurrent {
 public:
  // A trial has a table and killers of its own, which begin empty.
  template <class Shape>
  Table<Shape>& table(Table<Shape>& own) const {
    return is_trying_ ? scratch<Shape> : own;
  }

  Killers& killers(Killers& own) const { return is_trying_ ? scratch_killers : own; }

  template <int kPlace, class Search, class Shape>
  [[gnu::noinline]] void before_choice(Search& search, const Trick<Shape>& trick, const Pile& pile,
                                       Slots candidates) {
    // Choices near the end are many and matter little, so fewer of them are taken.
    const double chance = std::min(0.06 * std::pow(1.3, trick.size - 3), 0.25);
    if (is_trying_ || std::generate_canonical<float, 24>(generator) > chance) return;
    Sample sample;
    Features<Shape, kPlace, RowList>::rate(current, search.deal_, trick, pile, candidates, sample);

    const Effort effort = search.effort;
    is_trying_ = true;
    double total = 0;
    for (Candidate& card : sample.candidates) {
      Trick<Shape> tried = trick;
      scratch<Shape>.begin(trick.cards.live);
      scratch_killers.clear();
      const Bound bound = search.template play<true, kPlace>(tried, pile, card.slot);
      card.cuts = (bound.value >= trick.need) != trick.side(kPlace);
      const double nodes = double(search.effort.nodes - effort.nodes) + 3;
      total += nodes;
      // A proof is of less use to the table if it relies on more ranks, or has less to spare.
      const int ranks =
          count(search.deal_.and_above(bound.decisive & below(kSlots)) & trick.cards.live);
      const int spare = card.cuts ? std::min(std::abs(bound.value - trick.need), 20) : 0;
      card.cost = float(nodes * std::exp(0.1 * ranks - 0.03 * spare));
      search.effort = effort;
    }
    is_trying_ = false;
    sample.weight = float(std::pow(total / double(sample.candidates.size()), 0.6) / chance);
    if (std::ranges::any_of(sample.candidates, &Candidate::cuts))
      samples.push_back(std::move(sample));
  }

 private:
  template <class Shape>
  static inline Table<Shape> scratch{simd::widest()};
  static inline Killers scratch_killers;

  bool is_trying_ = false;
};

// The seat with the most trumps and aces declares, as it would at the table.
tricks::State declared(tricks::State state) {
  const Hand strong = state.rules.trumps() | value_cards(kAce);
  const auto weaker = [&](Hand a, Hand b) { return count(a & strong) < count(b & strong); };
  const int declarer = int(std::ranges::max_element(state.hands, weaker) - state.hands);
  state.rules.teams = u8(below(state.rules.seats) ^ bit(declarer));
  return state;
}

// Solves the family's deal of this number, and returns the nodes.
template <class Hooks>
double solve_one(std::string_view family, u64 number) {
  constexpr u64 kMostNodes = 100'000;  // the rare long solve would take most of the time
  Random random(7, number);
  const int suit = int(random.below(4));
  if (family == "Partners") {
    const kozel::Rules rules(kozel::kDeck32Sevens, suit);
    Hand hands[kozel::kSeats];
    kozel::deal(rules, kozel::kDefaultPolicy, random.next64(), 0, hands);
    const kozel::State state(rules, hands, 0, random.below(3) ? 0 : 1 + int(random.below(3)));
    static kozel::BasicSolver<Hooks> solver(simd::widest());
    const u64 before = solver.nodes();
    solver.limit(nullptr, kMostNodes);
    solver.value(state, random.below(4) ? kozel::Objective::kPoints : kozel::Objective::kPenalty,
                 0);
    return double(solver.nodes() - before);
  }
  using namespace tricks;
  const int trump = random.below(4) ? suit : -1;
  const size_t size = 10 + random.below(3);  // whole bridge deals would be too slow
  const State state =
      family == "Duties" ? dealt(belote(suit), 8, random)
      : family == "Tricks"
          ? dealt(bridge(trump, std::string_view("AKQJT98765432", size)), int(size), random)
      : random.below(6) ? declared(dealt(skat(trump, 0), 10, random))
                        : declared(dealt(schafkopf(trump, 0), 8, random));
  static BasicSolver<Hooks> solver(simd::widest());
  const u64 before = solver.nodes();
  solver.limit(nullptr, kMostNodes);
  solver.value(state, 0);
  return double(solver.nodes() - before);
}

// The mean nodes of some deals that the fitting never uses.
double test(std::string_view family) {
  constexpr int kDeals = 800;
  double nodes = 0;
  for (u64 i = 0; i < kDeals; ++i) nodes += solve_one<WithCurrent>(family, ~i);
  return nodes / kDeals;
}

constexpr float sign(int unit) { return unit < kUnits / 2 ? 1 : -1; }

bool is_used(const i16 (&row)[kUnits]) {
  return std::ranges::any_of(row, [](i16 weight) { return weight != 0; });
}

class Network {
 public:
  Network() {
    std::normal_distribution<float> noise(0, 0.1f);
    for (Row& row : rows_)
      for (float& weight : row.value) weight = noise(generator);
  }

  // One pass over the samples by Adam, with a step that falls from `first` to `last`.
  void train(float first, float last) {
    constexpr size_t kBatch = 256;
    std::ranges::shuffle(samples, generator);
    for (size_t i = 0; i < samples.size(); ++i) {
      learn(samples[i]);
      if (i % kBatch == kBatch - 1) step(first + (last - first) * float(i) / float(samples.size()));
    }
  }

  // A row that no sample has is left at zero.
  Weights rounded() const {
    Weights weights{};
    for (int row = 0; row < kRows; ++row)
      for (int i = 0; i < kUnits && rows_[row].is_used; ++i)
        weights.rows[row][i] = i16(std::lround(kOne * rows_[row].value[i]));
    return weights;
  }

 private:
  struct Row {
    float value[kUnits], slope[kUnits], mean[kUnits], square[kUnits];
    bool is_used;
  };

  // Adds the slopes of the logarithm of the sample's expected cost.
  void learn(const Sample& sample) {
    const std::vector<Candidate>& cards = sample.candidates;
    float sums[tricks::kLargestHand][kUnits] = {}, scores[tricks::kLargestHand] = {};
    float odds[tricks::kLargestHand], cutting = 0;
    for (size_t c = 0; c < cards.size(); ++c) {
      for (int row : cards[c].features)
        for (int i = 0; i < kUnits; ++i) sums[c][i] += rows_[row].value[i];
      for (int i = 0; i < kUnits; ++i) scores[c] += sign(i) * std::max(sums[c][i], 0.f);
    }
    const float highest = *std::max_element(scores, scores + cards.size());
    for (size_t c = 0; c < cards.size(); ++c) {
      odds[c] = std::exp(std::max(scores[c] - highest, -30.f));
      cutting += cards[c].cuts ? odds[c] : 0;
    }

    // The first card that cuts off is paid for, and so is each failure that comes before it.
    float cut_cost = 0, failures = 0, failures_slope = 0, slopes[tricks::kLargestHand];
    for (size_t c = 0; c < cards.size(); ++c) {
      if (cards[c].cuts) {
        cut_cost += cards[c].cost * odds[c] / cutting;
        continue;
      }
      const float earlier = odds[c] / (odds[c] + cutting);
      failures += cards[c].cost * earlier;
      slopes[c] = cards[c].cost * earlier * (1 - earlier);
      failures_slope += slopes[c];
    }
    for (size_t c = 0; c < cards.size(); ++c) {
      if (cards[c].cuts)
        slopes[c] = (cards[c].cost - cut_cost - failures_slope) * odds[c] / cutting;
      const float slope = sample.weight * slopes[c] / (cut_cost + failures);
      for (int row : cards[c].features) {
        rows_[row].is_used = true;
        for (int i = 0; i < kUnits; ++i)
          rows_[row].slope[i] += sums[c][i] > 0 ? sign(i) * slope : 0;
      }
    }
  }

  void step(float size) {
    constexpr float kDecay = 0.02f;
    for (Row& row : rows_)
      for (int i = 0; i < kUnits; ++i) {
        row.mean[i] += 0.1f * (row.slope[i] - row.mean[i]);
        row.square[i] += 0.005f * (row.slope[i] * row.slope[i] - row.square[i]);
        const float change = row.mean[i] / (std::sqrt(row.square[i]) + 1) + kDecay * row.value[i];
        row.value[i] = std::clamp(row.value[i] - size * change, -kLargest, kLargest);
        row.slope[i] = 0;
      }
  }

  Row rows_[kRows] = {};
};

void learn(std::string_view family, size_t samples_a_round) {
  constexpr int kRounds = 5, kPasses = 5;
  constexpr float kStep = 0.002f;
  const auto network = std::make_unique<Network>();
  Weights best{};
  double fewest = INFINITY;
  u64 number = 0;
  for (int round = 0; round < kRounds; ++round) {
    // The first round is short and then forgotten, since the search is slow without an order.
    if (round == 1) samples.clear();
    const size_t wanted = samples.size() + samples_a_round / (round ? 1 : 8);
    for (; samples.size() < wanted; ++number) solve_one<Sampling>(family, number);
    for (int pass = kPasses; pass > 0; --pass)
      network->train(kStep * float(pass), kStep * float(pass - 1));
    current = network->rounded();
    const double nodes = test(family);
    std::fprintf(stderr, "round %d: %.0f nodes a deal\n", round, nodes);
    if (nodes < fewest) best = current;
    fewest = std::min(fewest, nodes);
  }
  current = best;
}

void print(const char* family) {
  std::printf(R"(// Written by benchmarks/fit/order.cpp.
#pragma once

#include "trickbit/tricks/solver/order.hpp"

// clang-format off
namespace trickbit::tricks::solver {

#ifndef TRICKBIT_FITTING
static_assert(Feature::kVersion == %d, "the features have changed: fit the weights again");

inline constexpr Weights k%sWeights{{)",
              Feature::kVersion, family);
  int column = 100;
  for (const auto& row : current.rows) {
    std::string text = "{";
    for (int i = 0; i < kUnits && is_used(row); ++i)
      text += (i ? "," : "") + std::to_string(row[i]);
    text += "},";
    if (column + int(text.size()) > 100) column = std::printf("\n") - 1;
    column += std::printf("%s", text.c_str());
  }
  std::printf(
      "\n}};\n#else\ninline constexpr Weights k%sWeights{};\n#endif\n\n}  // namespace "
      "trickbit::tricks::solver\n",
      family);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view family = argc == 3 ? argv[1] : "";
  if (family != "Partners" && family != "Duties" && family != "Soloist" && family != "Tricks") {
    std::fputs("usage: fit Partners|Duties|Soloist|Tricks SAMPLES\n", stderr);
    return 2;
  }
  learn(family, size_t(std::atoi(argv[2])));
  print(argv[1]);
}
