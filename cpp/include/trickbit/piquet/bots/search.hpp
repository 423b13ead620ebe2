// The `search` bot. It tries its discards on sampled deals, and solves sampled deals for its cards.
#pragma once

#include <cmath>

#include "trickbit/piquet/bots/textbook.hpp"
#include "trickbit/piquet/sample.hpp"
#include "trickbit/piquet/solver.hpp"
#include "trickbit/stop.hpp"

namespace trickbit::piquet {

// What would be scored in hand, if the view's deal left the seats with these hands.
constexpr Declarations declarations_of(const View& view, const Hand* hands) {
  Declarations declared;
  std::copy_n(view.declared.blanche, kSeats, declared.blanche);
  declared.declare(hands, view.rules);
  return declared;
}

// Races the likeliest discards over the same sampled deals, and drops those that fall behind. The
// other seat is taken to discard by the textbook, and the play is guessed by `quick_margin`.
class DiscardRace {
 public:
  explicit DiscardRace(const View& view) : view_(view), sampler_(view) {
    const int out = view.exchange.counts[view.seat];
    const int least = std::max(view.exchange.least(view.seat, view.rules) - out, 0);
    for (int more = least; more <= view.exchange.most(view.seat) - out; ++more) {
      each_subset(view.hand(), more, 0, [&](Hand cards) {
        const Hand kept = view.hand() & ~cards;
        runners_.push_back({kept, out + more, worth(kept, view.seat) + kDrawWorth * more});
      });
    }
    const auto last = runners_.begin() + std::ptrdiff_t(std::min(kRunners, runners_.size()));
    std::partial_sort(runners_.begin(), last, runners_.end(), [](const auto& a, const auto& b) {
      return a.promise != b.promise ? a.promise > b.promise : a.kept < b.kept;
    });
    runners_.erase(last, runners_.end());
  }

  // The next card to put out, or kDraw. A trial is one discard on one deal.
  u8 run(u64 trials, Random& random, Stop& stop) {
    u64 spent = 0;
    for (int deals = 1; deals <= kMostDeals && !is_decided(); ++deals) {
      try_all(sampler_.layout(random));
      spent += runners_.size();
      if (deals % kLap) continue;
      drop_stragglers(deals);
      if (spent >= trials || stop.requested()) break;
    }
    const Hand out = view_.hand() & ~leader().kept;
    if (!out) return kDraw;
    const Hand agreed = agreed_discards();
    return least_missed(view_.hand(), agreed ? agreed : out, view_.seat);
  }

 private:
  static constexpr size_t kRunners = 96;
  static constexpr int kLap = 8;  // deals between looks at the field
  static constexpr int kMostDeals = 4096;
  static constexpr double kSlack = 30;  // about two standard deviations of a gap on one deal

  struct Runner {
    Hand kept;
    int exchanged;
    int promise;
    int total = 0;
  };

  const Runner& leader() const {
    return *std::max_element(runners_.begin(), runners_.end(),
                             [](const auto& a, const auto& b) { return a.total < b.total; });
  }

  // The cards that every discard still in the race puts out.
  Hand agreed_discards() const {
    Hand cards = view_.hand();
    for (const Runner& runner : runners_) cards &= ~runner.kept;
    return cards;
  }

  bool is_decided() const { return runners_.size() == 1 || agreed_discards(); }

  void drop_stragglers(int deals) {
    const double cut = leader().total - kSlack * std::sqrt(deals);
    std::erase_if(runners_, [&](const Runner& runner) { return runner.total < cut; });
  }

  // The other seat's hand after the exchange, if this one exchanges so many cards.
  Hand other_hand(const Layout& layout, int exchanged) const {
    const int other = view_.other();
    Exchange exchange = view_.exchange;
    exchange.counts[view_.seat] = u8(exchanged);
    const bool is_done = exchange.discarded[other];
    const int least = is_done ? exchange.counts[other] : exchange.least(other, view_.rules);
    const int most = is_done ? exchange.counts[other] : exchange.most(other);
    const Hand kept = textbook_keep(layout.dealt, other, least, most);
    const int first = exchange.first_place(other);
    return kept | cards_at(layout.talon, first, first + kHandSize - count(kept));
  }

  void try_all(const Layout& layout) {
    const int seat = view_.seat, other = view_.other();
    const int first = view_.exchange.first_place(seat);
    Hand against[kTalonSize] = {};  // by this seat's count, which only younger's hand depends on
    for (Runner& runner : runners_) {
      Hand& theirs = against[seat == kElder ? runner.exchanged : 0];
      if (!theirs) theirs = other_hand(layout, runner.exchanged);
      Play play;
      play.hands[seat] = runner.kept | cards_at(layout.talon, first, first + runner.exchanged);
      play.hands[other] = theirs;
      const Declarations declared = declarations_of(view_, play.hands);
      play.short_of_pique = declared.short_of_pique;
      const int margin = declared.total(kElder) - declared.total(kYounger) + quick_margin(play);
      runner.total += seat == kElder ? margin : -margin;
    }
  }

  const View& view_;
  Sampler sampler_;
  std::vector<Runner> runners_;
};

// It has no memory: a choice follows from the view, the random numbers and the budget.
class SearchBot {
 public:
  static constexpr u64 kTrialsPerDeal = 250;  // discards tried in about the time of one solved deal

  // The seat is on turn. `deals` is the most that are solved for a card.
  u8 choose(const View& view, u64 deals, Random& random, Stop& stop) {
    if (view.legal.size() == 1) return view.legal[0];
    if (view.phase == Phase::kPlay) return best_card(view, deals, random, stop);
    if (view.phase != Phase::kExchange) return textbook_action(view);
    return DiscardRace(view).run(deals * kTrialsPerDeal, random, stop);
  }

 private:
  static constexpr int kWorthPerDoubling = 4;

  // A hand that the other seat may hold. Since it chose what to keep, better hands weigh more.
  struct Guess {
    Hand hand;
    double weight;
    double priority;
  };

  // Priority sampling (Duffield, Lund and Thorup, 2007). Guesses are solved in the order of their
  // weight over a random fraction, and each counts for its weight or for the first priority left
  // out, whichever is more. That is unbiased wherever it stops, and exact if none is left out.
  Card best_card(const View& view, u64 deals, Random& random, Stop& stop) {
    std::vector<Guess> guesses;
    const Sampler sampler(view);
    for (Hand hand : sampler.hands()) {
      const double weight = std::ldexp(1.0, worth(hand, view.other()) / kWorthPerDoubling);
      guesses.push_back({hand, weight, weight / (random.next32() + 1.0)});
    }
    const auto later = [](const Guess& a, const Guess& b) {
      return a.priority != b.priority ? a.priority < b.priority : a.hand < b.hand;
    };
    std::make_heap(guesses.begin(), guesses.end(), later);

    std::vector<std::pair<double, std::array<i16, 64>>> solved;
    do {
      std::pop_heap(guesses.begin(), guesses.end(), later);
      solved.emplace_back(guesses.back().weight, solver_.margins(table(view, guesses.back().hand)));
      guesses.pop_back();
    } while (!guesses.empty() && solved.size() < deals && !stop.requested());

    const double floor = guesses.empty() ? 0 : std::ldexp(guesses.front().priority, 32);
    const auto total = [&](Card card) {
      double sum = 0;
      for (const auto& [weight, margins] : solved) sum += std::max(weight, floor) * margins[card];
      return sum;
    };
    Card best = textbook_action(view);
    for (Card card : Each(view.legal.cards))
      if (total(card) > total(best)) best = card;
    return best;
  }

  // The play as it stands, if the other seat held `hand` at the first lead.
  static Play table(const View& view, Hand hand) {
    Play play = view.table;
    play.hands[view.other()] = hand & ~view.played[view.other()];
    if (view.awaits_lead()) play.short_of_pique = declarations_of(view, play.hands).short_of_pique;
    return play;
  }

  Solver solver_;
};

}  // namespace trickbit::piquet
