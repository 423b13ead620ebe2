// Which of the deals that agree with a view are likely, given how the other seats have played.
#pragma once

#include <vector>

#include "trickbit/kozel/bots/policy_network.hpp"
#include "trickbit/kozel/sample.hpp"

namespace trickbit::kozel {

// One way that things might stand.
struct Guess {
  Hand hands[kSeats];
  u8 careless = 0;  // a bit for each seat that is taken to play at random
};

// Draws deals uniformly, and weighs each by the chance that the cards seen would have been played
// from it. A seat plays either roughly by the policy network or at random, and its cards tell
// which.
class Belief {
 public:
  // `screen` is as for the Sampler. It is left aside if the view contradicts it, or if it is so
  // harsh that counting it would use up the time to think.
  Belief(const View& view, const Policy& screen, const PolicyNetwork& network, Stop& stop)
      : view_(view), network_(network), sampler_(view, screen, stop, kEffort) {
    assert(view.is_possible());
    if (sampler_.empty()) sampler_ = Sampler(view, Policy{}, stop);
  }

  // Weighs `n` more deals.
  void widen(Random& random, int n) {
    for (; n > 0 && deals_.size() < kMostDeals; --n) {
      Deal deal;
      // A view with few deals has each of them weighed once, which leaves no error of sampling.
      if (sampler_.ranks() > kFewDeals)
        sampler_.draw(random, deal.hands);
      else if (next_rank_ > 0)
        return;
      else
        return weigh_all();
      weigh(deal);
    }
  }

  double total_weight() const { return ends_.back(); }

  // Forgets the deals, so that the next guesses are independent of the earlier ones.
  void restart(Random& random) {
    place_ = random.next32();
    if (next_rank_ == 0) {
      deals_.clear();
      ends_.clear();
    }
  }

  // A deal by its weight. Successive guesses are spread evenly over the weights.
  Guess guess(Random& random) {
    assert(!deals_.empty());
    place_ += 0x9E3779B9;  // the golden ratio
    const double point = ends_.back() * (place_ * 0x1p-32);
    const auto end = std::upper_bound(ends_.begin(), ends_.end() - 1, point);
    const Deal& deal = deals_[size_t(end - ends_.begin())];
    Guess guess;
    std::copy_n(deal.hands, kSeats, guess.hands);
    const u32 word = random.next32();
    for (int seat = 0; seat < kSeats; ++seat)
      guess.careless |= u8((u8(word >> 8 * seat) < deal.careless[seat]) << seat);
    return guess;
  }

 private:
  static constexpr size_t kMostDeals = 1 << 16, kFewDeals = 96, kEffort = 50'000;
  // Other players are not the policy network: their logits are taken to be flatter, and any card
  // may slip.
  static constexpr int kSoftness = 2;
  static constexpr u32 kSlip = Logits::kBestOdds / 32;
  // The odds that a seat is careful, before it has played.
  static constexpr double kCarefulPartner = 30, kCarefulOpponent = 5;

  struct Deal {
    Hand hands[kSeats];
    u8 careless[kSeats];  // chances, in 256ths
  };

  void weigh_all() {
    for (Deal deal; next_rank_ < sampler_.ranks(); ++next_rank_)
      if (sampler_.get(next_rank_, deal.hands)) weigh(deal);
  }

  void weigh(Deal& deal) {
    State start = view_.line.start;
    for (int seat = 0; seat < kSeats; ++seat)
      start.hands[seat] = deal.hands[seat] | view_.spent[seat];
    View replay(start, 0, view_.seat);
    // By seat: the chance of its cards if it is careful, and one in how many if it is not.
    double careful[kSeats] = {1, 1, 1, 1}, choices[kSeats] = {1, 1, 1, 1};
    for (int i = 0; i < view_.line.length; ++i) {
      const Card card = view_.line.cards[i];
      const int seat = replay.now().turn;
      if (seat != view_.seat && without_lowest(replay.now().legal())) {
        const Logits logits = network_(replay);
        u32 total = 0, played = 0;
        for (int j = 0; j < logits.size; ++j) {
          const u32 odds = logits.odds(j, kSoftness) + kSlip;
          total += odds;
          played = logits.cards[j] == card ? odds : played;
        }
        careful[seat] *= double(played) / total;
        choices[seat] *= logits.size;
      }
      replay.see(card);
    }
    double weight = 1, scale = 1;
    for (int seat = 0; seat < kSeats; ++seat) {
      const double prior =
          team_of(seat) == team_of(view_.seat) ? kCarefulPartner : kCarefulOpponent;
      // The chance of the seat's cards, as a multiple of their chance under careless play.
      const double either = 1 + prior * careful[seat] * choices[seat];
      deal.careless[seat] = seat == view_.seat ? 0 : u8(255 / either);
      weight *= either;
      scale *= choices[seat];
    }
    ends_.push_back((ends_.empty() ? 0 : ends_.back()) + weight / scale);
    deals_.push_back(deal);
  }

  const View& view_;
  const PolicyNetwork& network_;
  Sampler sampler_;
  std::vector<Deal> deals_;
  std::vector<double> ends_;  // running totals of the weights
  u64 next_rank_ = 0;
  u32 place_ = 0;
};

}  // namespace trickbit::kozel
