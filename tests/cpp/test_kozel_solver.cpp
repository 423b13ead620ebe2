// The Kozel solver against plain minimax, with each pruning rule alone and with all together.
// TRICKBIT_EFFORT=n checks n times as many positions.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <unordered_map>

#include "check.hpp"
#include "trickbit/kozel/deal.hpp"
#include "trickbit/kozel/solver.hpp"
#include "trickbit/random.hpp"

using namespace trickbit;
using namespace trickbit::kozel;
using namespace trickbit::tricks::solver;

namespace {

struct Switches : NoHooks {
  int rules = 0;
  bool prunes(Pruning rule) const { return rules & rule; }
};

// Tries every card. It remembers only identical positions of one deal.
class Minimax {
 public:
  explicit Minimax(Objective objective) : objective_(objective) {}

  int value(const State& state, int team) {
    if (state.is_over()) return final_value(state, objective_, team);
    if (state.played) return tried(state, team);
    // Values 0 to 5 of the clubs and the spades are in no deck, which leaves their bits free.
    const u64 key = state.cards() | u64(state.turn | team << 2) | u64(state.points[0] & 15) << 16 |
                    u64(state.points[0] >> 4) << 32;
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    const int found = tried(state, team);
    return known_[key] = found;
  }

 private:
  int tried(const State& state, int team) {
    const int sign = team_of(state.turn) == team ? 1 : -1;
    int best = -1000;
    for (Card card : Each(state.legal())) {
      State next = state;
      next.play(card);
      best = std::max(best, sign * value(next, team));
    }
    return sign * best;
  }

  Objective objective_;
  std::unordered_map<u64, int> known_;
};

// Any deck, trump, bar and catch, played at random until at most `left` cards remain. Half of the
// deals hold back the three best trumps, so that the catch is still to come.
State any_position(Random& random, int left) {
  constexpr u16 kDecks[] = {kDeck24, kDeck28, kDeck32Sevens, kDeck32Sixes, kDeck36};
  constexpr int kCatches[] = {0, 1, 2, 4, 4, 4, 6, 12};
  for (;;) {
    const u16 deck = kDecks[random.below(5)];
    const int trump = int(random.below(4)), catch_penalty = kCatches[random.below(8)];
    const Rules rules(deck, trump, catch_penalty, 30 + int(random.below(2)));
    const int size =
        random.below(4) ? rules.hand_size() : std::min(rules.hand_size(), (left + 3) / 4);
    Hand hands[kSeats] = {}, rest = rules.deck();
    for (int i = 0; i < kSeats * size; ++i) {
      const Hand card = bit(random.pick(rest));
      hands[i % kSeats] |= card, rest ^= card;
    }
    const int leader = int(random.below(4)), barred = int(random.below(4));
    State state(rules, hands, leader, barred,
                random.below(4) ? kNoCard : random.pick(hands[leader]));
    const Hand kept =
        random.below(2) ? bit(rules.top) | bit(kQueenOfClubs) | bit(make_card(kSpades, kQueen)) : 0;
    while (state.left > left && !state.is_over())
      state.play(random.pick(legal_cards(state.legal(), ~kept)));
    if (!state.is_over()) return state;
  }
}

State whole_deal(const Rules& rules, u64 index) {
  Hand hands[kSeats];
  deal(rules, kDefaultPolicy, 1, index, hands);
  return State(rules, hands, 0);
}

// Checks every call of the solver against the values of the legal cards.
template <class AnySolver>
void check(AnySolver& solver, const State& state, Objective objective, const i8* wanted) {
  const int moves = count(state.legal()), team = team_of(state.turn);
  const int value = *std::max_element(wanted, wanted + moves);
  const auto worth = [&](Card card) { return wanted[count(state.legal() & (bit(card) - 1))]; };
  i8 found[kLargestHand];
  CHECK(solver.move_values(state, objective, found) && std::equal(found, found + moves, wanted));
  const auto best = solver.best(state, objective);
  CHECK(best->value == value && has(state.legal(), best->card) && worth(best->card) == value);
  Line<State> line(state);
  std::fill_n(found, moves, -99);
  CHECK(solver.finish(line, objective, found) && std::equal(found, found + moves, wanted));
  CHECK(final_value(line.now, objective, team) == value && worth(line.cards[0]) == value);
  CHECK(solver.value(state, objective, 1 - team) == final_value(line.now, objective, 1 - team));
  for (int side : {0, 1}) {
    const int ends_with = final_value(line.now, objective, side);
    for (int more : {-1000, 0, 1, 1000})
      CHECK(solver.reaches(state, objective, side, ends_with + more) == (more <= 0));
  }
}

void each_rule_agrees_with_minimax(int positions) {
  // A rule that leaves cards out must also tell the table which ranks it relied on.
  constexpr int kRuleSets[] = {0,
                               kEnoughPoints,
                               kEqualCards,
                               kNeighbours,
                               kLowCards,
                               kTwoTricks,
                               kTable,
                               kTable | kEqualCards,
                               kTable | kNeighbours,
                               kTable | kLowCards,
                               kTable | kTwoTricks,
                               ~0};
  BasicSolver<Switches> solver(simd::Path::kScalar);
  u64 nodes[std::size(kRuleSets)] = {};
  for (int i = 0; i < positions; ++i) {
    Random random(1, Purpose::kKozelDeal, u64(i));
    const State state = any_position(random, 1 + i % 17);
    for (Objective objective : {Objective::kPoints, Objective::kPenalty}) {
      Minimax minimax(objective);
      i8 wanted[kLargestHand], *next = wanted;
      for (Card card : Each(state.legal())) {
        State after = played_for(objective, state);
        after.play(card);
        *next++ = i8(minimax.value(after, team_of(state.turn)));
      }
      for (size_t set = 0; set < std::size(kRuleSets); ++set) {
        solver.hooks().rules = kRuleSets[set];
        const u64 before = solver.nodes();
        check(solver, state, objective, wanted);
        nodes[set] += solver.nodes() - before;
      }
    }
  }
  for (size_t set = 1; set < std::size(kRuleSets); ++set) CHECK(nodes[set] < nodes[0]);
}

// Minimax cannot reach these, so the reference is alpha-beta that leaves out no card.
void long_positions_agree_with_alpha_beta(int positions) {
  BasicSolver<Switches> plain(simd::Path::kScalar);
  plain.hooks().rules = kEnoughPoints;
  Solver narrow(simd::Path::kScalar), wide(simd::widest());
  for (int i = 0; i < positions; ++i) {
    Random random(2, Purpose::kKozelDeal, u64(i));
    const State state = any_position(random, 18 + i % 9);
    const Objective objective = i % 2 ? Objective::kPoints : Objective::kPenalty;
    i8 wanted[kLargestHand];
    CHECK(plain.move_values(state, objective, wanted));
    check(narrow, state, objective, wanted);
    check(wide, state, objective, wanted);
    CHECK(narrow.nodes() == wide.nodes());
  }
}

// The largest deck has sixteen trumps, and its hands of eight after one trick fill a table key.
void whole_deals_agree_with_a_search_without_the_table(int deals) {
  BasicSolver<Switches> plain(simd::widest());
  plain.hooks().rules = ~kTable;
  Solver full(simd::widest());
  for (int i = 0; i < deals; ++i) {
    const State state = whole_deal(Rules(kDeck36, i % 4), u64(i));
    const Objective objective = i % 3 ? Objective::kPoints : Objective::kPenalty;
    CHECK(full.value(state, objective, 0) == plain.value(state, objective, 0));
  }
}

// Only a change that is meant to alter the search may move this count.
void the_node_count_is_pinned() {
  for (simd::Path path : {simd::Path::kScalar, simd::widest()}) {
    Solver solver(path);
    int total = 0;
    for (u64 i = 0; i < 10; ++i) {
      const State state = whole_deal(Rules(), i);
      total += *solver.value(state, Objective::kPoints, 0) +
               *solver.value(state, Objective::kPenalty, 0);
    }
    std::printf("total %d, nodes %llu\n", total, static_cast<unsigned long long>(solver.nodes()));
    CHECK(total == 731 && solver.nodes() == 83067);
  }
}

void limits_end_a_search_and_leave_the_solver_usable() {
  Random random(3, Purpose::kKozelDeal, 0);
  State state;
  do state = any_position(random, 36);
  while (state.left < 36);
  Solver solver(simd::widest());
  const auto value = solver.value(state, Objective::kPoints, 0);
  const u64 nodes = solver.nodes();
  CHECK(value && nodes > 2000);

  solver.limit(nullptr, 100);
  CHECK(!solver.value(state, Objective::kPoints, 0) && solver.nodes() < nodes + 1000);
  Stop stop(0);
  solver.limit(&stop);
  i8 values[kLargestHand];
  Line<State> line(state);
  CHECK(!solver.finish(line, Objective::kPoints, values) &&
        !solver.best(state, Objective::kPoints));
  CHECK(!solver.move_values(state, Objective::kPenalty, values));

  solver.limit(nullptr);
  const u64 before = solver.nodes();
  CHECK(solver.value(state, Objective::kPoints, 0) == value && solver.nodes() - before == nodes);
}

}  // namespace

int main() {
  const char* setting = std::getenv("TRICKBIT_EFFORT");
  const int effort = setting ? std::max(1, std::atoi(setting)) : 1;
  each_rule_agrees_with_minimax(340 * effort);
  long_positions_agree_with_alpha_beta(36 * effort);
  whole_deals_agree_with_a_search_without_the_table(3 * effort);
  limits_end_a_search_and_leave_the_solver_usable();
  the_node_count_is_pinned();
}
