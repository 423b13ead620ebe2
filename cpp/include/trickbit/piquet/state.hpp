// One deal of Piquet, from the exchange to the last trick. Seat 0 is elder.
//
// A seat exchanges by putting out its cards one at a time, and then choosing kDraw.
#pragma once

#include <algorithm>
#include <type_traits>

#include "trickbit/piquet/play.hpp"
#include "trickbit/random.hpp"
#include "trickbit/search/line.hpp"

namespace trickbit::piquet {

inline constexpr int kTalonSize = 8;
inline constexpr int kElderMost = 5;  // the cards of the talon that elder may take, and sees

// The actions that are not cards.
enum Choice : u8 {
  kDraw = 64,  // ends a seat's discard
  kShow,       // younger turns up what is left of the talon
  kLeave,      // or leaves it face down
  kTakeOne,    // elder, with carte blanche, names his count: this and the next four
};
inline constexpr int kActions = kTakeOne + kElderMost;

struct Actions {
  Hand cards = 0;
  u8 choices = 0;  // bit 0 is kDraw

  constexpr void add(int choice) { choices |= u8(bit(choice - kDraw)); }
  constexpr bool contains(u8 action) const {
    return action < kDraw ? has(cards, action) : holds(choices, u8(action - kDraw));
  }
  constexpr int size() const { return count(cards) + count(choices); }
  constexpr u8 operator[](int index) const {
    const int first_choice = count(cards);
    return u8(index < first_choice ? nth(cards, index)
                                   : kDraw + nth(choices, index - first_choice));
  }
  constexpr bool operator==(const Actions&) const = default;
};

enum class Phase : u8 { kCount, kExchange, kPlay, kTalon, kOver };

// Where a state began: at the deal, after the exchange, or at some trick.
enum class Origin : u8 { kDeal, kDeclarations, kEnding };

using Talon = std::array<Card, kTalonSize>;  // from the top

// The cards at the places from `begin` up to `end`, leaving out any that are kNoCard.
constexpr Hand cards_at(const Talon& talon, int begin, int end) {
  Hand cards = 0;
  for (int place = begin; place < end; ++place) cards |= bit(talon[size_t(place)]);
  return cards & kDeck;
}

// What both seats know of the exchange.
struct Exchange {
  u8 counts[kSeats] = {};  // the cards put out so far
  u8 named = 0;            // the count that elder named, with carte blanche
  bool discarded[kSeats] = {};
  bool talon_shown = false;
  bool face_down = false;  // agreed beforehand, so that younger is not asked about the talon

  constexpr int elder_count() const { return named ? named : counts[kElder]; }
  constexpr int first_place(int seat) const { return seat == kElder ? 0 : elder_count(); }
  constexpr int first_left() const { return counts[kElder] + counts[kYounger]; }

  // Younger draws after elder, even when he discards before him.
  constexpr bool has_drawn(int seat) const { return discarded[seat] && discarded[kElder]; }

  constexpr Hand drawn(const Talon& talon, int seat) const {
    const int first = first_place(seat);
    return has_drawn(seat) ? cards_at(talon, first, first + counts[seat]) : 0;
  }

  constexpr int least(int seat, const Rules& rules) const {
    return seat == kYounger ? rules.younger_least : named ? named : 1;
  }
  constexpr int most(int seat) const {
    return seat == kYounger ? kTalonSize - elder_count() : named ? named : kElderMost;
  }

  constexpr bool operator==(const Exchange&) const = default;
};

// What a state and a view have in common.
struct Board {
  Declarations declared;
  Play table;  // its hands and its turn serve in the exchange too
  Exchange exchange;
  Rules rules;
  Origin origin = Origin::kDeal;
  Phase phase = Phase::kOver;
  u16 carried[kSeats] = {};  // what was scored before an ending

  constexpr int turn() const { return table.turn; }
  constexpr bool is_over() const { return phase == Phase::kOver; }
  constexpr bool is_exchanging() const { return phase < Phase::kPlay; }
  constexpr int points(int seat) const {
    return carried[seat] + declared.total(seat) + table.total(seat);
  }

  // The part of a seat's margin that the play cannot change.
  constexpr int margin_in_hand(int seat) const {
    return carried[seat] + declared.total(seat) - carried[1 - seat] - declared.total(1 - seat);
  }

  constexpr bool operator==(const Board&) const = default;
};

struct State : Board {
  static constexpr int kSeats = piquet::kSeats;
  // The longest deal in actions: a count, eight discards, two draws, the talon, and the tricks.
  static constexpr int kMostCards = 1 + kTalonSize + kSeats + 1 + kSeats * kHandSize;

  Hand dealt[kSeats] = {};
  Hand discards[kSeats] = {};
  Talon talon = {};

  constexpr State() = default;

  // The hands and the talon are the whole deck.
  constexpr State(const Hand* hands, const Talon& stock, const Rules& house, bool face_down = false)
      : State(hands, house, Origin::kDeal) {
    talon = stock;
    exchange.face_down = face_down;
    assert((hands[kElder] | hands[kYounger] | cards_at(talon, 0, kTalonSize)) == kDeck);
    for (int seat : {kElder, kYounger})
      if (is_blanche(hands[seat])) declared.blanche[seat] = kBlancheScore;
    phase = declared.blanche[kElder] ? Phase::kCount : Phase::kExchange;
  }

  // From the twelve cards that each seat holds after the exchange.
  static constexpr State exchanged(const Hand* hands, const Rules& house) {
    State state(hands, house, Origin::kDeclarations);
    state.declare();
    return state;
  }

  // From a trick's start. With `pique_open`, elder is short of 30 and younger has nothing.
  static constexpr State ending(const Hand* hands, int leader, int elder_tricks, const u16* points,
                                bool pique_open) {
    State state(hands, Rules(), Origin::kEnding);
    state.table.turn = u8(leader);
    state.table.tricks[kElder] = u8(elder_tricks);
    state.table.tricks[kYounger] = u8(kHandSize - count(hands[kElder]) - elder_tricks);
    if (pique_open) state.table.short_of_pique = u8(kBonusAt - points[kElder]);
    std::copy_n(points, kSeats, state.carried);
    state.phase = Phase::kPlay;
    return state;
  }

  constexpr Actions legal() const {
    Actions actions;
    switch (phase) {
      case Phase::kCount:
        for (int choice = kTakeOne; choice < kActions; ++choice) actions.add(choice);
        break;
      case Phase::kExchange:
        if (exchange.counts[turn()] < exchange.most(turn())) actions.cards = table.hands[turn()];
        if (exchange.counts[turn()] >= exchange.least(turn(), rules)) actions.add(kDraw);
        break;
      case Phase::kTalon:
        actions.add(kShow);
        actions.add(kLeave);
        break;
      case Phase::kPlay: actions.cards = table.legal(); break;
      case Phase::kOver: break;
    }
    return actions;
  }

  constexpr void play(u8 action) {
    assert(legal().contains(action));
    switch (phase) {
      case Phase::kCount:
        exchange.named = u8(action - kTakeOne + 1);
        table.turn = kYounger;
        phase = Phase::kExchange;
        break;
      case Phase::kExchange: action == kDraw ? end_discard() : put_out(action); break;
      case Phase::kTalon:
        exchange.talon_shown = action == kShow;
        phase = Phase::kPlay;
        break;
      case Phase::kPlay: play_card(action); break;
      case Phase::kOver: break;
    }
  }

  constexpr bool operator==(const State&) const = default;

 private:
  constexpr State(const Hand* hands, const Rules& house, Origin from)
      : dealt{hands[kElder], hands[kYounger]} {
    rules = house;
    origin = from;
    assert(has_all(kDeck, hands[kElder] | hands[kYounger]) && !(hands[kElder] & hands[kYounger]));
    assert(count(hands[kElder]) == count(hands[kYounger]));
    std::copy_n(hands, kSeats, table.hands);
  }

  constexpr void put_out(Card card) {
    table.hands[turn()] &= ~bit(card);
    discards[turn()] |= bit(card);
    ++exchange.counts[turn()];
  }

  constexpr void end_discard() {
    exchange.discarded[turn()] = true;
    for (int seat : {kElder, kYounger}) table.hands[seat] |= exchange.drawn(talon, seat);
    table.turn ^= 1;
    if (exchange.discarded[turn()]) declare();
  }

  constexpr void declare() {
    declared.declare(table.hands, rules);
    table.short_of_pique = declared.short_of_pique;
    table.turn = kElder;
    phase = Phase::kPlay;
  }

  constexpr void play_card(Card card) {
    const bool is_first_lead = origin == Origin::kDeal && table.counted[kElder] == 0;
    table.play(card);
    if (is_first_lead && exchange.first_left() < kTalonSize && !exchange.face_down)
      phase = Phase::kTalon;
    if (table.is_over()) phase = Phase::kOver;
  }
};

static_assert(std::is_trivially_copyable_v<State>);

// What a finished deal is worth to a seat: its points less the other's.
constexpr int returns(const Board& board, int seat) {
  return board.is_over() ? board.points(seat) - board.points(1 - seat) : 0;
}

// Takes `n` cards at random out of `cards`.
constexpr Hand take(Hand& cards, int n, Random& random) {
  const Hand before = cards;
  for (; n > 0; --n) cards &= ~bit(random.pick(cards));
  return before ^ cards;
}

// Shuffle `index` of a seed, exactly uniform.
constexpr State deal(u64 seed, u64 index, const Rules& rules) {
  Random random(seed, Purpose::kPiquetDeal, index);
  Hand rest = kDeck;
  Talon talon{};
  for (Card& card : talon) card = Card(lowest(take(rest, 1, random)));
  const Hand elder = take(rest, kHandSize, random);
  const Hand hands[kSeats] = {elder, rest};
  return State(hands, talon, rules);
}

}  // namespace trickbit::piquet
