// Exact values and best cards, from a series of null-window searches.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "trickbit/search/line.hpp"

namespace trickbit::tricks::solver {

struct Choice {
  Card card;
  int value;
};

// The values that are still possible, both ends included.
struct Range {
  int low = std::numeric_limits<i16>::min(), high = std::numeric_limits<i16>::max();
};

// A `Goal` is what one team plays for, from one position on. It has:
//   final_value(state)     of a finished deal
//   maximises(state)       whether the seat on turn is of the team
//   range(state)           what the value is known to lie within
//   first_target(range)    where to begin without a guess
//   stride()               how far past the last bound to aim next
//   probe(state, target)   a lower bound that is at least `target`, or else an upper bound below it
//   chosen()               after a probe that went the way of the seat on turn, its card
//   gave_up()              whether a limit was met, which makes every answer meaningless
template <class Goal, class State>
class Values {
 public:
  explicit Values(Goal& goal) : goal_(goal) {}

  // Closes in on the value of a deal that is not over. Small steps beat halving, because each
  // search finds most of its proofs left in the table by the one before.
  Choice best(const State& state, std::optional<int> guess = {}, Range known = {}) {
    const Range possible = goal_.range(state);
    int low = std::max(known.low, possible.low), high = std::min(known.high, possible.high);
    const bool maximises = goal_.maximises(state);
    Card card = Card(lowest(state.legal()));
    int target = guess ? *guess + !maximises : goal_.first_target({low, high});
    for (int stride = guess ? 0 : goal_.stride(); low < high && !goal_.gave_up();) {
      target = std::clamp(target, low + 1, high);
      const int bound = goal_.probe(state, target);
      const bool reached = bound >= target;
      if (reached == maximises) card = goal_.chosen();
      if (reached) {
        low = bound;
        target = low + 1 + std::min(stride, (high - low - 1) / 2);
      } else {
        high = bound;
        target = high - std::min(stride, (high - low) / 2);
      }
      stride = goal_.stride();
    }
    return {card, low};
  }

  // Writes the value of each legal card, lowest card first. None is better than the `best` one.
  template <class Value>
  void of_each_card(const State& state, std::optional<Choice> best, Value* values) {
    Range known;
    std::optional<int> guess;
    if (best) {
      (goal_.maximises(state) ? known.high : known.low) = best->value;
      guess = best->value;
    }
    for (Card card : Each(state.legal())) {
      const int value = best && card == best->card ? best->value : after(state, card, guess, known);
      if (!best) guess = value;
      *values = Value(value);
      ++values;
    }
  }

  // Plays `line` to its end with best cards, of which `first` is known.
  void finish(Line<State>& line, Choice first) {
    for (Card card = first.card; !goal_.gave_up();) {
      line.play(card);
      if (line.now.is_over()) return;
      // Leave the value in doubt by one, so that a search must find a card that keeps it.
      const int maximises = goal_.maximises(line.now);
      const Range doubt{first.value - maximises, first.value + !maximises};
      const Hand legal = line.now.legal();
      card = without_lowest(legal) ? best(line.now, {}, doubt).card : Card(lowest(legal));
    }
  }

 private:
  int after(State state, Card card, std::optional<int> guess, Range known) {
    state.play(card);
    return state.is_over() ? goal_.final_value(state) : best(state, guess, known).value;
  }

  Goal& goal_;
};

}  // namespace trickbit::tricks::solver
