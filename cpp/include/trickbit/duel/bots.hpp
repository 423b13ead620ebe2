// The Duel bots. Both hands are open, so a State is all that a seat sees.
#pragma once

#include "trickbit/duel/bots/search.hpp"
#include "trickbit/duel/bots/weights.hpp"
#include "trickbit/random.hpp"

namespace trickbit::duel {

constexpr Card random_card(const State& state, Random& random) {
  return random.pick(state.legal());
}

// Makes the most of this trick alone, against the best reply, with the lowest card that does so.
constexpr Card greedy_card(const State& state) {
  MoveValues values{state.legal()};
  for (Card card : Each(values.cards)) {
    int& value = values.of[card] =
        state.lead == kNoCard ? kTrickPoints : -half_margin(state.lead, card);
    if (state.lead == kNoCard)
      for (Card reply : Each(useful_replies(state.hands[1 - state.turn], card)))
        value = std::min(value, half_margin(card, reply));
  }
  return values.best();
}

// Plays exactly once a table is within its budget, and searches until then. One bot serves one
// thread and any number of games. With a count for a budget, a card depends on the arguments alone.
class SearchBot {
 public:
  // For each legal card, the final points of the player on turn less the other's.
  struct Estimate {
    MoveValues moves;  // in kPoint to a point
    bool exact = false;
  };

  // `tables` is switched off only to measure the search.
  explicit SearchBot(simd::Path path, bool tables = true)
      : path_(path), tables_(tables), search_(path, network::kWeights) {}

  // The deal is not over. If `stop` is requested the card is legal, and no more can be said.
  Card choose(const State& state, Needs needs, Budget budget, Stop& stop) {
    if (count(state.legal()) == 1) return Card(lowest(state.legal()));
    Turn turn(budget, stop);
    const Race race(state, needs);
    if (race.must_end()) {
      if (const auto spare = exact_spare(state, race, turn)) return spare->best();
      return search_.run(state, horizon(needs), turn.left(), false, stop).best;
    }
    auto moves = exact_moves(state, turn);
    if (!moves) return search_.run(state, {}, turn.left(), false, stop).best;

    // The match may end in this deal or go on: its result comes first, and then the margin.
    const int runners = race.within_reach(0) + race.within_reach(1);
    if (runners && affordable((1 + runners) * race.work(), race.memory(), budget))
      if (const auto winners = attempt([&] { return race.winners(path_, turn.stop); }))
        for (Card card : Each(moves->cards))
          if (winners->of[card] != Race::kNobody)
            moves->of[card] += (winners->of[card] == state.turn ? 4 : -4) * kMostPoints;
    return moves->best();
  }

  // Where the match must end in this deal, the margin is the match's, and a positive one wins it.
  Estimate estimate(const State& state, Needs needs, Budget budget, Stop& stop) {
    Turn turn(budget, stop);
    if (Race(state, needs).must_end()) return estimate_race(state, needs, turn, stop);
    if (auto moves = exact_moves(state, turn)) {
      for (Card card : Each(moves->cards)) moves->of[card] *= kPoint;
      return {*moves, true};
    }
    MoveValues moves = search_.run(state, {}, turn.left(), true, stop).ahead;
    const int so_far = state.points[state.turn] - state.points[1 - state.turn];
    for (Card card : Each(moves.cards)) moves.of[card] += so_far * kPoint;
    return {moves, false};
  }

  // Someone has arrived once the tricks have handed out both needs less one. Any points beyond that
  // go to the credit of the last responder, who scores first.
  static constexpr Horizon horizon(Needs needs) {
    const int total = needs.of[0] + needs.of[1], tricks = (total - 2) / kTrickPoints + 1;
    return {tricks, kTrickPoints * tricks - total + 1};
  }

 private:
  static constexpr u64 kMostMemory = 1'000'000'000;
  // So much of a table's work takes as long as a count of one in the search.
  static constexpr double kWorkPerCount = 2500;

  // One move's clock. `stop` ends a table at the end of the budget, or when the caller asks.
  struct Turn {
    Budget budget;
    Stop::Clock::time_point began = Stop::Clock::now();
    Stop stop;

    Turn(Budget given, Stop& caller)
        : budget(given),
          stop(
              given.seconds, [](void* outer) { return static_cast<Stop*>(outer)->requested(); },
              &caller) {}

    // A table that overran on a busy machine still leaves the search a tenth of the time.
    Budget left() const {
      const std::chrono::duration<double> spent = Stop::Clock::now() - began;
      return {std::max(budget.seconds - spent.count(), budget.seconds / 10), budget.count};
    }
  };

  bool affordable(double work, u64 memory, Budget budget) const {
    const double seconds_per_work = table::width_of(path_) > 16 ? 25e-12 : 45e-12;
    return tables_ && memory <= kMostMemory && work * seconds_per_work <= budget.seconds &&
           work / kWorkPerCount <= double(budget.count);
  }

  // A bot that is short of memory searches instead.
  template <class Build>
  static auto attempt(Build build) -> decltype(build()) {
    try {
      return build();
    } catch (const std::bad_alloc&) {
      return std::nullopt;
    }
  }

  std::optional<MoveValues> exact_moves(const State& state, Turn& turn) {
    constexpr auto kKeep = Tablebase::Keep::kEveryOther;
    const table::Shape shape = Tablebase::shape(state, kKeep);
    if (!affordable(shape.work(), shape.peak_size(), turn.budget)) return std::nullopt;
    if (!table_ || !table_->covers(state)) {
      table_.reset();
      table_ = attempt([&] { return Tablebase::build(path_, state, kKeep, turn.stop); });
    }
    return table_ ? std::optional(table_->moves(state)) : std::nullopt;
  }

  std::optional<MoveValues> exact_spare(const State& state, const Race& race, Turn& turn) const {
    if (!affordable(race.work(), race.memory(), turn.budget)) return std::nullopt;
    return attempt([&] { return race.spare(path_, state.turn, turn.stop); });
  }

  Estimate estimate_race(const State& state, Needs needs, Turn& turn, Stop& stop) {
    if (auto spare = exact_spare(state, Race(state, needs), turn)) {
      // A point to spare is one that the other lacks, and with none to spare he lacks just one.
      for (Card card : Each(spare->cards)) spare->of[card] = (2 * spare->of[card] + 1) * kPoint;
      return {*spare, true};
    }
    MoveValues moves = search_.run(state, horizon(needs), turn.left(), true, stop).ahead;
    const int so_far = needs.of[1 - state.turn] - needs.of[state.turn];
    for (Card card : Each(moves.cards)) moves.of[card] += so_far * kPoint;
    return {moves, false};
  }

  simd::Path path_;
  bool tables_;
  Search search_;
  std::optional<Tablebase> table_;
};

}  // namespace trickbit::duel
