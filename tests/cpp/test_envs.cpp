// The vector environment stays inside its buffers, and shows what a seat's own View would.
#include <vector>

#include "check.hpp"
#include "trickbit/kozel/episodes.hpp"

using namespace trickbit;
using namespace trickbit::envs;

// Without the searching bots, which take long to compile and have tests of their own.
struct Quick : kozel::Episodes {
  struct Bots {
    Bots(const Episodes&, simd::Path) {}
    Action choose(Player, const Deal& deal, u64, Random&, Stop&) const {
      return kozel::club_card(view(deal, deal.view.now().turn));
    }
  };
};

// Two seats count to 20, each adding 1 by the action 5, or 3 by the action 66, which is no card.
struct Counting {
  struct State {
    static constexpr int kMostCards = 20;
    int total = 0, turn = 0;

    bool is_over() const { return total >= 20; }
    void play(Action action) {
      total += action == 66 ? 3 : 1;
      turn ^= 1;
    }
  };
  using Deal = Line<State>;
  using Observation = envs::Observation<1>;
  using Actions = envs::Actions<67>;
  static constexpr int kSeats = 2;

  Deal deal(u64, u64) const { return Deal(State()); }
  bool deals_slowly() const { return false; }
  int reward(const Deal& deal, int seat) const { return deal.now.turn == seat ? -1 : 1; }
  static const Deal& line(const Deal& deal) { return deal; }
  static Actions legal(const Deal&) { return {{bit(5), bit(66 - 64)}}; }
  static void play(Deal& deal, Action action) { deal.play(action); }
  static Observation observe(const Deal& deal, int) { return {{}, {}, 0, {u8(deal.now.total)}}; }

  struct Bots {
    Bots(const Counting&, simd::Path) {}
    Action choose(Player, const Deal&, u64, Random&, Stop&) const { return 5; }
  };
};

void actions_need_not_be_cards() {
  constexpr size_t kBytes = Counting::Observation::kBytes;
  std::vector<u8> seen(kBytes), mask(67), finals(2 * kBytes), wanted(67);
  u8 done;
  std::int64_t turn;
  float rewards[2];
  VectorEnv<Counting> env({}, {1, {Player::kCaller, Player::kRandom}},
                          {seen.data(), mask.data(), &turn, rewards, &done, finals.data()});
  Stop stop;
  env.restart(1, stop);
  wanted[5] = wanted[66] = 1;
  CHECK(mask == wanted);
  for (Action illegal : {Action{2}, Action{65}, Action{69}})
    CHECK(env.step(&illegal, nullptr, stop) == 0);
  int replies[256] = {};
  for (int step = 0; step < 100; ++step) {
    const Action action = 66;
    CHECK(env.step(&action, nullptr, stop) == 1);
    if (!done) ++replies[env.line(0).cards[env.line(0).length - 1]];
  }
  CHECK(replies[5] > 20 && replies[66] > 20);
}

int main() {
  actions_need_not_be_cards();
  constexpr size_t kGames = 37, kBytes = kozel::Observation::kBytes;
  for (auto path :
       {simd::Path::kScalar, simd::Path::kNeon, simd::Path::kAvx2, simd::Path::kAvx512}) {
    if (!simd::runs(simd::widest(), path)) continue;
    std::vector<u8> seen(kGames * kBytes), masks(kGames * kColumns), done(kGames);
    std::vector<u8> finals(4 * kGames * kBytes), wanted(kBytes), cards(kGames);
    std::vector<std::int64_t> turns(kGames);
    std::vector<float> rewards(4 * kGames);
    Quick game;
    game.rules.play = kozel::Rules(kozel::kDeck36);
    game.first_deals = 0.5;
    VectorEnv<Quick> env(
        game,
        {kGames, {Player::kCaller, Player::kRandom, Player::kCaller, Player::kRules}, 1, 2, path},
        {seen.data(), masks.data(), turns.data(), rewards.data(), done.data(), finals.data()});
    Stop stop;
    Random random(1, Purpose::kBot, 0);
    env.restart(1, stop);
    for (int step = 0; step < 60; ++step) {
      for (size_t i = 0; i < kGames; ++i) {
        const auto view = kozel::View::of(env.line(i), int(turns[i]), env.deal(i).shown);
        const auto quick = Quick::view(env.deal(i), view.seat);
        CHECK(quick.line.start == view.line.start && quick.now() == view.now());
        CHECK(quick.unseen == view.unseen);
        observe(view).write(simd::Path::kScalar, wanted.data());
        CHECK(std::equal(wanted.begin(), wanted.end(), &seen[i * kBytes]));
        cards[i] = random.pick(view.legal());
        CHECK(masks[i * kColumns + cards[i]] == 1);
      }
      CHECK(env.step(cards.data(), nullptr, stop) == kGames);
    }
    std::fill(cards.begin(), cards.end(), 255);
    CHECK(env.step(cards.data(), nullptr, stop) == 0);
  }
}
