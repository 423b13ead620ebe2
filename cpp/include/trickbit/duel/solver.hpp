// Exact margins for Duel, from a backward table over pairs of subsets of the two hands.
#pragma once

#include <optional>

#include "trickbit/duel/table/stack.hpp"

namespace trickbit::duel {

// The leader's points less the responder's, halved: it is always even.
constexpr int half_margin(Card lead, Card reply) {
  const Score trick = score(lead, reply);
  return (trick.leader - trick.responder) / 2;
}

// Of cards that are equally good, the lowest value is played, and then the lowest suit.
constexpr int tie_order(Card card) { return 4 * value_of(card) + suit_of(card); }

// A value for each legal card, indexed by the card.
struct MoveValues {
  Hand cards = 0;
  int of[64] = {};

  constexpr Card best() const {
    Card best = Card(lowest(cards));
    for (Card card : Each(cards))
      if (of[card] > of[best] || (of[card] == of[best] && tie_order(card) < tie_order(best)))
        best = card;
    return best;
  }
};

// The values of the positions that can follow one. Once built it is only read, from any thread.
class Tablebase {
 public:
  enum class Keep {
    kFirstTricks,  // least memory: enough for the position and the next few tricks
    kEveryOther,   // the whole deal; a missing layer costs a search of one trick
    kAll,
  };

  static constexpr table::Shape shape(const State& state, Keep keep) {
    table::Shape shape{{count(state.hands[0]), count(state.hands[1])}};
    shape.top = std::max(count(state.legal()) - 1, 0);
    shape.top_leader = 1 - state.leader();
    shape.kept = keep == Keep::kAll          ? ~u32{0}
                 : keep == Keep::kEveryOther ? u32{0x5555'5555}
                                             : ~u32{0} << std::max(shape.top - kFirstLayers + 1, 0);
    return shape;
  }

  // The most bytes in use during `build`.
  static constexpr u64 memory(const State& state, Keep keep) {
    return shape(state, keep).peak_size();
  }

  // Nothing if stopped first. Throws std::bad_alloc.
  static std::optional<Tablebase> build(simd::Path path, const State& state, Keep keep,
                                        Stop& stop) {
    Tablebase built;
    table::Stack& stack = built.stack_ = table::Stack(path, state.hands, shape(state, keep));
    stack.layer(0).clear();
    for (int k = 1; k <= stack.shape().top; ++k)
      if (!stack.climb(k, half_margin, stop)) return std::nullopt;
    stack.free_scratch();
    return built;
  }

  u64 size() const { return stack_.shape().kept_size(); }

  // Whether the position's moves can be looked up.
  bool covers(const State& state) const {
    const table::Shape& shape = stack_.shape();
    for (int seat = 0; seat < kSeats; ++seat)
      if (!has_all(stack_.places(seat).hand, state.hands[seat])) return false;
    const int k = count(state.legal()) - 1;  // the layer after this trick
    if (k <= 0) return true;
    return k <= shape.top && shape.leader(k) != state.leader() &&
           (has(shape.kept, k) || has(shape.kept, k - 1));
  }

  // After each card, the final points of the player on turn less the other's.
  MoveValues moves(const State& state) const {
    assert(covers(state));
    const int me = state.turn, so_far = state.points[me] - state.points[1 - me];
    MoveValues values{state.legal()};
    for (Card card : Each(values.cards)) {
      Hand hands[kSeats] = {state.hands[0], state.hands[1]};
      hands[me] ^= bit(card);
      const int ahead = state.lead == kNoCard ? after_lead(hands, me, card, -kBeyond)
                                              : ahead_of(hands, me) - half_margin(state.lead, card);
      values.of[card] = so_far + 2 * ahead;
    }
    return values;
  }

 private:
  static constexpr int kFirstLayers = 3;
  static constexpr int kBeyond = 1000;

  // Half the margin still to come for the seat that leads.
  int ahead_of(const Hand* hands, int leader) const {
    if (!hands[leader]) return 0;
    if (has(stack_.shape().kept, count(hands[leader]))) return stack_.at(hands);
    int best = -kBeyond;
    for (Card lead : Each(hands[leader])) {
      Hand rest[kSeats] = {hands[0], hands[1]};
      rest[leader] ^= bit(lead);
      best = std::max(best, after_lead(rest, leader, lead, best));
    }
    return best;
  }

  // The same once it has led; any value up to `enough` stands for all that are lower.
  int after_lead(const Hand* hands, int leader, Card lead, int enough) const {
    int worst = kBeyond;
    for (Card reply : Each(hands[1 - leader])) {
      Hand rest[kSeats] = {hands[0], hands[1]};
      rest[1 - leader] ^= bit(reply);
      worst = std::min(worst, half_margin(lead, reply) - ahead_of(rest, 1 - leader));
      if (worst <= enough) break;
    }
    return worst;
  }

  table::Stack stack_;
};

struct Solution {
  int value = 0;  // the final points of the player on turn less the other's
  MoveValues moves;
  int length = 0;
  Card line[State::kMostCards] = {};  // best play to the end of the deal
};

// Reads the solution from a table that covers the position. Where the table ends, the line goes on
// in a new one, which is some fifty times smaller. Nothing if stopped first.
inline std::optional<Solution> solve(simd::Path path, const Tablebase& first, State state,
                                     Stop& stop) {
  Solution solution;
  solution.value = state.points[state.turn] - state.points[1 - state.turn];
  std::optional<Tablebase> later;
  while (!state.is_over()) {
    if (!(later ? *later : first).covers(state)) {
      later.reset();
      later = Tablebase::build(path, state, Tablebase::Keep::kFirstTricks, stop);
      if (!later) return std::nullopt;
    }
    const MoveValues moves = (later ? *later : first).moves(state);
    const Card best = moves.best();
    if (solution.length == 0) {
      solution.moves = moves;
      solution.value = moves.of[best];
    }
    state.play(solution.line[solution.length++] = best);
  }
  return solution;
}

constexpr u64 solve_memory(const State& state) {
  return Tablebase::memory(state, Tablebase::Keep::kFirstTricks);
}

// Takes `solve_memory(state)` bytes, or throws std::bad_alloc. Nothing if stopped first.
inline std::optional<Solution> solve(simd::Path path, const State& state, Stop& stop) {
  const auto table = Tablebase::build(path, state, Tablebase::Keep::kFirstTricks, stop);
  return table ? solve(path, *table, state, stop) : std::nullopt;
}

}  // namespace trickbit::duel
