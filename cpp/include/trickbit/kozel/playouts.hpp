// Kozel playouts in bulk: the values of deals after uniformly random legal play.
#pragma once

#include <concepts>
#include <numeric>

#include "trickbit/kozel/objective.hpp"
#include "trickbit/kozel/view.hpp"
#include "trickbit/search/other_hands.hpp"
#include "trickbit/search/playouts.hpp"

namespace trickbit::kozel {

// What playouts are asked for.
struct PlayoutGoal {
  Objective objective;
  int team;  // or kTeamOnTurn

  constexpr int team_for(const State& state) const { return kozel::team_for(state, team); }
};

namespace detail {

// By the cards in hand: a range that every possible number of legal cards divides.
inline constexpr auto kDrawRange = [] {
  std::array<u16, kLargestHand + 1> range{1};
  for (size_t size = 1; size < range.size(); ++size)
    range[size] = u16(std::lcm(range[size - 1], size));
  return range;
}();

// The cards that each hand held when the trick began, or 0 if the deal is over.
constexpr int playout_size(const State& state) {
  return state.is_over() ? 0 : (state.left + state.played) / kSeats;
}

// A lane holds a card as a code that orders it in its class. Trumps have the bit kTrumpCode, and
// the low four bits tell the points.
inline constexpr int kTrumpCode = 16;
constexpr u8 lane_code(const Rules& rules, Card card) {
  return u8(rules.strength(card) + (has(rules.trumps, card) ? 7 : -1));
}

inline constexpr u8 kTopCode = lane_code(Rules(), Rules().top);
inline constexpr i8 kCatchCodes = kTopCode + lane_code(Rules(), kQueenOfClubs);

inline constexpr simd::Table kCodePoints = [] {
  const Rules rules(kDeck36, kSpades);
  simd::Table points{};
  for (Card card : Each(rules.deck())) points[lane_code(rules, card) & 15] = u8(card_points(card));
  return points;
}();

// Playouts count through a hand in this order: plain cards, the trump suit, the permanent trumps.
constexpr std::array<Hand, 3> tiers(const Rules& rules) {
  return {~rules.trumps, rules.ordinary(rules.trump), rules.permanent()};
}

constexpr Card nth_in_tiers(const Rules& rules, Hand hand, int n) {
  const auto [plain, ordinary, permanent] = tiers(rules);
  const int low = count(hand & plain), high = low + count(hand & ordinary);
  const Hand tier = n < low ? plain : n < high ? ordinary : permanent;
  return Card(nth(hand & tier, n - (n < low ? 0 : n < high ? low : high)));
}

constexpr int position_in_tiers(const Rules& rules, Hand hand, Card card) {
  int position = 0;
  for (Hand tier : tiers(rules)) {
    if (has(tier, card)) return position + count(hand & tier & (bit(card) - 1));
    position += count(hand & tier);
  }
  return position;
}

// The codes of a plain suit's cards from the six up, and of the jacks and queens suit by suit.
inline constexpr int kLowestValue = lowest(kDeck36);
inline constexpr auto kPlainCodes = list_members<kLargestHand>(
    [](int i) { return lane_code(Rules(), make_card(kSpades, kLowestValue + i)); });
inline constexpr auto kCourtCodes =
    list_members<8>([](int i) { return lane_code(Rules(), make_card(i / 2, kJack + i % 2)); });

// The hand's jacks and queens as an index of kCourtCodes: the product gathers two bits a suit.
constexpr size_t court_bits(Hand hand) {
  return size_t((hand >> kJack & in_every_suit(3)) * (bit(56) | bit(42) | bit(28) | bit(14)) >> 56);
}

// A group's draws, by the cards in hand and the seat.
using GroupDraws = Draws[kLargestHand + 1][kSeats];

// The value of one game of a group, played a card at a time.
inline i8 play_item(const State& start, const GroupDraws& draws, size_t item, PlayoutGoal goal) {
  State state = start;
  while (!state.is_over()) {
    const int size = playout_size(state);
    const Hand legal = state.legal();
    const int n = size > 1 ? draws[size][state.turn].choose(item, count(legal)) : 0;
    state.play(nth_in_tiers(state.rules, legal, n));
  }
  return i8(final_value(state, goal.objective, goal.team_for(start)));
}

// A position as the lanes want it. Writing the last hand spills into the next eight bytes.
struct PlayoutStart {
  u8 cards[kSeats][kLargestHand];
  u8 size, leader, barred[2];
  u8 first_points, all_points;  // taken so far by team 0, and by both
  u8 caught[2];                 // all ones for the team whose queen was caught
  u8 catch_penalty, safe_points, team, unused;
  u8 ends[kSeats][3];  // the position after the hand's last card of each plain suit
  u8 forced[kSeats];
};

}  // namespace detail

namespace scalar {

// The definition of the streams: the vector paths give what this gives.
class GroupPlayer {
 public:
  explicit GroupPlayer(PlayoutGoal goal) : goal_(goal) {}

  void place(const State& state, size_t from, size_t to) {
    std::fill(starts_ + from, starts_ + to, played_for(goal_.objective, state));
  }

  void arrange() {}

  void play(u64 seed, u64 group, i8* out) const {
    // The last tricks are drawn first, so that a game's draws owe nothing to its neighbours' sizes.
    int largest = 0;
    for (const State& state : starts_) largest = std::max(largest, detail::playout_size(state));
    detail::GroupDraws draws;
    trickbit::scalar::Drawer drawer(seed, group);
    for (int size = 2; size <= largest; ++size)
      for (Draws& seat : draws[size]) drawer.draw(seat, detail::kDrawRange[size_t(size)]);

    for (size_t item = 0; item < kGroup; ++item)
      out[item] = detail::play_item(starts_[item], draws, item, goal_);
  }

 private:
  PlayoutGoal goal_;
  State starts_[kGroup];
};

template <class Source>
void playouts(Source& source, size_t each, PlayoutGoal goal, u64 seed, size_t begin, size_t end,
              i8* out) {
  GroupPlayer player(goal);
  play_groups(player, source, each, seed, begin, end, out);
}

}  // namespace scalar
}  // namespace trickbit::kozel

#define TRICKBIT_KERNELS "trickbit/kozel/playouts.inl"
#include "trickbit/simd/each_path.hpp"

namespace trickbit::kozel {

// Plays `each` games from each of `source(0)` to `source(states - 1)`, into out[state][game].
template <std::invocable<size_t> Source>
void playouts(simd::Path path, Source source, size_t states, size_t each, Objective objective,
              int team, u64 seed, i8* out, int workers, Stop& stop) {
  in_groups(states * each, workers, stop, [&](size_t begin, size_t end) {
    TRICKBIT_ON_PATH(path,
                     playouts(source, each, PlayoutGoal{objective, team}, seed, begin, end, out));
  });
}

inline void playouts(simd::Path path, const State* starts, size_t states, size_t each,
                     Objective objective, int team, u64 seed, i8* out, int workers, Stop& stop) {
  const auto source = [=](size_t i) -> const State& { return starts[i]; };
  playouts(path, source, states, each, objective, team, seed, out, workers, stop);
}

inline void playouts(simd::Path path, const State& state, Objective objective, int team, u64 seed,
                     size_t n, i8* out, int workers, Stop& stop) {
  playouts(path, &state, 1, n, objective, team, seed, out, workers, stop);
}

// As above, on this thread and with no way to stop.
inline void few_playouts(simd::Path path, const State& state, Objective objective, int team,
                         u64 seed, size_t n, i8* out) {
  const auto source = [&](size_t) -> const State& { return state; };
  TRICKBIT_ON_PATH(path, playouts(source, n, PlayoutGoal{objective, team}, seed, 0, n, out));
}

// Plays from `position` with each row of `hands` in place of its own. The rows must agree with the
// `view`, or if there is none share out the position's cards anew. Returns as with_other_hands.
inline size_t playouts_with_hands(simd::Path path, const State& position, const View* view,
                                  const Strided& hands, size_t each, Objective objective, int team,
                                  u64 seed, i8* out, int workers, Stop& stop) {
  const auto accepts = [&](const Hand* row) {
    if (view) return view->agrees(row);
    const Card first = position.first_lead;
    return reshares(position, row) && (first == kNoCard || has(row[position.turn], first));
  };
  return with_other_hands(position, hands, accepts, stop, [&](const auto& source, size_t rows) {
    playouts(path, source, rows, each, objective, team, seed, out, workers, stop);
  });
}

}  // namespace trickbit::kozel
