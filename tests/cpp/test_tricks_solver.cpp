// The point-trick solver against plain minimax on invented games, with each pruning rule alone and
// with all together. TRICKBIT_EFFORT=n checks n times as many positions.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <tuple>
#include <vector>

#include "trickbit/bits.hpp"

// Under the sanitizers, the fully inlined searches take minutes to compile.
#undef TRICKBIT_INLINE
#define TRICKBIT_INLINE inline

#include "check.hpp"
#include "trick_games.hpp"
#include "trickbit/tricks/solver.hpp"

using namespace trickbit;
using namespace trickbit::tricks;
using namespace trickbit::tricks::solver;

namespace {

struct Switches : NoHooks {
  int rules = ~0;
  bool prunes(Pruning rule) const { return rules & rule; }
};

using AnySolver = BasicSolver<Switches>;

// Tries every card. It remembers only identical positions of one deal.
class Minimax {
 public:
  explicit Minimax(int team) : team_(team) {}

  // The points still to come to the team.
  int gain(const State& state) {
    if (state.is_over()) return 0;
    if (state.played) return tried(state);
    const std::tuple key(state.cards(), state.turn, state.tricks[1 - team_] == 0);
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    const int found = tried(state);
    known_[key] = found;
    return found;
  }

  int gain(const State& state, Card card) {
    State next = state;
    next.play(card);
    return next.points[team_] - state.points[team_] + gain(next);
  }

 private:
  int tried(const State& state) {
    const int sign = state.team_on_turn() == team_ ? 1 : -1;
    int best = -100'000;
    for (Card card : Each(state.legal())) best = std::max(best, sign * gain(state, card));
    return sign * best;
  }

  int team_;
  std::map<std::tuple<Hand, u8, bool>, int> known_;
};

// An invented game, with as many tricks as `cards` allow, after a few random cards.
State any_position(Random& random, int cards, bool counts_tricks = false) {
  Rules rules = invented(random, cards / 4 + 2);
  while (count(rules.deck()) < cards) rules = invented(random, cards / 4 + 2);
  if (counts_tricks)
    rules = bridge(int(random.below(5)) - 1,
                   std::string_view("AKQJT98765432", size_t(cards / 4) + random.below(2)));
  State state = dealt(rules, std::clamp(cards / rules.seats, 1, kLargestHand), random);
  for (u32 i = random.below(rules.seats + 2u); i > 0 && state.left > 1; --i)
    state.play(random.pick(state.legal()));
  return state;
}

// Checks every call of the solver against the values of the legal cards.
void check(AnySolver& solver, const State& state, int team, const i16* wanted) {
  const int moves = count(state.legal());
  const auto [least, most] = std::minmax_element(wanted, wanted + moves);
  const int value = state.team_on_turn() == team ? *most : *least;
  const auto worth = [&](Card card) { return wanted[count(state.legal() & (bit(card) - 1))]; };
  i16 found[kLargestHand];
  CHECK(solver.best(state, team, found)->value == value &&
        std::equal(found, found + moves, wanted));
  Line<State> line(state);
  std::fill_n(found, moves, -99);
  CHECK(solver.finish(line, team, found) && std::equal(found, found + moves, wanted));
  CHECK(line.now.is_over() && line.now.points[team] == value && worth(line.cards[0]) == value);
  for (int more : {-100'000, 0, 1, 100'000})
    CHECK(solver.reaches(state, team, value + more) == (more <= 0));
}

void each_rule_agrees_with_minimax(int positions) {
  // A rule that leaves cards out must also tell the table which ranks it relied on.
  std::vector<int> rule_sets{0, ~0};
  for (int rule :
       {kEnoughPoints, kEqualCards, kNeighbours, kLowCards, kTwoTricks, kTopTrumps, kQuickTricks})
    rule_sets.insert(rule_sets.end(), {rule, rule | kTable});
  AnySolver solver(simd::Path::kScalar);
  std::vector<u64> nodes(rule_sets.size());
  for (int i = 0; i < positions; ++i) {
    Random random(1, u64(i));
    const State state = any_position(random, 4 + i % 13, i % 7 == 0);
    const int team = int(random.below(2));
    Minimax minimax(team);
    std::vector<i16> wanted;
    for (Card card : Each(state.legal()))
      wanted.push_back(i16(state.points[team] + minimax.gain(state, card)));
    for (size_t set = 0; set < rule_sets.size(); ++set) {
      solver.hooks().rules = rule_sets[set];
      const u64 before = solver.nodes();
      check(solver, state, team, wanted.data());
      nodes[set] += solver.nodes() - before;
    }
  }
  for (size_t set = 1; set < rule_sets.size(); ++set) CHECK(nodes[set] < nodes[0]);
}

// Minimax cannot reach these, so the reference is alpha-beta that leaves out no card.
void long_positions_agree_with_alpha_beta(int positions) {
  AnySolver plain(simd::widest()), narrow(simd::Path::kScalar), wide(simd::widest());
  plain.hooks().rules = kEnoughPoints;
  for (int i = 0; i < positions; ++i) {
    Random random(2, u64(i));
    const State state = any_position(random, 16 + i % 7, i % 5 == 0);
    const int team = int(random.below(2));
    i16 wanted[kLargestHand];
    plain.limit(nullptr, 300'000);
    if (!plain.best(state, team, wanted)) {
      ++positions;  // another takes its place
      continue;
    }
    check(narrow, state, team, wanted);
    check(wide, state, team, wanted);
    CHECK(narrow.nodes() == wide.nodes());
  }
}

// Hands of more than eight cards with points have table entries of their own kind.
void large_hands_agree_with_a_search_without_the_table(int deals) {
  AnySolver plain(simd::widest()), full(simd::widest());
  plain.hooks().rules = ~kTable;
  for (int i = 0; i < deals; ++i) {
    Random random(3, u64(i));
    const State state = dealt(invented(random, 10), 10, random);
    plain.limit(nullptr, 500'000);
    const std::optional<int> wanted = plain.value(state, 0);
    CHECK(!wanted || full.value(state, 0) == wanted);
    deals += !wanted;
  }
}

// Sure tricks tell the table which ranks they rely on. A rank that they wrongly leave out shows
// only when a like position comes again, so this takes many deals, with long trump suits.
void sure_tricks_agree_with_a_search_without_them(int deals) {
  AnySolver plain(simd::widest()), full(simd::widest());
  plain.hooks().rules = kEnoughPoints | kEqualCards | kTwoTricks;
  for (int i = 0; i < deals; ++i) {
    Random random(6, u64(i));
    Rules rules = game("AKQJT9", {}, i % 2 ? "J" : "", int(random.below(5)) - 1);
    rules.per_trick = 1;
    const State state = dealt(rules, 6, random);
    i16 wanted[kLargestHand] = {}, found[kLargestHand] = {};
    CHECK(plain.best(state, 0, wanted) && full.best(state, 0, found));
    CHECK(std::ranges::equal(found, wanted));
  }
}

// Only a change that is meant to alter the search may move these counts.
void the_node_counts_are_pinned() {
  const struct {
    Rules rules;
    int size, total;
    u64 nodes;
  } games[] = {{belote(kHearts), 8, 488, 33967},
               {skat(kClubs, 0), 10, 156, 77283},
               {bridge(kSpades), 9, 29, 11510}};
  for (const auto& game : games) {
    AnySolver solver(simd::widest());
    Random random(4, 0);
    int total = 0;
    for (int i = 0; i < 6; ++i) total += *solver.value(dealt(game.rules, game.size, random), 0);
    std::printf("total %d, nodes %llu\n", total, static_cast<unsigned long long>(solver.nodes()));
    CHECK(total == game.total && solver.nodes() == game.nodes);
  }
}

void a_full_table_starts_afresh() {
  using Bridge = Shape<4, true, false, false>;
  using Key = Table<Bridge>::Key;
  Table<Bridge> table(simd::widest());
  table.begin(0xFF);
  const auto key = [](u64 family) { return Key{family, {1, 2}, 0xFF, true, {}}; };
  Bound found;
  table.add(key(0), 7, 12, 8, 0);
  CHECK(table.find(key(0), 8, 12, found) && found.value == 8 && !table.find(key(0), 9, 12, found));
  // Families of every size, the largest included.
  for (u64 i = 0; i < Table<Bridge>::kMostEntries; ++i) table.add(key(1 + i / 1500), 7, 12, 4, 0);
  CHECK(!table.find(key(0), 8, 12, found));
  table.add(key(1), 7, 12, 4, 0);
  CHECK(table.find(key(1), 5, 12, found) && found.value == 4);
}

void limits_end_a_search_and_leave_the_solver_usable() {
  Random random(5, 0);
  const State state = dealt(skat(kHearts, 1), 10, random);
  AnySolver solver(simd::widest());
  const auto value = solver.value(state, 0);
  const u64 nodes = solver.nodes();
  CHECK(value && nodes > 2000);

  solver.limit(nullptr, 100);
  CHECK(!solver.value(state, 0) && solver.nodes() < nodes + 1000);
  Stop stop(0);
  solver.limit(&stop);
  i16 values[kLargestHand];
  Line<State> line(dealt(bridge(-1), 13, random));  // the limit outlives a change of game
  CHECK(!solver.finish(line, 0, values) && !solver.best(state, 0) && !solver.reaches(state, 0, 60));

  solver.limit(nullptr);
  const u64 before = solver.nodes();
  CHECK(solver.value(state, 0) == value && solver.nodes() - before == nodes);
}

}  // namespace

int main() {
  const char* setting = std::getenv("TRICKBIT_EFFORT");
  const int effort = setting ? std::max(1, std::atoi(setting)) : 1;
  each_rule_agrees_with_minimax(260 * effort);
  long_positions_agree_with_alpha_beta(140 * effort);
  large_hands_agree_with_a_search_without_the_table(6 * effort);
  sure_tricks_agree_with_a_search_without_them(300 * effort);
  a_full_table_starts_afresh();
  limits_end_a_search_and_leave_the_solver_usable();
  the_node_counts_are_pinned();
}
