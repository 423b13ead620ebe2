// Every vector path plays what the scalar rules play, from positions of every kind side by side.
#include <vector>

#include "check.hpp"
#include "trickbit/duel/playouts.hpp"
#include "trickbit/kozel/playouts.hpp"
#include "trickbit/search/perft.hpp"
#include "trickbit/search/playout.hpp"

using namespace trickbit;

namespace {

void share_out(Random& random, Hand deck, int seats, int size, Hand* hands) {
  for (int i = 0; i < seats * size; ++i) {
    const Hand card = bit(random.pick(deck));
    deck ^= card, hands[i % seats] |= card;
  }
}

template <class State>
State played_on(Random& random, State state, int cards) {
  for (int n = int(random.below(u32(cards + 1))); n > 0 && !state.is_over(); --n)
    state.play(random.pick(state.legal()));
  return state;
}

kozel::State any_kozel(Random& random) {
  using namespace kozel;
  constexpr u16 kDecks[] = {kDeck36, kDeck32Sevens, kDeck32Sixes, kDeck28, kDeck24};
  const Rules rules(kDecks[random.below(5)], int(random.below(4)), 4 * int(random.below(4)),
                    30 + int(random.below(2)));
  const int size = random.below(2) ? rules.hand_size() : 1 + int(random.below(6));
  const int leader = int(random.below(4));
  Hand hands[4] = {};
  share_out(random, rules.deck(), 4, size, hands);
  const Card first = random.below(4) ? kNoCard : random.pick(hands[leader]);
  const State state(rules, hands, leader, int(random.below(4)), first);
  return played_on(random, state, random.below(2) ? 3 : 4 * size);
}

duel::State any_duel(Random& random) {
  const int size = random.below(2) ? duel::kHandSize : 1 + int(random.below(26));
  Hand hands[2] = {};
  share_out(random, kAllCards, 2, size, hands);
  return played_on(random, duel::State(hands, int(random.below(2))),
                   random.below(2) ? 1 : 2 * size);
}

// `play(path, each, out, workers)` must not care about the path or the workers.
template <class Value, class Play>
void compare_paths(size_t states, Play play) {
  for (size_t each : {1, 3, 64, 150}) {
    std::vector<Value> wanted(states * each), found(states * each);
    play(simd::Path::kScalar, each, wanted.data(), 1);
    for (auto path : {simd::Path::kNeon, simd::Path::kAvx2, simd::Path::kAvx512}) {
      if (!simd::runs(simd::widest(), path)) continue;
      play(path, each, found.data(), 3);
      CHECK(found == wanted);
    }
  }
}

// Among the draws that are kept, every choice that the range serves is exactly as common as
// another.
void check_fair(u16 range, int n) {
  std::vector<int> times(static_cast<size_t>(n));
  Draws draws{};
  for (u32 draw = 0; draw <= 0xFFFF; ++draw) {
    draws.of[0] = u16(draw);
    if (u16(draw * range) >= least_fair_product(range)) ++times[size_t(draws.choose(0, n))];
  }
  CHECK(std::count(times.begin(), times.end(), times[0]) == n);
}

}  // namespace

int main() {
  // The twentieth word of NumPy's SFC64 from the same state.
  u64 a = 1, b = 2, c = 3, word = 0;
  for (u64 counter = 1; counter <= 20; ++counter) sfc64_step(a, b, c, counter, word);
  CHECK(word == 0xcd527698dd821546);

  Random random(1, Purpose::kBot, 0);
  Stop stop;
  std::vector<kozel::State> kozels;
  std::vector<duel::State> duels;
  for (int i = 0; i < 131; ++i)
    kozels.push_back(any_kozel(random)), duels.push_back(any_duel(random));

  for (auto objective : {kozel::Objective::kPoints, kozel::Objective::kPenalty})
    compare_paths<i8>(kozels.size(), [&](simd::Path path, size_t each, i8* out, int workers) {
      kozel::playouts(
          path, [&](size_t i) { return kozels[i]; }, kozels.size(), each, objective,
          int(each % 4 % 3) - 1, ~each, out, workers, stop);
    });
  compare_paths<i16>(duels.size(), [&](simd::Path path, size_t each, i16* out, int workers) {
    duel::playouts(
        path, [&](size_t i) { return duels[i]; }, duels.size(), each, int(each % 4 % 3) - 1, ~each,
        out, workers, stop);
  });

  for (int size = 2; size <= kozel::kLargestHand; ++size)
    for (int n = 1; n <= size; ++n) check_fair(kozel::detail::kDrawRange[size_t(size)], n);
  for (int size = 2; size <= duel::kHandSize; ++size) check_fair(u16(size), size);

  for (size_t i = 0; i < 20; ++i) {
    CHECK(perft(kozels[i], 7, 1, stop) == perft(kozels[i], 7, 3, stop));
    CHECK(playout(kozels[i], random).is_over() && playout(duels[i], random).is_over());
  }
}
