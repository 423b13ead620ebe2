// Labelled positions for duel_network.py, which builds and loads this file.
#include <cstring>

#include "trickbit/duel/bots/search.hpp"
#include "trickbit/duel/deal.hpp"

using namespace trickbit;
using namespace trickbit::duel;

namespace {

constexpr int kSiblings = 8;

struct Sample {
  Hand hands[kSeats];  // the leader's first
  i32 tricks;
  float value;  // half the leader's margin
};

// A reply that scores well at little cost, with noise.
Card fair_reply(const State& state, Random& random) {
  MoveValues values{state.legal()};
  for (Card card : Each(values.cards))
    values.of[card] = int(random.below(8)) - 4 * half_margin(state.lead, card) - value_of(card);
  return values.best();
}

struct Sampler {
  const network::Weights& weights;
  Random random;
  Search search{simd::widest()};
  simd::Path path = simd::widest();
  Stop stop{Stop::kNoLimit};

  Card searched(const State& state) {
    return search.run(state, weights, {}, {}, false, stop, 1).best;
  }

  // Most deals are played by the evaluation itself, since those are the positions it will meet.
  State position(int cards) {
    Hand hands[kSeats];
    deal(random.next64(), 0, hands);
    State state(hands, 0);
    const bool skilled = random.below(4);
    while (count(state.legal()) > cards) {
      state.play(skilled && random.below(4) ? searched(state) : random.pick(state.legal()));
      state.play(skilled && random.below(4) ? searched(state) : fair_reply(state, random));
    }
    return State(state.hands, state.turn);
  }

  State child(State state, bool fair) {
    state.play(random.pick(state.legal()));
    state.play(fair ? fair_reply(state, random)
                    : random.pick(useful_replies(state.legal(), state.lead)));
    return State(state.hands, state.turn);
  }

  // Positions one trick after `parent`: a search needs the differences among them above all.
  template <class Value>
  void siblings(const State& parent, int tricks, Value value, Sample*& out) {
    for (int i = 0; i < kSiblings; ++i) {
      const State state = child(parent, i % 2);
      *out++ = {{state.legal(), state.hands[1 - state.turn]}, tricks, float(value(state))};
    }
  }
};

int best_of(const MoveValues& values) { return values.of[values.best()]; }

}  // namespace

extern "C" {

// Exact margins: from each of `tables` positions, `each` groups for every smaller size of hand.
void exact_margins(const network::Weights* weights, u64 seed, int cards, int tables, int each,
                   Sample* out) {
  Sampler s{*weights, Random(seed, Purpose::kBot, 0)};
  for (int i = 0; i < tables; ++i) {
    const State root = s.position(cards);
    const auto table = Tablebase::build(s.path, root, Tablebase::Keep::kAll, s.stop);
    const auto value = [&](const State& state) { return best_of(table->moves(state)) / 2; };
    for (int group = 0; group < each; ++group)
      for (State parent = root; count(parent.legal()) > 1; parent = s.child(parent, true))
        s.siblings(parent, count(parent.legal()) - 1, value, out);
  }
}

// Groups with `cards` in a hand. `tricks` of 0 is the whole deal; otherwise it leaves room for both
// jokers. A depth of 0 asks the race table, and any other a search of so many tricks.
void groups(const network::Weights* player, const network::Weights* weights, u64 seed, int cards,
            int tricks, int depth, int number, Sample* out) {
  Sampler s{*player, Random(seed, Purpose::kBot, 0)};
  const auto value = [&](const State& state) -> double {
    if (depth == 0) {
      Needs needs{{5 * tricks, 5 * tricks}};
      ++needs.of[1 - state.turn];
      return best_of(*Race(state, needs).spare(s.path, state.turn, s.stop));
    }
    const auto found = s.search.run(state, *weights, {tricks, 0}, {}, false, s.stop, depth);
    return found.ahead.of[found.best] / (2.0 * Search::kPoint);
  };
  for (int i = 0; i < number; ++i)
    s.siblings(s.position(cards + 1), tricks ? tricks : cards, value, out);
}

// Each card's inputs, as [sample][side][card][input]. A joker's are all 0.
void count_inputs(const Sample* samples, int n, int cards, u8* out) {
  std::memset(out, 0, size_t(n) * kSeats * size_t(cards) * network::kInputs);
  for (const Sample* sample = samples; sample < samples + n; ++sample)
    for (int side = 0; side < kSeats; ++side)
      for (Card card : Each(sample->hands[side])) {
        u8* const inputs = std::exchange(out, out + network::kInputs);
        if (has(kJokers, card)) continue;
        for (int owner = 0; owner < kSeats; ++owner)
          for (Card other : Each(sample->hands[owner] & ~bit(card)))
            ++inputs[(owner ^ side) * network::kRelations + network::kRelation[other][card]];
        inputs[network::kInputs - 1] = 1;
      }
}

void term_factors(int cards, int tricks, int* out) {
  std::ranges::copy(network::factors(cards, tricks), out);
}
}
