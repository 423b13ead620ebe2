// Straightforward scalar C++ for the core's batch calls, with no check of the input.
#include <algorithm>
#include <numeric>
#include <random>

#include "trickbit/duel/score.hpp"
#include "trickbit/kozel/redeal.hpp"
#include "trickbit/kozel/trick.hpp"

using namespace trickbit;

namespace {

constexpr kozel::Rules kRules;

// By the card led and the card played; 0 cannot win.
const auto kBids = [] {
  std::array<std::array<u8, 64>, 64> bids{};
  for (Card led : Each(kRules.deck()))
    for (Card card : Each(kRules.class_of(led) | kRules.trumps))
      bids[led][card] = u8(4 * kRules.strength(card));
  return bids;
}();

const auto kScores = [] {
  std::array<std::array<duel::Score, 64>, 64> scores{};
  for (Card lead : Each(kAllCards))
    for (Card reply : Each(kAllCards)) scores[lead][reply] = duel::score(lead, reply);
  return scores;
}();

}  // namespace

extern "C" void look_up_winners(const Card* cards, u8* winners, size_t n) {
  for (size_t i = 0; i < n; ++i, cards += 4) {
    int best = 0;
#pragma GCC unroll 4
    for (int k = 0; k < 4; ++k) {
      const int bid = kBids[cards[0]][cards[k]] + k;
      best = bid > best ? bid : best;
    }
    winners[i] = u8(best & 3);
  }
}

extern "C" void look_up_scores(const Card* leads, const Card* replies, duel::Score* out, size_t n) {
  for (size_t i = 0; i < n; ++i) out[i] = kScores[leads[i]][replies[i]];
}

extern "C" void shuffle_deals(Hand* hands, size_t n) {
  std::mt19937_64 generator(1);
  Hand cards[32];
  for (int i = 0; i < 32; ++i) cards[i] = bit(nth(kRules.deck(), i));
  while (n > 0) {
    std::shuffle(cards, cards + 32, generator);
    for (int seat = 0; seat < 4; ++seat)
      hands[seat] = std::accumulate(cards + 8 * seat, cards + 8 * seat + 8, Hand{0});
    if (kozel::stands(kRules, kozel::kDefaultPolicy, hands)) {
      hands += 4;
      --n;
    }
  }
}
