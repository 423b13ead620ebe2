// Kozel's deals as the episodes of a vector environment.
#pragma once

#include "trickbit/kozel/bots/club.hpp"
#include "trickbit/kozel/bots/search.hpp"
#include "trickbit/kozel/deal.hpp"
#include "trickbit/kozel/match_rules.hpp"
#include "trickbit/kozel/observation.hpp"
#include "trickbit/kozel/states.hpp"
#include "trickbit/search/vector_env.hpp"

namespace trickbit::kozel {

struct Episodes : Game {
  using Observation = kozel::Observation;
  using Actions = envs::Actions<64>;
  static constexpr int kSeats = kozel::kSeats;

  MatchRules rules;  // some deal must stand, whichever trump can come up
  int trump = -1;    // or -1 for each deal to draw its own
  Objective objective = Objective::kPenalty;
  bool bar = true;
  double first_deals = 0;  // the share of the deals that are played as a match's first

  Deal deal(u64 seed, u64 index) const {
    Random random(seed, Purpose::kEnvironment, index);
    const u32 luck = random.next32();
    const bool is_first = random.next32() < first_deals * 0x1p32;
    Rules dealt = with_trump(trump < 0 ? luck >> 2 & 3 : trump);
    Hand hands[kSeats];
    kozel::deal(dealt, rules.policy, seed, index, hands);
    int leader = luck & 3;
    while (is_first && !has(hands[leader], rules.first_leader)) leader = next_seat(leader);
    const DealTerms terms = rules.terms(is_first, leader);
    dealt.catch_penalty = u8(terms.catch_penalty);
    const State start(dealt, hands, leader, bar ? terms.barred : 0, terms.first_lead);
    return {View(played_for(objective, start), 0, 0), true, terms.shown};
  }

  // The caller's deal, as the objective plays it.
  Deal adopted(Deal deal) const {
    Line<State>& played = deal.view.line;
    played.now = played_for(objective, played.now);
    played.start.rules = played.now.rules;
    return deal;
  }

  // Whether the policy is so strict that a deal takes more than a few shuffles.
  bool deals_slowly() const {
    Hand hands[kSeats];
    u32 redeals = 0;
    for (int i = 0; i < 8; ++i)
      redeals += kozel::deal(with_trump(trump < 0 ? i % 4 : trump), rules.policy, 0, u64(i), hands);
    return redeals > 32;
  }

  Rules with_trump(int suit) const {
    return Rules(rules.play.values, suit, rules.play.catch_penalty, rules.play.safe_points);
  }

  int reward(const Deal& deal, int seat) const {
    return kozel::returns(deal.view.now(), seat, objective);
  }

  static Actions legal(const Deal& deal) { return {deal.view.now().legal()}; }

  TRICKBIT_INLINE static Observation observe(const Deal& deal, int seat) {
    return kozel::observe(deal.view, seat, deal.hidden_from(seat));
  }

  // What View::of gives, without replaying the deal.
  static View view(const Deal& deal, int seat) {
    View seen = deal.view;
    State& start = seen.line.start;
    const Hand known = start.hands[seat] | deal.shown | bit(start.first_lead);
    seen.seat = u8(seat);
    seen.unseen = deal.hidden_from(seat);
    for (int of = 0; of < kSeats; ++of) {
      start.hands[of] &= known;
      seen.line.now.hands[of] &= known;
    }
    return seen;
  }

  class Bots {
   public:
    Bots(const Episodes& episodes, simd::Path path) : policy_(episodes.rules.policy), path_(path) {}

    Action choose(envs::Player bot, const Deal& deal, u64 count, Random& random, Stop& stop) const {
      const View seen = view(deal, deal.view.now().turn);
      if (bot == envs::Player::kRules) return club_card(seen);
      const auto card = bot == envs::Player::kSolver ? solver_card : search_card;
      return card(seen, deal.screened ? policy_ : Policy{}, MatchEquity(), count, random, stop,
                  path_);
    }

   private:
    Policy policy_;
    simd::Path path_;
  };
};

}  // namespace trickbit::kozel
