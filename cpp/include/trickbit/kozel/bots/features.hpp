// What the seat on turn notices about the table and about each card that it may play.
#pragma once

#include <algorithm>

#include "trickbit/kozel/view.hpp"

namespace trickbit::kozel {

// The stronger cards of each card's class, whether the deck has them or not.
inline constexpr auto kAbove = by_top_and_trump([](Card card, int trump, Card top) {
  Hand above = 0;
  for (Card other : Each(kClass[top & 1][size_t(trump)][card] & in_every_suit(kDeck36)))
    if (strength_of(other, trump, top) > strength_of(card, trump, top)) above |= bit(other);
  return above;
});

// A number that is capped to one of `levels` values.
struct Digit {
  int value, levels;
};

constexpr Digit flag(bool value) { return {value, 2}; }

// A feature is a few digits, and has a run of rows in the weights: one for each combination of
// them. This numbers the runs in the order in which they are added, and visits the row that
// applies.
template <class Visit>
struct Rows {
  Visit visit;
  int next_run = 0;

  template <class... Digits>
  TRICKBIT_INLINE void add(Digits... digits) {
    int row = 0;
    ((row = row * digits.levels + std::min(digits.value, digits.levels - 1)), ...);
    visit(next_run + row);
    next_run += (digits.levels * ...);
  }
};

// Features read the hand on turn and public facts only, so they are the same in a seat's view and
// in any deal that agrees with it. None names a suit, so one network serves every deck and trump.
class Features {
 public:
  // Raise this with any change to what a row means. The weights then refuse to compile.
  static constexpr int kVersion = 2;
  static constexpr int kTableRows = 838, kClassRows = 178, kCardRows = kClassRows + 328;
  static constexpr int kMostOfTable = 30 + kLargestHand, kOfClass = 4, kOfCard = 7;

  TRICKBIT_INLINE explicit Features(const View& view)
      : view_(view),
        state_(view.now()),
        rules_(state_.rules),
        mine_(state_.hands[state_.turn]),
        out_((view.unseen | state_.cards()) & ~mine_),
        own_points_(state_.points[team_of(state_.turn)]),
        other_points_(state_.points[1 - team_of(state_.turn)]),
        on_table_(trick_points(state_.trick, state_.played)),
        own_need_(need(own_points_ + on_table_)),
        other_need_(need(other_points_ + on_table_)),
        top_(catcher(rules_.top)),
        queen_(catcher(kQueenOfClubs)),
        catch_places_{0, 1 + queen_.value, 6 + top_.value} {
    if (state_.played == 0) return;
    const int head = trick_winner(rules_, state_.trick, state_.played);
    head_ = state_.trick[head];
    partner_heads_ = head == state_.played - 2;
    led_ = rules_.class_of(state_.trick[0]);
    beating_ = above(head_) | (has(rules_.trumps, head_) ? 0 : rules_.trumps);
  }

  template <class Rows>
  TRICKBIT_INLINE void of_table(Rows& rows) const {
    of_trick(rows);
    of_points(rows);
    of_trumps(rows);
    for (int step = 1; step < kSeats; ++step) of_seat(rows, next_seat(state_.turn, step));
    // The three plain suits share their runs, and so do the trumps in the hand.
    const int suit_runs = rows.next_run;
    for (int step = 1; step < 4; ++step) {
      rows.next_run = suit_runs;
      of_plain_suit(rows, rules_.ordinary((rules_.trump + step) % 4));
    }
    const int trump_run = rows.next_run;
    for (Card card : Each(mine_ & rules_.trumps)) {
      rows.next_run = trump_run;
      const int higher = count(out_ & above(card));
      const int lower = count(out_ & rules_.trumps) - higher;
      rows.add(Digit{higher, 8}, Digit{lower, 4}, flag(has(kRich, card)));
    }
    assert(rows.next_run == (mine_ & rules_.trumps ? kTableRows : trump_run));
  }

  // What all the cards of one class have in common.
  template <class Rows>
  TRICKBIT_INLINE void of_class(Rows& rows, Hand same) const {
    const bool is_trump = same & rules_.trumps;
    const Digit trump = flag(is_trump), leads = flag(!led_);
    const int use = !led_ ? 1 : led_ == same ? 2 : 3;  // a lead, following, or a discard
    rows.add(Digit{is_trump ? 0 : use, 4}, lacks(1, same), lacks(2, same), lacks(3, same));
    rows.add(holder(same & kAces), holder(same & kTens), leads, trump);
    rows.add(Digit{spent(1, same), 3}, Digit{spent(2, same), 3}, Digit{spent(3, same), 3}, trump);
    rows.add(Digit{is_trump ? 6 : std::min(count(out_ & same), 5), 7},
             Digit{count(mine_ & same) - 1, 4}, leads);
    assert(rows.next_run == kClassRows);
  }

  template <class Rows>
  TRICKBIT_INLINE void of_card(Rows& rows, Card card, Hand same) const {
    const Hand stronger = above(card), weaker = same & ~stronger & ~bit(card);
    const Hand kept = mine_ & weaker;
    const Digit trump = flag(same & rules_.trumps), leads = flag(!led_);
    const int takes_head = has(beating_, card);
    const int role = !leads.value * (2 - takes_head);  // a lead, takes the head, or leaves it
    const int higher = count(out_ & stronger), points = card_points(card);
    const int catches = (card == rules_.top) + 2 * (card == kQueenOfClubs);
    const int kind = catches ? catches - 1 : kKind[trump.value][value_of(card)];

    rows.next_run = kClassRows;
    rows.add(Digit{kind, 12}, Digit{role + 2 * partner_heads_, 5});
    rows.add(Digit{higher, 7}, trump, Digit{role, 3}, flag(points >= 10));
    rows.add(Digit{count(out_ & weaker), 7}, trump, leads);
    rows.add(Digit{count(kept), 4}, Digit{count(mine_ & stronger), 4}, trump);
    // Whether a weaker card would take the head too, or is all that would then guard the class.
    rows.add(flag(kept & beating_), flag(kept & kRich), flag(kept & ~kRich), flag(higher),
             Digit{state_.played, 4});
    rows.add(flag(points >= own_need_), flag(points >= other_need_),
             flag(leads.value | takes_head | partner_heads_), flag(state_.played == 3));
    rows.add(Digit{catch_places_[catches], 11}, Digit{state_.played, 4});
    assert(rows.next_run == kCardRows);
  }

 private:
  static constexpr Hand kAces = value_cards(kAce), kTens = value_cards(kTen);
  static constexpr Hand kRich = kAces | kTens;
  // By trump and value, the cards that differ in points or in role. The catch's cards are 0 and 1.
  static constexpr u8 kKind[2][16] = {{2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 4, 2, 2, 3, 5, 2},
                                      {6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 8, 10, 11, 7, 9, 6}};

  template <class Rows>
  TRICKBIT_INLINE void of_trick(Rows& rows) const {
    const bool trump_led = led_ & rules_.trumps;
    const Digit partner_heads = flag(partner_heads_);
    const Hand plain_led = led_ & ~rules_.trumps;
    rows.add(Digit{state_.played, 4}, flag(trump_led), partner_heads, flag(mine_ & led_));
    rows.add(Digit{(on_table_ + 2) / 3, 11}, partner_heads);
    rows.add(Digit{count(out_ & above(head_)), 6}, flag(has(rules_.trumps, head_)), partner_heads);
    rows.add(lacks(1, plain_led), lacks(2, plain_led), lacks(3, plain_led),
             Digit{count(out_ & plain_led), 5});
    rows.add(Digit{count(mine_) - 1, 8}, flag(state_.is_barred(state_.turn)));
    rows.add(top_, queen_, flag(state_.played == 3));
  }

  template <class Rows>
  TRICKBIT_INLINE void of_points(Rows& rows) const {
    rows.add(Digit{(own_points_ + 2) / 3, 32});
    rows.add(Digit{(other_points_ + 2) / 3, 32});
    rows.add(Digit{(own_need_ - 1) / 2, 14}, flag(on_table_ >= need(own_points_)));
    rows.add(Digit{(other_need_ - 1) / 2, 14}, flag(on_table_ >= need(other_points_)));
    rows.add(Digit{hand_points(mine_) / 5, 10});
    rows.add(Digit{count(out_ & ~rules_.trumps & kRich), 6});
  }

  template <class Rows>
  TRICKBIT_INLINE void of_trumps(Rows& rows) const {
    const Hand trumps = rules_.trumps, out = out_ & trumps;
    const int held = count(mine_ & trumps);
    const bool in_catch =
        rules_.catch_penalty && has(mine_ | out_, rules_.top) && has(mine_ | out_, kQueenOfClubs);
    const bool guards_queen = in_catch && has(mine_, kQueenOfClubs) && has(out_, rules_.top);
    rows.add(Digit{held, 7}, flag(guards_queen));
    rows.add(flag(in_catch && rules_.catch_penalty > 6));
    rows.add(Digit{count(out), 12}, flag(state_.is_barred(state_.turn + 1)));
    rows.add(lacks(1, trumps), lacks(2, trumps), lacks(3, trumps), Digit{held, 3});
    rows.add(Digit{count(out & (kQueens | bit(rules_.top))), 6}, Digit{count(out & kJacks), 5});
    rows.add(Digit{count(out & kRich), 3}, Digit{count(out & ~kRich & ~rules_.permanent()), 4});
  }

  // A seat that has spent high cards, or has had to, says much about what it keeps.
  template <class Rows>
  TRICKBIT_INLINE void of_seat(Rows& rows, int seat) const {
    const Hand trumps = view_.spent[seat] & rules_.trumps, plain = view_.spent[seat] ^ trumps;
    const Hand queens = trumps & (kQueens | bit(rules_.top));
    const Hand small = trumps & ~kRich & ~rules_.permanent();
    rows.add(Digit{count(queens), 3}, flag(trumps & kJacks), flag(trumps & kRich), flag(small));
    rows.add(Digit{count(plain & kRich), 3}, Digit{count(trumps), 4});
  }

  template <class Rows>
  TRICKBIT_INLINE void of_plain_suit(Rows& rows, Hand suit) const {
    rows.add(holder(suit & kAces), holder(suit & kTens), Digit{count(mine_ & suit & ~kRich), 4},
             Digit{count(out_ & suit & ~kRich), 4});
    rows.add(lacks(1, suit), lacks(2, suit), lacks(3, suit), Digit{count(mine_ & suit), 3},
             Digit{count(out_ & suit), 4});
  }

  TRICKBIT_INLINE Hand above(Card card) const { return kAbove[rules_.top & 1][rules_.trump][card]; }

  // Whether the seat so many steps on has shown that it lacks the class.
  TRICKBIT_INLINE Digit lacks(int steps, Hand cards) const {
    return flag(view_.lacks[next_seat(state_.turn, steps)] & cards);
  }

  TRICKBIT_INLINE int spent(int steps, Hand cards) const {
    return count(view_.spent[next_seat(state_.turn, steps)] & cards);
  }

  // 0: played; 1: in this hand; 2: in another.
  TRICKBIT_INLINE Digit holder(Hand card) const {
    return {((mine_ & card) != 0) + 2 * ((out_ & card) != 0), 3};
  }

  // Where a card of the catch is. As `holder`, or on the table: 3 the partner's, 4 an opponent's.
  TRICKBIT_INLINE Digit catcher(Card card) const {
    int place = holder(bit(card)).value;
    for (int i = 0; i < 3; ++i)
      place += (state_.trick[i] == card) * (3 + ((state_.played - i) & 1));
    return {rules_.catch_penalty ? place : 0, 5};
  }

  // How many more points would change the penalty: from 6 to 4, to 2, to a win, or to giving 4.
  TRICKBIT_INLINE int need(int points) const {
    const int safe = rules_.safe_points;
    int next = kAllPoints + 1;
    for (int mark : {kAllPoints + 1 - safe, kAllPoints / 2 + 1, safe, 1})
      next = int(either(mark > points, u64(mark), u64(next)));
    return next - points;
  }

  const View& view_;
  const State& state_;
  const Rules& rules_;
  Hand mine_, out_;  // out: in the other hands
  int own_points_, other_points_, on_table_;
  int own_need_, other_need_;  // beyond the points on the table
  Digit top_, queen_;
  int catch_places_[3];  // for any other card, the top card and the queen: where its fellow is
  Hand led_ = 0, beating_ = 0;  // the class that was led, and the cards that beat the head
  Card head_ = kNoCard;         // the card that is winning the trick
  bool partner_heads_ = false;
};

}  // namespace trickbit::kozel
