// The batch kernels against the scalar rules, on buffers of the exact size, and both states.
#include <vector>

#include "check.hpp"
#include "trickbit/duel/batch.hpp"
#include "trickbit/kozel/batch.hpp"
#include "trickbit/kozel/odds.hpp"
#include "trickbit/kozel/view.hpp"

using namespace trickbit;
using simd::Path;

template <class T>
Strided whole(const std::vector<T>& items) {
  return Strided::of(items.data(), items.size());
}

void kozel_kernels(Path path, const kozel::Rules& rules, size_t n) {
  using namespace kozel;
  const Policy policy{15, true, 5, n % 2 == 0, true, true};
  Stop stop;
  std::vector<Hand> hands(4 * n);
  deal_many(path, rules, policy, 9, n, n, hands.data(), 2, stop);
  for (size_t i = 0; i < n; ++i) {
    Hand wanted[4];
    deal(rules, policy, 9, n + i, wanted);
    CHECK(std::equal(wanted, wanted + 4, &hands[4 * i]));
  }

  deal_many(path, rules, Policy{}, 9, 0, n, hands.data(), 1, stop);
  std::vector<u8> reasons(4 * n), tricks(4 * n), winners(n);
  Random random(1, Purpose::kPlayout, n);
  for (size_t i = 0; i < 4 * n; ++i) tricks[i] = random.pick(hands[i]);
  CHECK(check_hands(path, rules, policy, whole(hands), whole(reasons), 1, stop) == 4 * n);
  CHECK(trick_winners(path, rules, whole(tricks), winners.data(), 1, stop) == n);
  for (size_t i = 0; i < 4 * n; ++i) CHECK(reasons[i] == hand_reasons(rules, policy, hands[i]));
  for (size_t i = 0; i < n; ++i) CHECK(winners[i] == trick_winner(rules, &tricks[4 * i]));

  if (n == 0) return;
  hands[n] ^= bit(rules.top), tricks[n] = 200;
  CHECK(check_hands(path, rules, policy, whole(hands), whole(reasons), 1, stop) == n);
  CHECK(trick_winners(path, rules, whole(tricks), winners.data(), 1, stop) == n / 4);
}

void duel_kernels(Path path, size_t n) {
  Stop stop;
  Random random(2, Purpose::kPlayout, n);
  std::vector<Card> leads(n), replies(n);
  std::vector<duel::Score> scores(n);
  for (size_t i = 0; i < n; ++i)
    leads[i] = random.pick(kAllCards), replies[i] = random.pick(kAllCards ^ bit(leads[i]));
  CHECK(duel::scores(path, whole(leads), whole(replies), scores.data(), 1, stop) == n);
  for (size_t i = 0; i < n; ++i) CHECK(scores[i] == duel::score(leads[i], replies[i]));
}

template <class State>
Line<State> play_out(const State& start, u64 index) {
  Random random(3, Purpose::kPlayout, index);
  Line<State> line(start);
  while (!line.now.is_over()) {
    const State before = line.now;
    line.play(random.pick(line.now.legal()));
    const Card card = line.undo();
    CHECK(line.now == before);
    line.play(card);
  }
  return line;
}

int main() {
  // The first known answer of Random123's philox4x32-10.
  CHECK(philox::block(0, Purpose{}, 0, 0) ==
        std::array<u32, 4>{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8});

  using namespace kozel;
  const u16 decks[] = {kDeck24, kDeck28, kDeck32Sixes, kDeck32Sevens, kDeck36};
  for (Path path : {Path::kScalar, Path::kNeon, Path::kAvx2, Path::kAvx512}) {
    if (!simd::runs(simd::widest(), path)) continue;
    for (size_t n : {0u, 1u, 15u, 64u, 67u, 2049u}) {
      for (u16 deck : decks) kozel_kernels(path, Rules(deck, int(n % 4)), n);
      duel_kernels(path, n);
    }
  }

  for (u64 i = 0; i < 200; ++i) {
    const Rules rules(decks[i % 5], int(i % 4));
    Hand hands[4];
    deal(rules, kDefaultPolicy, 4, i, hands);
    const auto line = play_out(State(rules, hands, int(i % 3), int(i % 4)), i);
    CHECK(line.now.caught() || line.now.points[0] + line.now.points[1] == kAllPoints);
    CHECK(View::of(line, int(i % 4)).agrees(line.now.hands));

    duel::deal(4, i, hands);
    const auto end = play_out(duel::State(hands, duel::first_leader(hands)), i).now;
    CHECK(end.points[0] + end.points[1] == 250 || end.points[0] + end.points[1] == 260);
  }

  Stop stop;
  CHECK(standing_deals(Rules(), Policy{}, true, stop) == 99'561'092'450'391'000);  // 32! / 8!^4
}
