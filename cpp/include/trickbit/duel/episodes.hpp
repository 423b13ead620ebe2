// Duel's deals as the episodes of a vector environment.
#pragma once

#include <optional>

#include "trickbit/duel/bots.hpp"
#include "trickbit/duel/deal.hpp"
#include "trickbit/duel/observation.hpp"
#include "trickbit/duel/states.hpp"
#include "trickbit/search/vector_env.hpp"

namespace trickbit::duel {

struct Episodes : Game {
  using Observation = duel::Observation;
  using Actions = envs::Actions<64>;
  static constexpr int kSeats = duel::kSeats;

  Deal deal(u64 seed, u64 index) const {
    Hand hands[kSeats];
    duel::deal(seed, index, hands);
    return Deal(State(hands, first_leader(hands)));
  }

  bool deals_slowly() const { return false; }
  int reward(const Deal& deal, int seat) const { return duel::returns(deal.now, seat); }

  static Actions legal(const Deal& deal) { return {deal.now.legal()}; }
  TRICKBIT_INLINE static Observation observe(const Deal& deal, int seat) {
    return duel::observe(deal, seat);
  }

  class Bots {
   public:
    Bots(const Episodes&, simd::Path path) : path_(path) {}

    Action choose(envs::Player bot, const Deal& deal, u64 count, Random&, Stop& stop) {
      if (bot == envs::Player::kRules) return greedy_card(deal.now);
      if (!search_) search_.emplace(path_);
      return search_->choose(deal.now, kNoNeeds, {Stop::kNoLimit, count}, stop);
    }

   private:
    simd::Path path_;
    std::optional<SearchBot> search_;
  };
};

}  // namespace trickbit::duel
