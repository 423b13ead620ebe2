// The baseline for the Kozel solver: null-window alpha-beta with a table of exact positions at each
// trick's start, equal cards merged, and a move order written by hand. It takes the easiest case
// only: whole deals for points, with clubs as trumps, seat 0 leading and no bar.
#include <algorithm>
#include <vector>

#include "trickbit/kozel/state.hpp"

using namespace trickbit;
using namespace trickbit::kozel;

namespace {

// A slot orders the cards: a byte for each plain suit, and then two for the trumps.
using Slots = u64;
constexpr int kSlots = 40, kFirstTrump = 24;

constexpr int slot_of(const Rules& rules, Card card) {
  if (has(rules.trumps, card)) return kSlots - 1 - kTopStrength + rules.strength(card);
  return 8 * (suit_of(card) - 1) + rules.strength(card) - 1;
}

constexpr auto kFacts = [] {
  struct {
    Slots same_class[kSlots] = {}, beaten_by[kSlots] = {};
    u8 points[kSlots] = {};
    Slots like_next = 0;  // the next slot is of the same class and points
  } facts;
  const Rules rules(kDeck36);
  for (Card card : Each(rules.deck())) {
    const int slot = slot_of(rules, card);
    facts.points[slot] = u8(card_points(card));
    for (Card other : Each(rules.deck())) {
      const Card trick[] = {card, other};
      const Slots place = bit(slot_of(rules, other));
      if (has(rules.class_of(card), other)) facts.same_class[slot] |= place;
      if (other != card && trick_winner(rules, trick, 2)) facts.beaten_by[slot] |= place;
      if (place == bit(slot + 1) && has(rules.class_of(card), other) &&
          card_points(other) == card_points(card))
        facts.like_next |= bit(slot);
    }
  }
  return facts;
}();

class AlphaBeta {
 public:
  int solve(const Hand* dealt) {
    Slots live = 0;
    for (int seat = 0; seat < kSeats; live |= hands_[seat++]) {
      hands_[seat] = 0;
      for (Card card : Each(dealt[seat])) hands_[seat] |= bit(slot_of(Rules(), card));
    }
    ++deal_;
    int low = 0, high = kAllPoints;
    while (low < high) {
      const int need = (low + high + 1) / 2, bound = start(live, 0, need, kAllPoints);
      (bound >= need ? low : high) = bound;
    }
    return low;
  }

 private:
  struct Entry {
    u64 key;
    int low : 8, high : 8, lead : 8;
  };

  struct Trick {
    int leader, need, left;
    Entry* entry;
    Slots led;
  };

  // A bound on what team 0 takes of the `left` points, on the side of `need` where the value lies.
  int start(Slots live, int leader, int need, int left) {
    if (need <= 0) return 0;
    if (need > left) return left;
    const u64 key = (deal_ << 2 | u64(leader)) << kSlots | live;
    Entry& stored = table_[(key ^ key >> 31) * 0x9E3779B97F4A7C15 >> (64 - kIndexBits)];
    Entry entry = stored.key == key ? stored : Entry{key, 0, left, -1};
    if (entry.low >= need) return entry.low;
    if (entry.high < need) return entry.high;
    Trick trick{leader, need, left, &entry, ~Slots{0}};
    const int bound = turn<0>(trick, live, 0, 0, 0);
    if (bound >= need) entry.low = bound;
    if (bound < need) entry.high = bound;
    stored = entry;
    return bound;
  }

  Slots legal(int seat, Slots live, Slots led) const {
    return legal_cards(hands_[seat & 3] & live, led);
  }

  int lead_score(int seat, Slots live, int slot) const {
    const Slots led = kFacts.same_class[slot], beating = kFacts.beaten_by[slot];
    const Slots replies = legal(seat + 1, live, led) | legal(seat + 3, live, led);
    const bool wins = (replies & beating) <= (legal(seat + 2, live, led) & beating);
    return 400 - 12 * count(replies) +
           (wins ? 100 + 2 * kFacts.points[slot] : -4 * kFacts.points[slot]);
  }

  template <int kPlace>
  int turn(Trick& trick, Slots live, int best, int winner, int points) {
    const int seat = (trick.leader + kPlace) & 3;
    const Slots all = legal(seat, live, kPlace ? trick.led : ~Slots{0});
    const Slots gaps = ~(live | (kPlace ? bit(best) : 0)) & kFacts.like_next;
    const Slots next = kPlace == 1 || kPlace == 2 ? legal(seat + 1, live, trick.led) : 0;
    int order[kLargestHand], size = 0;
    for (int slot : Each(all & ~(((all & kFacts.like_next) << 1) + gaps))) {
      int score;
      if (kPlace == 0) {
        score = slot == trick.entry->lead ? 999 : lead_score(seat, live, slot);
      } else {
        const bool takes = has(kFacts.beaten_by[best], slot), ahead = winner == (seat ^ 2);
        const bool wins = (takes || ahead) && !(next & kFacts.beaten_by[takes ? slot : best]);
        const int rank = slot >= kFirstTrump ? slot - 15 : slot % 8;
        score = (wins ? 400 + 8 * kFacts.points[slot] : 200 - 8 * kFacts.points[slot]) - rank;
      }
      int at = size++;
      for (; at > 0 && order[at - 1] < 64 * score + slot; --at) order[at] = order[at - 1];
      order[at] = 64 * score + slot;
    }

    const bool maximises = team_of(seat) == 0;
    int most = maximises ? -1 : kAllPoints + 1;
    for (int i = 0; i < size; ++i) {
      const int slot = order[i] & 63, total = points + kFacts.points[slot];
      const bool takes = kPlace == 0 || has(kFacts.beaten_by[best], slot);
      const int holder = takes ? seat : winner;
      if (kPlace == 0) trick.led = kFacts.same_class[slot];
      int value;
      if constexpr (kPlace < 3) {
        value = turn<kPlace + 1>(trick, live ^ bit(slot), takes ? slot : best, holder, total);
      } else {
        const int gain = team_of(holder) ? 0 : total;
        value = gain + start(live ^ bit(slot), holder, trick.need - gain, trick.left - total);
      }
      if ((value >= trick.need) == maximises) {
        if (kPlace == 0) trick.entry->lead = slot;
        return value;
      }
      most = maximises ? std::max(most, value) : std::min(most, value);
    }
    return most;
  }

  static constexpr int kIndexBits = 18;
  std::vector<Entry> table_ = std::vector<Entry>(1 << kIndexBits);
  Slots hands_[kSeats];
  u64 deal_ = 0;
};

}  // namespace

extern "C" void baseline_solve(const Hand* deals, size_t n, i8* values) {
  AlphaBeta search;
  for (size_t i = 0; i < n; ++i) values[i] = i8(search.solve(deals + kSeats * i));
}
