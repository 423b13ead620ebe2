// The vector environment stays inside its buffers, and shows what a seat's own View would.
#include <vector>

#include "check.hpp"
#include "trickbit/envs/kozel.hpp"

using namespace trickbit;
using namespace trickbit::envs;

// Without the searching bots, which take long to compile and have tests of their own.
struct Quick : Kozel {
  struct Bots {
    Bots(const Kozel&, simd::Path) {}
    Card choose(Seat, const Deal& deal, u64, Random&, Stop&) const {
      return kozel::club_card(view(deal, deal.now().turn));
    }
  };
};

int main() {
  constexpr size_t kGames = 37, kBytes = KozelObservation::kBytes;
  for (auto path :
       {simd::Path::kScalar, simd::Path::kNeon, simd::Path::kAvx2, simd::Path::kAvx512}) {
    if (!simd::runs(simd::widest(), path)) continue;
    std::vector<u8> seen(kGames * kBytes), masks(kGames * kColumns), done(kGames);
    std::vector<u8> finals(4 * kGames * kBytes), wanted(kBytes), cards(kGames);
    std::vector<std::int64_t> turns(kGames);
    std::vector<float> rewards(4 * kGames);
    const Kozel game{kozel::Rules(kozel::kDeck36), kozel::kDefaultPolicy,
                     kozel::Objective::kPenalty, true};
    VectorEnv<Quick> env(
        Quick{game},
        {kGames, {Seat::kCaller, Seat::kRandom, Seat::kCaller, Seat::kRules}, 1, 2, path},
        {seen.data(), masks.data(), turns.data(), rewards.data(), done.data(), finals.data()});
    Stop stop;
    Random random(1, Purpose::kBot, 0);
    env.restart(1, stop);
    for (int step = 0; step < 60; ++step) {
      for (size_t i = 0; i < kGames; ++i) {
        const auto view = kozel::View::of(env.line(i), int(turns[i]));
        observe(view).write(simd::Path::kScalar, wanted.data());
        CHECK(std::equal(wanted.begin(), wanted.end(), &seen[i * kBytes]));
        cards[i] = random.pick(view.legal());
        CHECK(masks[i * kColumns + cards[i]] == 1);
      }
      CHECK(env.step(cards.data(), stop) == kGames);
    }
    std::fill(cards.begin(), cards.end(), 255);
    CHECK(env.step(cards.data(), stop) == 0);
  }
}
