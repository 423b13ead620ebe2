// The baseline for the Piquet solver: null-window alpha-beta on the rules' own `Play`, with a table
// of exact positions at each trick's start, equal cards merged, and a move order written by hand.
#include <algorithm>
#include <vector>

#include "trickbit/piquet/state.hpp"

using namespace trickbit;
using namespace trickbit::piquet;

namespace {

class AlphaBeta {
 public:
  // Elder's points in the play less younger's.
  int solve(const Play& play) {
    ++deal_;
    int low = -kMost, high = kMost, guess = 0;
    while (low < high) {
      const int need = std::clamp(guess, low + 1, high);
      guess = search(play, need);
      (guess >= need ? low : high) = guess;
    }
    return low;
  }

 private:
  static constexpr int kMost = 100;
  static constexpr int kIndexBits = 17;

  // Its bounds are on what is still to come, so lines with different scores share it.
  struct Entry {
    Hand cards = 0;
    u32 rest = 0;
    i8 low = -kMost, high = kMost;
    Card lead = kNoCard;
  };

  // A bound on the margin, on the side of `need` where it lies.
  int search(const Play& play, int need) {
    const int so_far = play.total(kElder) - play.total(kYounger);
    if (play.is_over()) return so_far;
    Card best = kNoCard;
    if (play.lead != kNoCard) return try_cards(play, need, best);

    const Hand cards = play.hands[kElder] | play.hands[kYounger];
    const u32 rest = deal_ << 10 | play.short_of_pique << 5 | play.tricks[kElder] << 1 | play.turn;
    Entry& stored = table_[(cards ^ cards >> 31 ^ rest) * 0x9E3779B97F4A7C15 >> (64 - kIndexBits)];
    Entry entry = stored.cards == cards && stored.rest == rest ? stored : Entry{cards, rest};
    if (so_far + entry.low >= need) return so_far + entry.low;
    if (so_far + entry.high < need) return so_far + entry.high;
    const int bound = try_cards(play, need, entry.lead);
    (bound >= need ? entry.low : entry.high) = i8(bound - so_far);
    stored = entry;
    return bound;
  }

  // `best` is tried first, and becomes the card that cut the search off.
  int try_cards(const Play& play, int need, Card& best) {
    const Hand own = play.legal();
    const Hand theirs = play.hands[1 - play.turn] | (bit(play.lead) & kDeck);
    std::pair<int, Card> order[kHandSize];
    int size = 0;
    for (Card card : Each(own)) {
      const Hand above = (own | theirs) & beating(card);
      if (above && has(own, lowest(above))) continue;  // the next higher card is its equal
      order[size++] = {card == best ? -999 : -merit(play, card, theirs), card};
    }
    std::sort(order, order + size);

    const bool is_elder = play.turn == kElder;
    int bound = is_elder ? -999 : 999;
    for (int i = 0; i < size; ++i) {
      Play next = play;
      next.play(order[i].second);
      const int found = search(next, need);
      bound = is_elder ? std::max(bound, found) : std::min(bound, found);
      if ((found >= need) == is_elder) {
        best = order[i].second;
        break;
      }
    }
    return bound;
  }

  // Lead winners and long suits from the top; win cheaply, or else play low.
  static int merit(const Play& play, Card card, Hand theirs) {
    if (play.lead != kNoCard) return 100 * has(beating(play.lead), card) - value_of(card);
    const Hand suit = suit_cards(suit_of(card));
    const int surplus = count(play.hands[play.turn] & suit) - count(theirs & suit);
    return 100 * !(theirs & beating(card)) + 16 * surplus + value_of(card);
  }

  std::vector<Entry> table_ = std::vector<Entry>(size_t{1} << kIndexBits);
  u32 deal_ = 0;
};

}  // namespace

// Elder's final margin for each of n pairs of hands after the exchange.
extern "C" void baseline_solve(const Hand* hands, size_t n, i16* margins) {
  AlphaBeta search;
  for (size_t i = 0; i < n; ++i) {
    const State state = State::exchanged(hands + kSeats * i, {});
    margins[i] = i16(state.margin_in_hand(kElder) + search.solve(state.table));
  }
}
