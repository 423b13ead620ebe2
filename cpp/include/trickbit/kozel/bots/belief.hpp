// Which of the deals that agree with a view are likely, given how the other seats have played.
#pragma once

#include <unordered_map>
#include <vector>

#include "trickbit/kozel/bots/policy_network.hpp"
#include "trickbit/kozel/sample.hpp"

namespace trickbit::kozel {

// How well a hand explains one seat's play. The seat plays either roughly by the policy network or
// at random, and its cards tell which.
class Likelihood {
 public:
  struct Fit {
    double chance;  // of the seat's cards, times a factor that is the same for every hand
    u8 careless;    // the chance that it plays at random, in 256ths
  };

  Likelihood(const View& view, int seat, const PolicyNetwork& network)
      : network_(network),
        seat_(seat),
        spent_(view.spent[seat]),
        is_partner_(team_of(seat) == team_of(view.seat)) {
    View replay(view.line.start, view.unseen, seat);
    for (Hand& hand : replay.line.now.hands) hand = 0;
    replay.unseen |= view.now().cards();
    for (Hand spent : view.spent) replay.unseen |= spent;
    for (int i = 0; i < view.line.length; ++i) {
      if (replay.now().turn == seat) turns_.push_back({replay, view.line.cards[i]});
      replay.see(view.line.cards[i]);
    }
  }

  // A seat has far fewer hands than there are deals, so from the middle of a deal on most are
  // known.
  Fit of(Hand hand) {
    if (known_.size() >= kMostKnown) known_.clear();
    const auto [entry, is_new] = known_.try_emplace(hand);
    if (is_new) entry->second = judge(hand | spent_);
    return entry->second;
  }

  u64 evaluations() const { return evaluations_; }

 private:
  static constexpr size_t kMostKnown = 1 << 15;
  // Other players are not the policy network: their logits are taken to be flatter, and any card
  // may slip.
  static constexpr int kPartnerSoftness = 1, kOpponentSoftness = 2;
  static constexpr u32 kSlip = Logits::kBestOdds / 32;
  // The odds that a seat is careful, before it has played.
  static constexpr double kCarefulPartner = 30, kCarefulOpponent = 5;

  struct Turn {
    View before;  // knows no hand until `judge` fills in the seat's
    Card card;
  };

  Fit judge(Hand hand) {
    const int softness = is_partner_ ? kPartnerSoftness : kOpponentSoftness;
    // The chance of its cards if it is careful, and one in how many if it is not.
    double careful = 1, choices = 1;
    for (auto& [before, card] : turns_) {
      before.line.now.hands[seat_] = hand;
      hand ^= bit(card);
      if (!without_lowest(before.now().legal())) continue;
      const Logits logits = network_(before);
      ++evaluations_;
      u32 total = 0, played = 0;
      for (int i = 0; i < logits.size; ++i) {
        const u32 odds = logits.odds(i, softness) + kSlip;
        total += odds;
        played = logits.cards[i] == card ? odds : played;
      }
      careful *= double(played) / total;
      choices *= logits.size;
    }
    const double odds = (is_partner_ ? kCarefulPartner : kCarefulOpponent) * careful * choices;
    return {(1 + odds) / choices, u8(255 / (1 + odds))};
  }

  const PolicyNetwork& network_;
  int seat_;
  Hand spent_;
  bool is_partner_;
  std::vector<Turn> turns_;
  std::unordered_map<Hand, Fit> known_;
  u64 evaluations_ = 0;
};

// One way that things might stand.
struct Guess {
  Hand hands[kSeats];
  u8 careless = 0;  // a bit for each seat that is taken to play at random
  double weight = 1;
};

// Draws deals uniformly, and weighs each by the chance that the cards seen would have been played
// from it. Most deals weigh too little to be worth a playout. So one below a threshold is kept only
// by chance, and then weighs as much as the threshold, which is Liu's rejection control.
class Belief {
 public:
  // `screen` is as for the Sampler. It is left aside if the view contradicts it, or if it is so
  // harsh that counting it would use up the time to think.
  Belief(const View& view, const Policy& screen, const PolicyNetwork& network, Stop& stop)
      : view_(view), sampler_(view, screen, stop, kEffort) {
    assert(view.is_possible());
    if (sampler_.empty()) sampler_ = Sampler(view, Policy{}, stop);
    for (int step = 1; step < kSeats; ++step)
      others_.emplace_back(view, next_seat(view.seat, step), network);
  }

  Guess guess(Random& random) {
    while (draws_ < kPilot) draw(random);
    const double threshold = this->threshold();
    for (int tries = 1; tries < kMostTries; ++tries) {
      Guess guess = draw(random);
      if (guess.weight < threshold * (random.next32() * 0x1p-32)) continue;
      guess.weight = std::max(guess.weight, threshold);
      return guess;
    }
    return draw(random);
  }

 private:
  static constexpr size_t kEffort = 50'000;
  static constexpr int kPilot = 8, kMostTries = 256;
  // In evaluations of the network: what a draw costs when its hands are known, and what finding a
  // guess may cost for each card that is left to play out.
  static constexpr double kDrawCost = 0.5;
  static constexpr double kCostPerCard = 3;

  Guess draw(Random& random) {
    Guess guess;
    sampler_.draw(random, guess.hands);
    const u32 word = random.next32();
    for (int step = 1; step < kSeats; ++step) {
      const int seat = next_seat(view_.seat, step);
      const Likelihood::Fit fit = others_[size_t(step - 1)].of(guess.hands[seat]);
      guess.weight *= fit.chance;
      guess.careless |= u8((u8(word >> 8 * seat) < fit.careless) << seat);
    }
    ++draws_;
    weights_ += guess.weight;
    squares_ += guess.weight * guess.weight;
    return guess;
  }

  // The weight of a typical likely deal, or less if so many draws would cost more than playing out.
  double threshold() const {
    double cost = kDrawCost * draws_;
    for (const Likelihood& other : others_) cost += double(other.evaluations());
    return std::min(squares_ / weights_, kCostPerCard * view_.now().left * weights_ / cost);
  }

  const View& view_;
  Sampler sampler_;
  std::vector<Likelihood> others_;  // from the next seat on
  double draws_ = 0, weights_ = 0, squares_ = 0;
};

}  // namespace trickbit::kozel
