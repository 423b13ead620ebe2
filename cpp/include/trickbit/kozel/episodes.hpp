// Kozel's deals as the episodes of a vector environment.
#pragma once

#include "trickbit/kozel/bots/club.hpp"
#include "trickbit/kozel/bots/search.hpp"
#include "trickbit/kozel/deal.hpp"
#include "trickbit/kozel/objective.hpp"
#include "trickbit/kozel/observation.hpp"
#include "trickbit/search/vector_env.hpp"

namespace trickbit::kozel {

struct Episodes {
  using Deal = View;  // one that knows every hand, and so follows what the play has shown
  using Observation = kozel::Observation;
  using Actions = envs::Actions<64>;
  static constexpr int kSeats = kozel::kSeats;

  Rules rules;
  Policy policy;  // some deal must stand, whichever trump can come up
  Objective objective = Objective::kPenalty;
  bool any_trump = false;  // each deal draws its own
  bool bar = true;         // on the team that does not lead first

  Deal deal(u64 seed, u64 index) const {
    const u32 luck = Random(seed, Purpose::kEnvironment, index).next32();
    const int leader = luck & 3, trump = any_trump ? luck >> 2 & 3 : rules.trump;
    const Rules dealt(rules.values, trump, rules.catch_penalty, rules.safe_points);
    Hand hands[kSeats];
    kozel::deal(dealt, policy, seed, index, hands);
    const State start(dealt, hands, leader, bar << team_of(leader + 1));
    return Deal(played_for(objective, start), 0, 0);
  }

  // Whether the policy is so strict that a deal takes more than a few shuffles.
  bool deals_slowly() const {
    Hand hands[kSeats];
    u32 redeals = 0;
    for (u64 index = 0; index < 8; ++index) redeals += kozel::deal(rules, policy, 0, index, hands);
    return redeals > 32;
  }

  int reward(const Deal& deal, int seat) const { return returns(deal.now(), seat, objective); }

  static const Line<State>& line(const Deal& deal) { return deal.line; }
  static Actions legal(const Deal& deal) { return {deal.now().legal()}; }
  static void play(Deal& deal, Action card) { deal.see(card); }

  TRICKBIT_INLINE static Observation observe(const Deal& deal, int seat) {
    return kozel::observe(deal, seat, deal.now().cards() ^ deal.now().hands[seat]);
  }

  // What View::of gives, without replaying the deal.
  static View view(Deal deal, int seat) {
    deal.seat = u8(seat);
    for (int step = 1; step < kSeats; ++step) {
      const int other = next_seat(seat, step);
      deal.unseen |= deal.line.now.hands[other];
      deal.line.start.hands[other] = deal.line.now.hands[other] = 0;
    }
    return deal;
  }

  class Bots {
   public:
    Bots(const Episodes& episodes, simd::Path path) : policy_(episodes.policy), path_(path) {}

    Action choose(envs::Player bot, const Deal& deal, u64 count, Random& random, Stop& stop) const {
      const View seen = view(deal, deal.now().turn);
      if (bot == envs::Player::kRules) return club_card(seen);
      const auto card = bot == envs::Player::kSolver ? solver_card : search_card;
      return card(seen, policy_, MatchEquity(), count, random, stop, path_);
    }

   private:
    Policy policy_;
    simd::Path path_;
  };
};

}  // namespace trickbit::kozel
