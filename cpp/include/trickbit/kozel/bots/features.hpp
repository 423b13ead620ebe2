// What the seat on turn notices about the table and about each card that it may play.
#pragma once

#include <algorithm>

#include "trickbit/kozel/view.hpp"

namespace trickbit::kozel {

// Masks that depend on the rules alone, worked out once for a search.
struct Ranking {
  Hand same_class[64] = {}, above[64] = {};  // above: the stronger cards of its class

  explicit Ranking(const Rules& rules) {
    for (Card card : Each(rules.deck())) {
      same_class[card] = rules.class_of(card);
      for (Card other : Each(same_class[card]))
        if (rules.strength(other) > rules.strength(card)) above[card] |= bit(other);
    }
  }
};

// A feature is one row of the fitted weights. Features read the hand on turn and public facts only,
// so they are the same in a seat's view and in any deal that agrees with it.
class Features {
 public:
  // Raise this with any change to what a row means. The weights then refuse to compile.
  static constexpr int kVersion = 1;
  static constexpr int kOfTable = 13, kTableRows = 301;
  static constexpr int kOfCard = 7, kRows = kTableRows + 243;

  TRICKBIT_INLINE Features(const Ranking& ranking, const View& view)
      : ranking_(ranking),
        view_(view),
        state_(view.now()),
        trumps_(state_.rules.trumps),
        mine_(state_.hands[state_.turn]),
        out_((view.unseen | state_.cards()) & ~mine_) {
    if (state_.played == 0) return;
    const int head = trick_winner(state_.rules, state_.trick, state_.played);
    head_ = state_.trick[head];
    partner_heads_ = head == state_.played - 2;
    beating_ = ranking.above[head_] | (has(trumps_, head_) ? 0 : trumps_);
  }

  TRICKBIT_INLINE std::array<int, kOfTable> of_table() const {
    const int team = team_of(state_.turn), played = state_.played;
    const int on_table = trick_points(state_.trick, played), my_trumps = count(mine_ & trumps_);
    const Hand led = ranking_.same_class[state_.trick[0]], queen = bit(kQueenOfClubs);
    const Hand top = bit(state_.rules.top), plain = state_.rules.deck() & ~trumps_;
    const bool catchable = state_.rules.catch_penalty, trump_led = led & trumps_;
    const bool guarding = catchable && mine_ & queen && out_ & top;
    Rows<kOfTable> rows{0, 0, {}};
    rows({played, 4}, {trump_led, 2}, {partner_heads_, 2}, {(mine_ & led) != 0, 2});
    rows({(on_table + 4) / 5, 7}, {partner_heads_, 2});
    rows({count(out_ & ranking_.above[head_]), 5}, {has(trumps_, head_), 2}, {partner_heads_, 2});
    rows({count(mine_) - 1, 8}, {state_.is_barred(state_.turn), 2});
    rows({(state_.points[team] + 9) / 10, 11});
    rows({(state_.points[1 - team] + 9) / 10, 11});
    rows({my_trumps, 7}, {guarding ? 1 + (state_.rules.catch_penalty > 6) : 0, 3});
    rows({count(out_ & trumps_), 12}, {state_.is_barred(state_.turn + 1), 2});
    rows({voids(trumps_), 8});
    rows({catchable ? place(state_.rules.top) : 0, 5}, {catchable ? place(kQueenOfClubs) : 0, 5},
         {played == 3, 2});
    rows({trump_led ? 0 : voids(led), 8}, {trump_led ? 0 : count(out_ & led), 5});
    rows({count(mine_ & plain & kRich), 4}, {count(out_ & plain & kRich), 6});
    rows({count(mine_ & (kQueens | top)), 5}, {count(out_ & (kQueens | top)), 6});
    assert(rows.first == kTableRows && rows.size == rows.found.size());
    return rows.found;
  }

  TRICKBIT_INLINE std::array<int, kOfCard> of_card(Card card) const {
    const Hand same = ranking_.same_class[card], above = ranking_.above[card];
    const bool trump = has(trumps_, card);
    // 0: a lead; 1: takes the head; 2: leaves it with an opponent; 3: with the partner
    const int effect = state_.played == 0 ? 0 : has(beating_, card) ? 1 : 2 + partner_heads_;
    const int kind = card == state_.rules.top ? 0
                     : card == kQueenOfClubs  ? 1
                                              : kKind[trump][value_of(card)];
    const int higher = count(out_ & above), around = count(out_ & same);
    Rows<kOfCard> rows{kTableRows, 0, {}};
    rows({kind, 12}, {effect, 4});
    rows({higher, 6}, {trump, 2}, {effect, 3});
    rows({around - higher, 7}, {trump, 2});
    rows({count(mine_ & same) - 1, 5}, {count(mine_ & above), 4}, {trump, 2});
    rows({trump ? 8 : voids(same), 9}, {effect, 3});
    rows({count(out_ & same & kRich), 3}, {count(mine_ & same & kRich), 3}, {trump, 2});
    // What the hand holds below the card, and whether that would head the trick too.
    const Hand below = same & ~above & ~bit(card);
    rows({mine_ & below ? 1 + ((mine_ & below & ~kRich) == 0) + 2 * (higher == 0) : 0, 5},
         {(mine_ & below & beating_) != 0, 2}, {trump ? 5 : around, 6});
    assert(rows.first == kRows && rows.size == rows.found.size());
    return rows.found;
  }

 private:
  static constexpr Hand kRich = value_cards(kAce) | value_cards(kTen);
  // By trump and value: the cards that differ in points or in role.
  static constexpr u8 kKind[2][16] = {{2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 2, 2, 4, 5, 2},
                                      {6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 7, 8, 9, 10, 11, 6}};

  // A number that is capped to one of `levels` values.
  struct Digit {
    int value = 0, levels = 1;
  };

  // Gives each feature its own run of rows, one for each combination of its digits.
  template <size_t kFeatures>
  struct Rows {
    int first;
    size_t size;
    std::array<int, kFeatures> found;

    TRICKBIT_INLINE static int capped(Digit digit) {
      return digit.value < digit.levels ? digit.value : digit.levels - 1;
    }
    TRICKBIT_INLINE void operator()(Digit a, Digit b = {0, 1}, Digit c = {0, 1}, Digit d = {0, 1}) {
      found[size++] = first +
                      ((capped(a) * b.levels + capped(b)) * c.levels + capped(c)) * d.levels +
                      capped(d);
      first += a.levels * b.levels * c.levels * d.levels;
    }
  };

  // A bit for each of the next three seats that has shown that it lacks the class.
  TRICKBIT_INLINE int voids(Hand cards) const {
    int found = 0;
    for (int i = 0; i < 3; ++i)
      found |= ((view_.lacks[next_seat(state_.turn, i + 1)] & cards) != 0) << i;
    return found;
  }

  // 0: gone; 1: in this hand; 2: in another; 3: on the table, the partner's; 4: an opponent's.
  TRICKBIT_INLINE int place(Card card) const {
    int found = has(mine_, card) + 2 * has(out_, card);
    for (int i = 0; i < 3; ++i)
      if (state_.trick[i] == card) found = 3 + (state_.played - i) % 2;
    return found;
  }

  const Ranking& ranking_;
  const View& view_;
  const State& state_;
  Hand trumps_, mine_, out_, beating_ = 0;
  Card head_ = kNoCard;
  bool partner_heads_ = false;
};

}  // namespace trickbit::kozel
