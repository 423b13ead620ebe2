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

// The final margin that each legal card is expected to bring, by card.
struct CardValues {
  std::array<double, 64> margins{};
  u64 deals = 0;  // that were tried
};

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
    std::sort(runners_.begin(), runners_.end(), [](const auto& a, const auto& b) {
      return a.promise != b.promise ? a.promise > b.promise : a.kept < b.kept;
    });
    // The most promising run, and so does the best way to put out any card that those all keep.
    Hand always_kept = view.hand();
    size_t entered = 0;
    for (const Runner& runner : runners_) {
      if (entered >= kRunners && has_all(runner.kept, always_kept)) continue;
      always_kept &= runner.kept;
      runners_[entered++] = runner;
    }
    runners_.resize(entered);
  }

  // Each card is worth the best discard that has it. No discard is dropped on the way.
  CardValues weigh(u64 trials, Random& random, Stop& stop) {
    CardValues values;
    do {
      try_all(sampler_.layout(random));
      ++values.deals;
    } while (values.deals < kMostDeals && values.deals * runners_.size() < trials &&
             !stop.requested());
    for (Card card : Each(view_.legal.cards)) {
      int best = INT32_MIN;
      for (const Runner& runner : runners_)
        if (!has(runner.kept, card)) best = std::max(best, runner.total);
      values.margins[card] = best / double(values.deals);
    }
    return values;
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
  static constexpr double kFluke = 150;  // what one repique more or less can put between two
  static constexpr double kSlack = 30;   // about two standard deviations of a gap on one deal

  struct Runner {
    Hand kept = 0;
    int exchanged = 0;
    int promise = 0;  // by the textbook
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
    const double cut = leader().total - kFluke - kSlack * std::sqrt(deals);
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

// Tells a seat's positions apart, so that each has its own random numbers.
constexpr u64 fingerprint(const View& view) {
  u64 print = view.dealt[view.seat] ^ view.seat;
  for (int i = 0; i < view.length; ++i) print = print * 0x9E37'79B9'7F4A'7C15 + view.history[i];
  return print;
}

// It has no memory: a choice follows from the view, the seed and the budget.
class SearchBot {
 public:
  static constexpr u64 kTrialsPerDeal = 250;  // discards tried in about the time of one solved deal

  // The seat is on turn. `deals` is the most that are solved for a card.
  u8 choose(const View& view, u64 deals, u64 seed, Stop& stop) {
    if (view.legal.size() == 1) return view.legal[0];
    if (view.phase == Phase::kExchange) {
      Random random(seed, Purpose::kBot, fingerprint(view));
      return DiscardRace(view).run(deals * kTrialsPerDeal, random, stop);
    }
    u8 best = textbook_action(view);
    if (view.phase != Phase::kPlay) return best;
    const CardValues values = weigh(view, deals, seed, stop);
    for (Card card : Each(view.legal.cards))
      if (values.margins[card] > values.margins[best]) best = card;
    return best;
  }

  // Priority sampling (Duffield, Lund and Thorup, 2007). Guesses are solved in the order of their
  // weight over a random fraction, and each counts for its weight or for the first priority left
  // out, whichever is more. It may stop anywhere, and is exact if none is left out.
  CardValues weigh(const View& view, u64 deals, u64 seed, Stop& stop) {
    Random random(seed, Purpose::kBot, fingerprint(view));
    if (view.is_exchanging()) return DiscardRace(view).weigh(deals * kTrialsPerDeal, random, stop);
    std::vector<Guess> guesses;
    const Sampler sampler(view);
    for (Hand hand : sampler.hands()) {
      const double weight = std::ldexp(1.0, worth(hand, view.other()) / kWorthPerDoubling);
      guesses.push_back({hand, weight, weight / std::ldexp(random.next32() + 1.0, -32)});
    }
    std::make_heap(guesses.begin(), guesses.end());

    std::vector<std::pair<double, std::array<i16, 64>>> solved;
    do {
      std::pop_heap(guesses.begin(), guesses.end());
      solved.emplace_back(guesses.back().weight, margins(view, guesses.back().hand));
      guesses.pop_back();
    } while (!guesses.empty() && solved.size() < deals && !stop.requested());

    const double floor = guesses.empty() ? 0 : guesses.front().priority;
    CardValues values{{}, solved.size()};
    double total = 0;
    for (const auto& [weight, by_card] : solved) {
      const double share = std::max(weight, floor);
      total += share;
      for (Card card : Each(view.legal.cards)) values.margins[card] += share * by_card[card];
    }
    for (Card card : Each(view.legal.cards)) values.margins[card] /= total;
    return values;
  }

 private:
  static constexpr int kWorthPerDoubling = 4;

  // A hand that the other seat may hold. Since it chose what to keep, better hands weigh more.
  struct Guess {
    Hand hand;
    double weight;
    double priority;

    bool operator<(const Guess& other) const {
      return priority != other.priority ? priority < other.priority : hand < other.hand;
    }
  };

  // The deal's final margin after each card, if the other seat held `hand` at the first lead.
  std::array<i16, 64> margins(const View& view, Hand hand) {
    Board board = view;
    board.table.hands[view.other()] = hand & ~view.played[view.other()];
    if (view.awaits_lead()) {
      board.declared = declarations_of(view, board.table.hands);
      board.table.short_of_pique = board.declared.short_of_pique;
    }
    std::array<i16, 64> by_card = solver_.margins(board.table);
    for (Card card : Each(view.legal.cards)) by_card[card] += i16(board.margin_in_hand(view.seat));
    return by_card;
  }

  Solver solver_;
};

}  // namespace trickbit::piquet
