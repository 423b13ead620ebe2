// Match equity: what the outcomes of a deal are worth to a team.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <vector>

#include "trickbit/kozel/objective.hpp"

namespace trickbit::kozel {

class MatchEquity {
 public:
  static constexpr int kPenalty = 1024;  // the worth of one penalty in a deal played by itself
  static constexpr int kMostPenalty = 127;

  // A deal by itself: every penalty counts alike.
  MatchEquity() {
    for (int margin = -kMostPenalty; margin <= kMostPenalty; ++margin) {
      at(margin) = margin * kPenalty;
      in_penalties_[place(margin)] = margin;
    }
  }

  // A deal of a match, which is worth the chance of winning that match. The team loses it after
  // `own` more penalties and the other after `other`; a penalty of n now costs
  // `factor * n + extra`.
  MatchEquity(int own, int other, int factor, int extra) {
    assert(own > 0 && other > 0);
    const auto cost = [&](int margin) { return margin ? factor * std::abs(margin) + extra : 0; };
    // A margin after the eggs, less any penalties beyond those that end the match.
    const auto counted = [&, own, other](int margin) {
      return margin < 0 ? -std::min(cost(margin), own) : std::min(cost(margin), other);
    };
    if (const int excess = std::min(own, other) - kHorizon; excess > 0) {
      own -= excess;
      other -= excess;
    }
    own = std::min(own, 2 * kHorizon);
    other = std::min(other, 2 * kHorizon);
    std::vector<int> chances(size_t(own * other));
    const auto chance = [&](int a, int b) {
      return a <= 0 ? 0 : b <= 0 ? kCertain : chances[size_t((a - 1) * other + b - 1)];
    };
    // Later deals are taken to be even, and to cost the loser 2, 4 and 6 as 10 to 9 to 1.
    for (int a = 1; a <= own; ++a)
      for (int b = 1; b <= other; ++b) {
        const auto either = [&](int n) { return chance(a - n, b) + chance(a, b - n); };
        chances[size_t((a - 1) * other + b - 1)] =
            (10 * either(2) + 9 * either(4) + either(6)) / 40;
      }
    const auto after = [&](int margin) {
      return margin < 0 ? chance(own - cost(margin), other) : chance(own, other - cost(margin));
    };
    // The search's constants are in penalties, so the usual outcomes keep their usual spread.
    const std::int64_t spread = std::max(after(4) - after(-4), kCertain / 64);
    for (int margin = -kMostPenalty; margin <= kMostPenalty; ++margin)
      at(margin) = int(std::int64_t{after(margin) - after(0)} * 8 * kPenalty / spread) +
                   margin * kPenalty / 32;  // so that a settled match is still played properly

    // For people, the scale is such that taking 4 and giving 4 lie as far apart as they count.
    const bool settled = after(4) - after(-4) < spread;
    const double scale = double(counted(4) - counted(-4)) / double(spread);
    for (int margin = -kMostPenalty; margin <= kMostPenalty; ++margin) {
      const double worth = settled ? counted(margin) : scale * (after(margin) - after(0));
      in_penalties_[place(margin)] = std::round(100 * worth) / 100;  // the chances are truncated
    }
  }

  // `margin` is the other team's penalty less the team's own.
  int of(int margin) const { return worth_[place(margin)]; }

  // The same worth as advice gives it: in penalties, and with nothing added to break ties.
  double in_penalties(int margin) const { return in_penalties_[place(margin)]; }

  // A finished deal. Card points only break ties.
  int of(const State& end, int team) const {
    return of(final_value(end, Objective::kPenalty, team)) +
           (end.caught() ? 0 : 2 * (end.points[team] - kAllPoints / 2));
  }

 private:
  static constexpr int kCertain = 1 << 20;
  static constexpr int kHorizon = 32;  // a longer match is played as one of this length

  static size_t place(int margin) {
    return size_t(std::clamp(margin, -kMostPenalty, kMostPenalty) + kMostPenalty);
  }

  int& at(int margin) { return worth_[place(margin)]; }

  std::array<int, 2 * kMostPenalty + 1> worth_;
  std::array<double, 2 * kMostPenalty + 1> in_penalties_;
};

}  // namespace trickbit::kozel
