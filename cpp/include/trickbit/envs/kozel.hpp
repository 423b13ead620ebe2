// Kozel for the vector environment.
#pragma once

#include "trickbit/envs/planes.hpp"
#include "trickbit/envs/vector.hpp"
#include "trickbit/kozel/bots/club.hpp"
#include "trickbit/kozel/bots/search.hpp"
#include "trickbit/kozel/deal.hpp"
#include "trickbit/kozel/objective.hpp"

namespace trickbit::envs {

struct Kozel {
  using Deal = kozel::View;  // one that knows every hand, and so follows what the play has shown
  using Observation = KozelObservation;
  static constexpr int kSeats = kozel::kSeats;

  kozel::Rules rules;
  kozel::Policy policy;  // some deal must stand, whichever trump can come up
  kozel::Objective objective = kozel::Objective::kPenalty;
  bool any_trump = false;  // each deal draws its own
  bool bar = true;         // on the team that does not lead first

  Deal deal(u64 seed, u64 index) const {
    const u32 luck = Random(seed, Purpose::kEnvironment, index).next32();
    const int leader = luck & 3, trump = any_trump ? luck >> 2 & 3 : rules.trump;
    const kozel::Rules dealt(rules.values, trump, rules.catch_penalty, rules.safe_points);
    Hand hands[kSeats];
    kozel::deal(dealt, policy, seed, index, hands);
    const kozel::State start(dealt, hands, leader, bar << kozel::team_of(leader + 1));
    return Deal(kozel::played_for(objective, start), 0, 0);
  }

  static const Line<kozel::State>& line(const Deal& deal) { return deal.line; }
  static void play(Deal& deal, Card card) { deal.see(card); }

  // What View::of gives, without replaying the deal.
  static kozel::View view(Deal deal, int seat) {
    deal.seat = u8(seat);
    for (int step = 1; step < kSeats; ++step) {
      const int other = kozel::next_seat(seat, step);
      deal.unseen |= deal.line.now.hands[other];
      deal.line.start.hands[other] = deal.line.now.hands[other] = 0;
    }
    return deal;
  }

  static void observe(const Deal& deal, int seat, simd::Path path, u8* out) {
    envs::observe(deal, seat, deal.now().cards() ^ deal.now().hands[seat]).write(path, out);
  }

  int reward(const kozel::State& end, int seat) const {
    return kozel::final_value(end, objective, kozel::team_of(seat));
  }

  class Bots {
   public:
    Bots(const Kozel& game, simd::Path path) : policy_(game.policy), path_(path) {}

    Card choose(Seat bot, const Deal& deal, u64 count, Random& random, Stop& stop) const {
      const kozel::View seen = view(deal, deal.now().turn);
      if (bot == Seat::kRules) return kozel::club_card(seen);
      const auto card = bot == Seat::kSolver ? kozel::solver_card : kozel::search_card;
      return card(seen, policy_, kozel::Stakes(), count, random, stop, path_);
    }

   private:
    kozel::Policy policy_;
    simd::Path path_;
  };
};

}  // namespace trickbit::envs
