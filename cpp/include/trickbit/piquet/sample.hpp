// Draws uniformly among the deals that agree with a view.
//
// A deal is the other seat's hand as dealt, its discards, and the talon in order. Few enough hands
// agree with the declarations to list them all, and each is reached by equally many deals. The one
// exception, a dealt hand that would have been carte blanche, is drawn again.
#pragma once

#include <optional>
#include <vector>

#include "trickbit/parallel.hpp"
#include "trickbit/piquet/view.hpp"

namespace trickbit::piquet {

// What a view hides.
struct Layout {
  Hand dealt = 0;     // to the other seat
  Hand discards = 0;  // by the other seat
  Talon talon = {};
};

// Calls `visit(chosen | part)` for every part of `cards` with `n` cards.
template <class Visit>
constexpr void each_subset(Hand cards, int n, Hand chosen, Visit&& visit) {
  if (n == 0) return visit(chosen);
  for (int left = count(cards); left >= n; --left) {
    const Hand first = bit(lowest(cards));
    cards ^= first;
    each_subset(cards, n - 1, chosen | first, visit);
  }
}

// The start of the view's deal, with the hidden cards where the layout has them.
constexpr State start_of(const View& view, const Layout& layout) {
  Hand dealt[kSeats] = {};
  dealt[view.seat] = view.dealt[view.seat];
  dealt[view.other()] = layout.dealt;
  if (view.origin == Origin::kDeal)
    return State(dealt, layout.talon, view.rules, view.exchange.face_down);
  if (view.origin == Origin::kDeclarations) return State::exchanged(dealt, view.rules);
  const Play& first = view.first;
  return State::ending(dealt, first.turn, first.tricks[kElder], view.carried, first.short_of_pique);
}

// The view's history, played from such a start. Nothing, if the rules do not allow it.
constexpr std::optional<Line<State>> replay(const View& view, const Layout& layout) {
  Line<State> line(start_of(view, layout));
  Hand discards = layout.discards;
  for (int i = 0; i < view.length; ++i) {
    u8 action = view.history[i];
    if (action == kNoCard && discards) {
      action = Card(lowest(discards));
      discards = without_lowest(discards);
    }
    if (!line.now.legal().contains(action)) return std::nullopt;
    line.play(action);
  }
  return line;
}

class Sampler {
 public:
  explicit Sampler(const View& view) : view_(view) {
    if (!view.is_exchanging()) list_hands();
  }

  // Once the exchange is over: every hand that the other seat may have held at the first lead.
  const std::vector<Hand>& hands() const { return hands_; }

  Layout layout(Random& random) const {
    if (view_.is_exchanging()) return in_the_exchange(random);
    while (true) {
      const Layout found = leading_to(hands_[random.below(u32(hands_.size()))], random);
      if (agrees_on_blanche(found.dealt)) return found;
    }
  }

  // A whole deal, with its history, of which the seat has this very view.
  Line<State> draw(Random& random) const { return *replay(view_, layout(random)); }

  // A deal and an exchange that leave the other seat with `hand`.
  Layout leading_to(Hand hand, Random& random) const {
    if (view_.origin != Origin::kDeal) return {hand};
    const int other = view_.other();
    const int first = view_.exchange.first_place(other);
    const int exchanged = view_.exchange.counts[other];
    const Hand blanche = view_.dealt[other];
    Layout found{0, 0, view_.talon};

    Hand undrawn = hand & ~view_.exchange.drawn(view_.talon, other) & ~blanche;
    fill(found.talon, first, first + exchanged, undrawn, random);
    Hand out = view_.unplaced() & ~hand & ~blanche;
    fill(found.talon, 0, kTalonSize, out, random);
    found.dealt = blanche | undrawn | out;
    found.discards = found.dealt & ~hand;
    return found;
  }

  bool agrees_on_blanche(Hand dealt) const {
    return view_.origin != Origin::kDeal ||
           has_no_court(dealt) == (view_.declared.blanche[view_.other()] != 0);
  }

 private:
  void list_hands() {
    const int other = view_.other();
    const Hand sure = view_.known() | view_.played[other];
    const Hand free = view_.unplaced() & ~view_.lacks[other];
    const int wanted = view_.sizes[other] - count(view_.known());
    const Holdings own = holdings(view_.hand() | view_.played[view_.seat], shortest_point());
    const Hand blanche = view_.dealt[other];
    if (wanted < 0) return;
    each_subset(free, wanted, sure, [&](Hand hand) {
      if (blanche && count(blanche & ~hand) != view_.exchange.counts[other]) return;
      if (view_.origin == Origin::kEnding || declares_alike(own, hand)) hands_.push_back(hand);
    });
  }

  int shortest_point() const { return view_.rules.shortest_point; }

  bool declares_alike(const Holdings& own, Hand hand) const {
    for (int kind = 0; kind < kClasses; ++kind) {
      const Holding& ours = own[size_t(kind)];
      const Holding theirs = holding(kind, hand, shortest_point());
      Contest told =
          view_.seat == kElder ? Contest(kind, ours, theirs) : Contest(kind, theirs, ours);
      if (view_.awaits_lead()) told = told.before_the_lead();
      if (told != view_.declared.contests[kind]) return false;
    }
    return true;
  }

  // Fills the unseen places from `begin` up to `end` with cards taken out of `cards`.
  static void fill(Talon& talon, int begin, int end, Hand& cards, Random& random) {
    for (size_t place = size_t(begin); place < size_t(end); ++place)
      if (talon[place] == kNoCard) talon[place] = Card(lowest(take(cards, 1, random)));
  }

  Layout in_the_exchange(Random& random) const {
    const int other = view_.other();
    const Hand unseen = view_.unplaced();
    Layout found{view_.dealt[other], 0, view_.talon};
    while (!found.dealt || !agrees_on_blanche(found.dealt)) {
      Hand cards = view_.declared.blanche[other] ? unseen & ~kCourtCards : unseen;
      found.dealt = take(cards, kHandSize, random);
    }
    Hand rest = unseen & ~found.dealt;
    fill(found.talon, 0, kTalonSize, rest, random);
    Hand kept = found.dealt;
    found.discards = take(kept, view_.exchange.counts[other], random);
    return found;
  }

  View view_;
  std::vector<Hand> hands_;
};

// The two hands as they are now in samples `start` to `start + n - 1`.
inline void sample(const View& view, u64 seed, u64 start, size_t n, Hand* hands, int workers,
                   Stop& stop) {
  const Sampler sampler(view);
  parallel_for(n, 256, workers, stop, [&](size_t begin, size_t end, int) {
    for (size_t i = begin; i < end; ++i) {
      Random random(seed, Purpose::kSample, start + i);
      std::copy_n(sampler.draw(random).now.table.hands, kSeats, hands + kSeats * i);
    }
  });
}

}  // namespace trickbit::piquet
