// A Duel match: the four-deal cycle, the race to the target and the payout.
#pragma once

#include <vector>

#include "trickbit/duel/deal.hpp"
#include "trickbit/event.hpp"
#include "trickbit/search/line.hpp"

namespace trickbit::duel {

using Tally = std::int64_t;

struct MatchRules {
  Tally target = 1000;
  bool reshuffle = true;    // each cycle of four deals has two fresh shuffles
  bool carry_lead = false;  // the lead alternates across deals too
};

struct Start {
  int number = 1;
  Tally points[kSeats] = {}, bonus[kSeats] = {};
  int leader = -1;  // -1: the holder of the red joker
};

struct Result {
  int number, leader;
  int points[kSeats], bonus[kSeats];
  Tally totals[kSeats];
};

struct Dealt {
  Hand hands[kSeats];
  size_t first_move, first_event;
};

// While `needs_deal()`, its owner calls `deal` or `shuffle`; then `play`, until `is_over()`.
class Match {
 public:
  MatchRules rules;
  int number = 1;
  int winner = -1;
  Line<State> line;  // the deal in play
  std::vector<Event> events;
  std::vector<Move> moves;
  std::vector<Dealt> dealt;
  std::vector<Result> results;

  Match() = default;

  Match(const MatchRules& match_rules, const Start& start)
      : rules(match_rules),
        number(start.number),
        points_{start.points[0], start.points[1]},
        bonus_{start.bonus[0], start.bonus[1]},
        leader_(start.leader) {
    assert(number >= 1 && points_[0] < rules.target && points_[1] < rules.target);
  }

  bool is_over() const { return winner >= 0; }
  bool needs_deal() const { return needs_deal_; }
  int turn() const { return line.now.turn; }
  Hand legal() const { return is_over() || needs_deal() ? 0 : line.now.legal(); }

  // Over the whole match, the deal in play included.
  Tally points(int seat) const { return points_[seat] + line.now.points[seat]; }
  Tally bonus(int seat) const { return bonus_[seat] + line.now.bonus[seat]; }

  Payout payout() const {
    assert(is_over());
    return duel::payout(points(1 - winner), bonus(winner), line.now.cards());
  }

  // Plays these hands now, and keeps them for the other half of the cycle.
  void deal(const Hand* hands) {
    assert(needs_deal() && count(hands[0]) == kHandSize && (hands[0] ^ hands[1]) == kAllCards);
    kept_[slot()] = hands[exchanged()];
    begin_deal();
  }

  // A deal's hands depend on the seed and its number alone, so a resumed match has the same ones.
  void shuffle(u64 seed) {
    assert(needs_deal());
    Hand hands[kSeats];
    duel::deal(seed, u64((rules.reshuffle ? (number - 1) / 4 * 2 : 0) + slot()), hands);
    kept_[slot()] = hands[0];
    begin_deal();
  }

  void play(Card card) {
    assert(holds(legal(), card));
    const int seat = turn();
    const Card lead = line.now.lead;
    moves.push_back({u8(seat), card});
    events.push_back({.kind = Event::kPlayed, .seat = i8(seat), .cards = {card}});
    line.play(card);
    if (lead == kNoCard) return;
    events.push_back({.kind = Event::kTrickScored, .seat = i8(1 - seat), .cards = {lead, card}});
    if (points(seat) >= rules.target)
      winner = seat;  // the responder is credited first
    else if (points(1 - seat) >= rules.target)
      winner = 1 - seat;
    if (is_over() || line.now.is_over()) end_deal();
  }

 private:
  Tally points_[kSeats] = {}, bonus_[kSeats] = {};  // before the deal in play
  Hand kept_[2] = {};  // seat 0's hand in the cycle's first and second deal, or 0
  int leader_ = -1;
  bool needs_deal_ = true;

  int slot() const { return (number - 1) & 1; }
  bool exchanged() const { return (number - 1) & 2; }

  void begin_deal() {
    const Hand first = exchanged() ? kAllCards & ~kept_[slot()] : kept_[slot()];
    const Hand hands[kSeats] = {first, kAllCards & ~first};
    line = Line<State>(State(hands, leader_ >= 0 ? leader_ : first_leader(hands)));
    needs_deal_ = false;
    events.push_back({.kind = Event::kDealBegan, .value = number});
    dealt.push_back({{hands[0], hands[1]}, moves.size(), events.size()});
    events.push_back({.kind = Event::kPlayBegan, .seat = i8(turn())});
  }

  void end_deal() {
    const State& end = line.now;
    events.push_back({.kind = Event::kDealEnded, .value = i32(results.size())});
    results.push_back({number,
                       line.start.turn,
                       {end.points[0], end.points[1]},
                       {end.bonus[0], end.bonus[1]},
                       {points(0), points(1)}});
    if (is_over()) return events.push_back({.kind = Event::kMatchWon, .side = i8(winner)});

    for (int seat = 0; seat < kSeats; ++seat) {
      points_[seat] = points(seat);
      bonus_[seat] = bonus(seat);
    }
    leader_ = rules.carry_lead ? end.turn : -1;
    line = {};
    if (number % 4 == 0 && rules.reshuffle) kept_[0] = kept_[1] = 0;
    ++number;
    needs_deal_ = true;
    if (kept_[slot()]) begin_deal();
  }
};

}  // namespace trickbit::duel
