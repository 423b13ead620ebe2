// Duel for the vector environment.
#pragma once

#include <optional>

#include "trickbit/duel/bots.hpp"
#include "trickbit/duel/deal.hpp"
#include "trickbit/envs/planes.hpp"
#include "trickbit/envs/vector.hpp"

namespace trickbit::envs {

struct Duel {
  using Deal = Line<duel::State>;
  using Observation = DuelObservation;
  static constexpr int kSeats = duel::kSeats;

  Deal deal(u64 seed, u64 index) const {
    Hand hands[kSeats];
    duel::deal(seed, index, hands);
    return Deal(duel::State(hands, duel::first_leader(hands)));
  }

  static const Deal& line(const Deal& deal) { return deal; }
  static void play(Deal& deal, Card card) { deal.play(card); }

  static void observe(const Deal& deal, int seat, simd::Path path, u8* out) {
    envs::observe(deal, seat).write(path, out);
  }

  int reward(const duel::State& end, int seat) const {
    return end.points[seat] - end.points[1 - seat];
  }

  class Bots {
   public:
    Bots(const Duel&, simd::Path path) : path_(path) {}

    Card choose(Seat bot, const Deal& deal, u64 count, Random&, Stop& stop) {
      if (bot == Seat::kRules) return duel::greedy_card(deal.now);
      if (!search_) search_.emplace(path_);
      return search_->choose(deal.now, duel::kNoNeeds, {Stop::kNoLimit, count}, stop);
    }

   private:
    simd::Path path_;
    std::optional<duel::SearchBot> search_;
  };
};

}  // namespace trickbit::envs
