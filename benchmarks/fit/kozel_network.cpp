// Fits the weights of the Kozel bots' policy network by self-play, and prints them as weights.hpp:
//
//   g++ -std=c++20 -O3 -march=native -fno-math-errno -fno-loop-unroll-and-jam -DNDEBUG
//       -Icpp/include benchmarks/fit/kozel_network.cpp -o fit
//   ./fit 900000 > cpp/include/trickbit/kozel/bots/weights.hpp
//
// The argument is the number of deals. At each choice every legal card is played out once, and the
// chances move towards the cards that did better (a policy gradient with an entropy bonus).
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "trickbit/kozel/bots/club.hpp"
#include "trickbit/kozel/bots/policy_network.hpp"
#include "trickbit/kozel/objective.hpp"
#include "trickbit/kozel/redeal.hpp"

using namespace trickbit;
using namespace trickbit::kozel;

namespace {

constexpr int kUnits = Weights::kUnits, kOutRow = Features::kRows;
constexpr int kDealsPerStep = 64;
constexpr float kPerPoint = 0.01f;  // penalties: tells apart the cards that tie on penalties

// Half the deals are the default game, and the rest vary the deck, the trump and the catch.
Line<State> any_deal(Random& random) {
  constexpr u16 kDecks[] = {kDeck32Sevens, kDeck32Sixes, kDeck32Sixes, kDeck32Sixes,
                            kDeck32Sixes,  kDeck24,      kDeck28,      kDeck36};
  const bool usual = random.below(2), opening = random.below(6) == 0;
  const int catch_penalty = opening ? 12 : random.below(16) ? 4 : 0;
  const Rules rules(usual ? kDeck32Sevens : kDecks[random.below(8)],
                    usual ? 0 : int(random.below(4)), catch_penalty);
  Hand hands[kSeats];
  do {
    Hand rest = rules.deck();
    for (Hand& hand : hands)
      for (hand = 0; count(hand) < rules.hand_size(); rest &= ~hand) hand |= bit(random.pick(rest));
  } while (usual && !stands(rules, kDefaultPolicy, hands));
  return Line<State>(State(rules, hands, 0, opening ? 3 : random.below(16) ? 2 : 0));
}

View open_view(const Line<State>& deal) { return opened(View::of(deal, 0), deal.now.hands); }

using RowList = std::array<int, Features::kOfTable + Features::kOfCard>;

class Fit {
 public:
  Fit() {
    Random random(1, Purpose::kBot, 0);
    for (Row& row : rows_)
      for (float& value : row.value) value = (float(random.below(2001)) - 1000) / 6000;
    round();
  }

  const Weights& weights() const { return weights_; }

  void learn(Random& random, float temperature) {
    View table = open_view(any_deal(random));
    const PolicyNetwork network(weights_, table.now().rules, path_);
    const Ranking ranking(table.now().rules);
    while (!table.now().is_over()) {
      if (count(table.now().legal()) > 1)
        learn_choice(network, ranking, table, random, temperature);
      const bool explore = random.below(25) == 0;
      table.see(explore ? random.pick(table.now().legal()) : network.card(table, random.next32()));
    }
  }

  // Adam, with a little decay so that rare features stay small.
  void step(float rate) {
    for (Row& row : rows_)
      for (int i = 0; i < kUnits; ++i) {
        row.mean[i] += 0.1f * (row.slope[i] - row.mean[i]);
        row.square[i] += 0.002f * (row.slope[i] * row.slope[i] - row.square[i]);
        row.value[i] +=
            rate * (row.mean[i] / std::sqrt(row.square[i] + 1e-3f) - 0.002f * row.value[i]);
        row.slope[i] = 0;
      }
    round();
  }

 private:
  struct Row {
    float value[kUnits] = {}, slope[kUnits] = {}, mean[kUnits] = {}, square[kUnits] = {};
  };

  void round() {
    for (int row = 0; row <= kOutRow; ++row)
      for (int i = 0; i < kUnits; ++i)
        (row == kOutRow ? weights_.out : weights_.rows[row])[i] =
            i16(std::rint(std::clamp(rows_[size_t(row)].value[i], -15.f, 15.f) * Weights::kOne));
  }

  void learn_choice(const PolicyNetwork& network, const Ranking& ranking, const View& table,
                    Random& random, float temperature) {
    const Logits logits = network(table);
    const int team = team_of(table.now().turn);
    u32 words[State::kMostCards + 1];  // every card meets the same luck
    for (int i = 0; i <= table.now().left; ++i) words[i] = random.next32();
    float chance[kLargestHand], worth[kLargestHand], total = 0, mean = 0;
    for (int i = 0; i < logits.size; ++i) total += chance[i] = float(logits.odds(i));
    for (int i = 0; i < logits.size; ++i) {
      chance[i] /= total;
      // A card with a small chance adds little to the slope, so it is tried now and then only.
      const float tried = std::min(1.f, 30 * chance[i]);
      worth[i] = 0;
      if (float(random.below(1024)) >= 1024 * tried) {
        chance[i] = 0;
        continue;
      }
      chance[i] /= tried;
      View after = table;
      for (after.see(logits.cards[i]); !after.now().is_over();)
        after.see(network.card(after, words[after.now().left]));
      const State& end = after.now();
      worth[i] =
          float(final_value(end, Objective::kPenalty, team)) +
          (end.caught() ? 0 : kPerPoint * float(end.points[team] - kAllPoints / 2)) -
          temperature * float(logits.values[i] - logits.values[logits.best]) / Logits::kPerNat;
    }
    total = 0;
    for (int i = 0; i < logits.size; ++i) {
      mean += chance[i] * worth[i];
      total += chance[i];
    }
    const Features features(ranking, table);
    RowList list;
    std::ranges::copy(features.of_table(), list.begin());
    for (int i = 0; i < logits.size; ++i) {
      if (chance[i] == 0) continue;
      std::ranges::copy(features.of_card(logits.cards[i]), list.begin() + Features::kOfTable);
      push(list, chance[i] * (worth[i] - mean / total));
    }
  }

  void push(const RowList& list, float slope) {
    i16 sums[kUnits] = {};
    for (int row : list)
      for (int i = 0; i < kUnits; ++i) sums[i] += weights_.rows[row][i];
    float back[kUnits];
    Row& out = rows_[kOutRow];
    for (int i = 0; i < kUnits; ++i) {
      back[i] = float(sums[i] > 0) * slope * out.value[i];
      out.slope[i] += slope * float(std::max<int>(sums[i], 0)) / Weights::kOne;
    }
    for (int row : list)
      for (int i = 0; i < kUnits; ++i) rows_[size_t(row)].slope[i] += back[i];
  }

  std::vector<Row> rows_ = std::vector<Row>(kOutRow + 1);
  Weights weights_;
  simd::Path path_ = simd::widest();
};

// Penalties a deal that the likeliest cards win from the club player, on duplicate deals.
double against_the_club(const Weights& weights, int deals) {
  const simd::Path path = simd::widest();
  double total = 0;
  for (int game = 0; game < 2 * deals; ++game) {
    Random random(2, Purpose::kBot, u64(game / 2));
    Line<State> deal = any_deal(random);
    const PolicyNetwork network(weights, deal.now.rules, path);
    while (!deal.now.is_over()) {
      const View view = View::of(deal, deal.now.turn);
      const Logits logits = network(view);
      deal.play(team_of(view.seat) == game % 2 ? logits.cards[logits.best] : club_card(view));
    }
    total += final_value(deal.now, Objective::kPenalty, game % 2);
  }
  return total / (2 * deals);
}

void print(const Weights& weights) {
  const auto print_row = [](const i16* row, const char* after) {
    for (int i = 0; i < kUnits; ++i) std::printf("%c%d", i ? ',' : '{', row[i]);
    std::printf("}%s\n", after);
  };
  std::printf(
      "// Written by benchmarks/fit/kozel_network.cpp.\n"
      "#pragma once\n\n#include \"trickbit/kozel/bots/policy_network.hpp\"\n\n"
      "namespace trickbit::kozel {\n\n// clang-format off\n"
      "static_assert(Features::kVersion == %d, "
      "\"the features have changed: fit the weights again\");\n"
      "inline constexpr Weights kFitted{{\n",
      Features::kVersion);
  for (const auto& row : weights.rows) print_row(row, ",");
  std::puts("},");
  print_row(weights.out, "};\n// clang-format on\n\n}  // namespace trickbit::kozel");
}

}  // namespace

int main(int argc, char** argv) {
  const long steps = argc == 2 ? std::atol(argv[1]) / kDealsPerStep : 0;
  if (steps < 10) {
    std::fputs("usage: fit DEALS (at least 640)\n", stderr);
    return 2;
  }
  static Fit fit;
  Random random(3, Purpose::kBot, 0);
  for (long step = 1; step <= steps; ++step) {
    const float rest = 1 - float(step) / float(steps);
    for (int i = 0; i < kDealsPerStep; ++i) fit.learn(random, 0.06f + 0.25f * rest * rest);
    fit.step(0.015f * rest * std::min(1.f, float(step) / 200));
    if (step % (steps / 2) == 0)
      std::fprintf(stderr, "%ld deals: %+.3f penalties a deal against the club player\n",
                   step * kDealsPerStep, against_the_club(fit.weights(), 30'000));
  }
  print(fit.weights());
}
