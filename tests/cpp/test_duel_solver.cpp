// The table and the race against plain minimax, and the search, on every vector path.
#include <climits>
#include <map>
#include <tuple>

// The 64-byte kernels name one instruction of AVX-512. Given a stand-in, they run on AVX2 too.
#define TRICKBIT_AVX512_FEATURES "avx2,bmi,bmi2,popcnt"
#if defined(__x86_64__)
#include <immintrin.h>
#undef _mm512_madd_epi16
#define _mm512_madd_epi16 madd_by_lane
inline __attribute__((always_inline)) __m512i madd_by_lane(__m512i a, __m512i b) {
  __v16si sums{};
  for (int i = 0; i < 32; ++i) sums[i / 2] += __v32hi(a)[i] * __v32hi(b)[i];
  return __m512i(sums);
}
#endif

#include "check.hpp"
#include "trickbit/duel/bots.hpp"

using namespace trickbit;
using namespace trickbit::duel;

namespace {

using Memo = std::map<std::tuple<Hand, Card, int, int>, int>;

// The margin still to come for the player on turn.
int margin(const State& state, Memo& memo);

int margin_after(State state, Card card, Memo& memo) {
  const int me = state.turn, before = state.points[me] - state.points[1 - me];
  state.play(card);
  const int rest = margin(state, memo);
  return state.points[me] - state.points[1 - me] - before + (state.turn == me ? rest : -rest);
}

int margin(const State& state, Memo& memo) {
  if (state.is_over()) return 0;
  const auto [slot, fresh] = memo.try_emplace({state.cards(), state.lead, 0, 0}, -999);
  if (fresh)
    for (Card card : Each(state.legal()))
      slot->second = std::max(slot->second, margin_after(state, card, memo));
  return slot->second;
}

int winner_after(State state, Card card, const int* targets, Memo& memo) {
  state.play(card);
  const int me = state.turn;
  for (int seat : {me, 1 - me})
    if (state.points[seat] >= targets[seat]) return seat;
  const auto [slot, fresh] = memo.try_emplace(
      {state.cards(), state.lead, state.points[0], state.points[1]}, state.is_over() ? -1 : 1 - me);
  if (fresh)
    for (Card next : Each(state.legal())) {
      const int winner = winner_after(state, next, targets, memo);
      if (winner != 1 - me) slot->second = winner;
      if (winner == me) break;
    }
  return slot->second;
}

// Jokers are dealt far more often than chance would deal them.
State any_position(Random& random, int size) {
  Hand hands[2] = {};
  for (Card joker : Each(kJokers))
    if (const u32 seat = random.below(3); seat < 2 && count(hands[seat]) < size)
      hands[seat] |= bit(joker);
  for (Hand& hand : hands)
    while (count(hand) < size) hand |= bit(random.pick(kAllCards & ~hands[0] & ~hands[1]));
  State state(hands, int(random.below(2)));
  if (random.below(2)) state.play(random.pick(state.legal()));
  return state;
}

std::vector<simd::Path> paths() {
  using simd::Path;
  std::vector<Path> found;
  for (Path path : {Path::kScalar, Path::kNeon, Path::kAvx2, Path::kAvx512})
    if (simd::runs(simd::widest(), path)) found.push_back(path);
  if (found.back() == Path::kAvx2) found.push_back(Path::kAvx512);
  return found;
}

void test_tables(Random& random, int size) {
  Stop stop;
  Memo memo;
  const State start = any_position(random, size);
  for (simd::Path path : paths()) {
    for (auto keep : {Tablebase::Keep::kAll, Tablebase::Keep::kEveryOther}) {
      const auto table = Tablebase::build(path, start, keep, stop);
      for (State state = start; !state.is_over(); state.play(random.pick(state.legal()))) {
        CHECK(table->covers(state));
        const MoveValues moves = table->moves(state);
        const int so_far = state.points[state.turn] - state.points[1 - state.turn];
        for (Card card : Each(state.legal()))
          CHECK(moves.of[card] == so_far + margin_after(state, card, memo));
      }
    }
    const Solution solution = *solve(path, start, stop);
    State end = start;
    for (int i = 0; i < solution.length; ++i) end.play(solution.line[i]);
    CHECK(end.is_over() && solution.value == margin(start, memo));
    CHECK(end.points[start.turn] - end.points[1 - start.turn] == solution.value);
  }
}

int test_race(Random& random, int size, u32 most_need) {
  Stop stop;
  Memo memo;
  const State state = any_position(random, size);
  const Needs needs{{1 + int(random.below(most_need)), 1 + int(random.below(most_need))}};
  int winner = 0;
  for (simd::Path path : paths()) {
    const MoveValues winners = *Race(state, needs).winners(path, stop);
    for (Card card : Each(state.legal()))
      CHECK((winner = winners.of[card]) == winner_after(state, card, needs.of, memo));
  }
  return winner;
}

void test_paths_agree(Random& random, int size) {
  Stop stop;
  const State state = any_position(random, size);
  const Race race(state, {{4 * size, 5 * size}});
  const Solution wanted = *solve(simd::Path::kScalar, state, stop);
  const MoveValues spare = *race.spare(simd::Path::kScalar, 0, stop);
  for (simd::Path path : paths()) {
    CHECK(std::ranges::equal(solve(path, state, stop)->moves.of, wanted.moves.of));
    CHECK(std::ranges::equal(race.spare(path, 0, stop)->of, spare.of));
  }
}

// With the tables off, so that the network and the search run under the sanitizers.
void test_search(Random& random, int size) {
  Stop stop;
  const State state = any_position(random, size);
  const Budget budget{.count = 5'000};
  SearchBot plain(simd::Path::kScalar, false);
  const MoveValues wanted = plain.estimate(state, kNoNeeds, budget, stop).moves;
  for (simd::Path path : paths()) {
    SearchBot bot(path, false);
    CHECK(std::ranges::equal(bot.estimate(state, kNoNeeds, budget, stop).moves.of, wanted.of));
    for (Needs needs : {kNoNeeds, Needs{{1, 1}}, Needs{{4 * size, 3 * size}}}) {
      const Card card = bot.choose(state, needs, budget, stop);
      CHECK(holds(state.legal(), card) && card == plain.choose(state, needs, budget, stop));
    }
  }
}

void test_useful_replies(Random& random) {
  Stop stop;
  State state = any_position(random, 1 + int(random.below(6)));
  if (state.lead == kNoCard) state.play(random.pick(state.legal()));
  MoveValues moves = solve(simd::widest(), state, stop)->moves;
  const int best = moves.of[moves.best()];
  moves.cards = useful_replies(state.legal(), state.lead);
  CHECK(has_all(state.legal(), moves.cards) && moves.of[moves.best()] == best);
}

int minimax(const Position& position);

int after_trick(const Position& position, Card lead, Card reply) {
  const Position next = position.after(lead, reply);
  return gain(lead, reply) - (next.is_over() ? next.edge() : next.bounded(minimax(next)));
}

int after_lead(const Position& position, Card lead) {
  int worst = INT_MAX;
  for (Card reply : Each(position.hands[1]))
    worst = std::min(worst, after_trick(position, lead, reply));
  return worst;
}

int minimax(const Position& position) {
  int best = INT_MIN;
  for (Card lead : Each(position.hands[0])) best = std::max(best, after_lead(position, lead));
  return best;
}

// The search scores a race as a margin, whose exact value must name the table's winner. Returns
// whether the search then throws a win away.
bool test_horizon(Random& random, Search& search) {
  Stop stop;
  const State state = any_position(random, 5);
  const Needs needs{{1 + int(random.below(15)), 1 + int(random.below(15))}};
  const MoveValues winners = *Race(state, needs).winners(simd::widest(), stop);
  const Position position = Position::of(state, SearchBot::horizon(needs));
  const int behind = kPoint * (needs.of[state.turn] - needs.of[1 - state.turn]);
  bool can_win = false;
  for (Card card : Each(state.legal())) {
    const int ahead = state.lead == kNoCard ? after_lead(position, card)
                                            : -after_trick(position, state.lead, card);
    CHECK(winners.of[card] == (ahead > behind ? state.turn : 1 - state.turn));
    can_win |= ahead > behind;
  }
  const Card best = search.run(state, position.horizon, {.count = 2000}, false, stop).best;
  return can_win && winners.of[best] != state.turn;
}

// No rule tells the suits of a colour apart, or the colours, and so no guess may.
void test_symmetry(Random& random, int size) {
  const Position position = Position::of(any_position(random, size), {});
  const int flip = 16 * int(1 + random.below(3));
  const auto mirror = [&](Card card) { return has(kJokers, card) ? card : Card(card ^ flip); };
  Position mirrored{};
  for (int side = 0; side < kSeats; ++side)
    for (Card card : Each(position.hands[side])) mirrored.hands[side] |= bit(mirror(card));
  const network::Forecast wanted(network::kernel(simd::Path::kScalar), network::kWeights, position);
  for (simd::Path path : paths()) {
    const network::Forecast found(network::kernel(path), network::kWeights, mirrored);
    CHECK(found.value(0) == wanted.value(0));
    for (Card lead : Each(position.hands[0]))
      for (Card reply : Each(position.hands[1]))
        CHECK(found.guess(mirror(lead), mirror(reply)) == wanted.guess(lead, reply));
  }
}

}  // namespace

int main() {
  Random random(1, Purpose::kBot, 0);
  for (int round = 0; round < 40; ++round) test_tables(random, 1 + round % 6);
  test_tables(random, 7);
  int outcomes[3] = {};
  for (int round = 0; round < 500; ++round) {
    const int size = 1 + round % 5;
    ++outcomes[1 + test_race(random, size, u32(7 * size))];
  }
  for (int seen : outcomes) CHECK(seen > 30);
  for (int round = 0; round < 6; ++round) test_race(random, 7 + round % 2, 20);
  for (int round = 0; round < 4; ++round) test_race(random, 14, 6);
  test_paths_agree(random, 11);

  Stop stopped(0);
  CHECK(!solve(simd::widest(), any_position(random, 9), stopped));
  CHECK(!Race(any_position(random, 9), {{40, 40}}).winners(simd::widest(), stopped));

  for (int size : {1, 2, 3, 5, 9, 16, 27, 27}) test_search(random, size);
  for (int round = 0; round < 2000; ++round) test_useful_replies(random);
  for (int size = 1; size <= kHandSize; ++size) test_symmetry(random, size);
  Search search(simd::widest(), network::kWeights);
  int thrown = 0;
  for (int round = 0; round < 200; ++round) thrown += test_horizon(random, search);
  CHECK(thrown <= 2);
}
