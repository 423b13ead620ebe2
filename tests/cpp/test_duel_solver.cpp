// The table and the race against plain minimax, on every vector path that this CPU runs.
#undef NDEBUG
#include <cstdio>
#include <map>
#include <tuple>

#include "trickbit/duel/race.hpp"
#include "trickbit/random.hpp"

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
#if defined(TRICKBIT_EMULATE_AVX512)
  if (found.back() == Path::kAvx2) found.push_back(Path::kAvx512);
#endif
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
        assert(table->covers(state));
        const MoveValues moves = table->moves(state);
        const int so_far = state.points[state.turn] - state.points[1 - state.turn];
        for (Card card : Each(state.legal()))
          assert(moves.of[card] == so_far + margin_after(state, card, memo));
      }
    }
    const Solution solution = *solve(path, start, stop);
    State end = start;
    for (int i = 0; i < solution.length; ++i) end.play(solution.line[i]);
    assert(end.is_over() && solution.value == margin(start, memo));
    assert(end.points[start.turn] - end.points[1 - start.turn] == solution.value);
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
      assert((winner = winners.of[card]) == winner_after(state, card, needs.of, memo));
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
    assert(std::ranges::equal(solve(path, state, stop)->moves.of, wanted.moves.of));
    assert(std::ranges::equal(race.spare(path, 0, stop)->of, spare.of));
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
  for (int seen : outcomes) assert(seen > 30);
  for (int round = 0; round < 6; ++round) test_race(random, 7 + round % 2, 20);
  for (int round = 0; round < 4; ++round) test_race(random, 14, 6);
  test_paths_agree(random, 11);

  Stop stopped(0);
  assert(!solve(simd::widest(), any_position(random, 9), stopped));
  assert(!Race(any_position(random, 9), {{40, 40}}).winners(simd::widest(), stopped));
  std::puts("ok");
}
