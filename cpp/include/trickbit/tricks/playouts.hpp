// Point-trick playouts in bulk: a team's points after uniformly random legal play.
#pragma once

#include "trickbit/search/playouts.hpp"
#include "trickbit/tricks/state.hpp"

namespace trickbit::tricks {

namespace detail {

// A draw for each place of each trick, by the cards in hand.
using TrickDraws = Draws[kLargestHand + 1][kMostSeats];

// By the number of legal cards: Lemire's test of a 16-bit draw.
inline constexpr simd::Table kLeastFair =
    simd::tabulate([](int n) { return n ? least_fair_product(u16(n)) : 0; });

// The ranks of a hand's cards, as a set. Playouts count through a hand in this order.
TRICKBIT_INLINE constexpr u64 ranks_of(const Rules& rules, Hand hand) {
  u64 ranks = 0;
  for (Card card : Each(hand)) ranks |= bit(rules.rank[card]);
  return ranks;
}

// The definition of the streams: the vector paths give what this gives. No range of 16 bits suits
// every number of cards, so the rare draw that would bias a choice is replaced from a second
// stream.
inline i16 play_one(State state, int team, const TrickDraws& draws, u64 seed, u64 group,
                    size_t item) {
  Random spare(seed, Purpose::kTricksPlayout, group * kGroup + item);
  Card by_rank[64];
  for (Card card : Each(state.cards())) by_rank[state.rules.rank[card]] = card;
  while (!state.is_over()) {
    const u64 legal = ranks_of(state.rules, state.legal());
    const int n = count(legal);
    int chosen = 0;
    if (n > 1) {
      const Draws& draw = draws[state.tricks_left()][state.played];
      const bool is_fair = u16(draw.at(item) * n) >= kLeastFair[size_t(n)];
      chosen = is_fair ? draw.choose(item, n) : int(spare.below(u32(n)));
    }
    state.play(by_rank[nth(legal, chosen)]);
  }
  return state.points[team];
}

// What the lanes know of the rules, where a card is its rank. The games of a vector must share it,
// but they may differ in their teams and in which suit is trumps.
struct LaneRules {
  simd::Table points[4] = {};   // by rank
  i8 starts[kPlainSuits] = {};  // the lowest rank of each suit after the first; empty suits last
  i16 per_trick = 0, last_trick = 0, sweep = 0;
  u8 seats = 0;
  Duties duties;

  LaneRules() = default;
  explicit LaneRules(const Rules& rules)
      : per_trick(rules.per_trick),
        last_trick(rules.last_trick),
        sweep(rules.sweep),
        seats(rules.seats),
        duties(rules.duties) {
    for (Card card : Each(rules.deck()))
      points[rules.rank[card] / 16][rules.rank[card] % 16] = rules.points[card];
    int suits = 0, rank = 0;
    for (int suit = 0; suit < kPlainSuits; ++suit) {
      if (!rules.suits[suit]) continue;
      rank += count(rules.suits[suit]);
      starts[suits] = i8(rank);
      ++suits;
    }
    std::fill(starts + suits, starts + kPlainSuits, i8(rank));
  }

  i8 first_trump() const { return starts[kPlainSuits - 1]; }
  bool operator==(const LaneRules&) const = default;
};

inline constexpr i8 kPadding = 63;  // the rank of a card that only fills a short hand

// A position as the lanes want it. Arrays go by place in the first trick.
struct PlayoutStart {
  u8 cards[kMostSeats][kLargestHand];
  u8 forced[kMostSeats];
  u8 ours[kMostSeats];  // all ones for a seat of the team whose points are asked for
  u8 size;
  u8 may_sweep;  // all ones while the other team has no trick
  u8 taken[2];   // the team's points so far, low byte first
};

}  // namespace detail

namespace scalar {

class GroupPlayer {
 public:
  explicit GroupPlayer(int team) : team_(team) {}

  void place(const State& state, size_t from, size_t to) {
    if (from == 0) largest_ = 0;
    largest_ = std::max(largest_, state.tricks_left());
    starts_[from] = state;
    std::fill(start_of_ + from, start_of_ + to, u8(from));
  }

  void arrange() {}

  void play(u64 seed, u64 group, i16* out) {
    // The last tricks are drawn first, so that a game's draws owe nothing to its neighbours' sizes.
    trickbit::scalar::Drawer drawer(seed, group);
    for (int size = 2; size <= largest_; ++size)
      for (Draws& place : draws[size]) drawer.draw(place, 1);
    play_items(seed, group, ~u64{0}, out);
  }

  // Plays some of the group, with the `draws` that have been made for it.
  [[gnu::noinline]] void play_items(u64 seed, u64 group, u64 items, i16* out) const {
    for (size_t item : Each(items)) {
      const State& start = starts_[start_of_[item]];
      out[item] = detail::play_one(start, start.team_meant(team_), draws, seed, group, item);
    }
  }

  detail::TrickDraws draws;

 private:
  int team_, largest_ = 0;
  State starts_[kGroup];
  u8 start_of_[kGroup];
};

template <class Source>
void playouts(Source& source, size_t each, int team, u64 seed, size_t begin, size_t end, i16* out) {
  GroupPlayer player(team);
  play_groups(player, source, each, seed, begin, end, out);
}

}  // namespace scalar
}  // namespace trickbit::tricks

#define TRICKBIT_KERNELS "trickbit/tricks/playouts.inl"
#include "trickbit/simd/each_path.hpp"

namespace trickbit::tricks {

// Plays `each` games from each of the `starts`, into out[start][game]. `team` may be kTeamOnTurn.
inline void playouts(simd::Path path, const State* starts, size_t states, size_t each, int team,
                     u64 seed, i16* out, int workers, Stop& stop) {
  const auto source = [=](size_t i) -> const State& { return starts[i]; };
  in_groups(states * each, workers, stop, [&](size_t begin, size_t end) {
    TRICKBIT_ON_PATH(path, playouts(source, each, team, seed, begin, end, out));
  });
}

}  // namespace trickbit::tricks
