// The exact value of the play with open hands.
//
// Whoever wins a trick counts 1 for the next lead, or for the last trick, and the points for taking
// over the lead go to the seats in turn. So the margin in play, with the cards and capot, rises
// with one number, the leader's *yield*: twice his tricks, and 1 for the last. The search asks
// whether a yield can be reached, which does not depend on the score, and so its table serves every
// deal. Only a pique needs more: a run of tricks from the start, for which a smaller yield will do.
#pragma once

#include <vector>

#include "trickbit/parallel.hpp"
#include "trickbit/piquet/position.hpp"

namespace trickbit::piquet {

// The play that is left, from its leader's side. A card on the table is back in his hand.
class Outlook {
 public:
  constexpr explicit Outlook(const Play& play) : play_(play), leader_(play.leader()) {}

  constexpr int tricks() const { return kHandSize - play_.tricks[0] - play_.tricks[1]; }
  constexpr bool has_led() const { return play_.lead != kNoCard; }

  constexpr Position position() const {
    return Position(play_.hands[leader_] | (bit(play_.lead) & kDeck), play_.hands[1 - leader_]);
  }

  constexpr Spot lead() const {
    const int suit = suit_of(play_.lead);
    const Hand lower = suit_cards(suit) & (bit(play_.lead) - 1);
    return {u8(suit), u8(count((play_.hands[0] | play_.hands[1]) & lower))};
  }

  // The tricks in a row that would make a pique, or -1 if none would.
  constexpr int run_for_pique() const {
    const int run = play_.short_of_pique - !has_led();
    return leader_ == kElder && play_.short_of_pique && run <= tricks() ? run : -1;
  }

  // The leader's final score in the play less the other's.
  constexpr int margin(int yield, bool makes_pique) const {
    const int won = yield / 2, lost = tricks() - won;
    const int so_far = play_.total(leader_) - play_.total(1 - leader_);
    const int counted = !has_led() + won - lost - (yield % 2 == 0);
    const int cards = for_the_cards(play_.tricks[leader_] + won) -
                      for_the_cards(play_.tricks[1 - leader_] + lost);
    return so_far + counted + cards + (makes_pique ? kPiqueScore : 0);
  }

  constexpr int most_yield() const { return 2 * tricks() + 1; }

  // The least yield with at least this margin; one more than the most if there is none.
  constexpr int yield_for(int wanted, bool makes_pique) const {
    int yield = 0;
    while (yield <= most_yield() && margin(yield, makes_pique) < wanted) ++yield;
    return yield;
  }

 private:
  Play play_;
  int leader_;
};

// The leader's margin if both seats always play the card that the solver would try first. It is a
// guess, at a small part of the cost. No card is on the table, and some are left.
constexpr int quick_margin(const Play& play) {
  const Outlook outlook(play);
  Position position = outlook.position();
  int won = 0, run = 0;
  bool on_lead = true;
  for (int trick = 0; trick < outlook.tricks(); ++trick) {
    const Spot lead = *position.leads().begin();
    const Spot reply = *position.replies(lead).begin();
    on_lead ^= Position::beats(reply, lead);
    won += on_lead;
    if (won > trick) run = won;
    position = position.after(lead, reply);
  }
  const int needed = outlook.run_for_pique();
  return outlook.margin(2 * won + on_lead, needed >= 0 && run >= needed);
}

class Solver {
 public:
  u64 nodes() const { return nodes_; }

  // The final score in the play of `seat` less the other's. A good `guess` of it saves time.
  int margin(const Play& play, int seat, int guess) {
    if (play.is_over()) return play.total(seat) - play.total(1 - seat);
    const int sign = play.leader() == seat ? 1 : -1;
    return sign * leader_margin(Outlook(play), sign * guess);
  }

  // For the seat on turn.
  int margin(const Play& play) {
    const bool can_guess = play.lead == kNoCard && !play.is_over();
    return margin(play, play.turn, can_guess ? quick_margin(play) : 0);
  }

  // The margin of the seat on turn after each of its legal cards, by card.
  std::array<i16, 64> margins(const Play& play) {
    std::array<i16, 64> by_card{};
    int guess = play.lead == kNoCard && !play.is_over() ? quick_margin(play) : 0;
    for (Card card : Each(play.legal())) {
      Play next = play;
      next.play(card);
      guess = margin(next, play.turn, guess);
      by_card[card] = i16(guess);
    }
    return by_card;
  }

  // The first card that keeps the seat on turn its `best` margin. The play is not over.
  Card best_card(const Play& play, int best) {
    for (Card card : Each(play.legal())) {
      Play next = play;
      next.play(card);
      if (margin(next, play.turn, best) == best) return card;
    }
    assert(false);
    return Card(lowest(play.legal()));
  }

 private:
  // The leader wants `yield`. While `run` is not 0, that is enough only if he wins so many tricks
  // in a row, and otherwise he needs `yield_without`.
  struct Goal {
    int yield;
    int run = 0;
    int yield_without = 0;
  };

  // Bounds on the yield of one position. The whole key is kept, so none is mistaken for another.
  struct Entry {
    u64 key : 48 = 0;
    i8 least = INT8_MIN;
    i8 most = INT8_MAX;
  };
  static constexpr int kTableBits = 15;

  // Steps from the guess to the value, through the margins that the play can end with.
  int leader_margin(const Outlook& outlook, int guess) {
    const Position position = outlook.position();
    const int run = outlook.run_for_pique();
    int least = outlook.margin(0, run == 0);
    int most = outlook.margin(outlook.most_yield(), run >= 0);
    while (least < most) {
      const int wanted = std::clamp(guess, least + 1, most);
      Goal goal{outlook.yield_for(wanted, run >= 0)};
      if (run > 0) goal = {goal.yield, run, outlook.yield_for(wanted, false)};
      const bool reached = outlook.has_led()
                               ? survives(position, outlook.tricks(), outlook.lead(), goal)
                               : reaches(position, outlook.tricks(), goal);
      // Many margins ask for the same yields, and the answer holds for all of them.
      if (reached) {
        least = outlook.margin(goal.yield, run >= 0);
        if (run > 0 && goal.yield_without <= outlook.most_yield())
          least = std::min(least, outlook.margin(goal.yield_without, false));
      } else {
        most = goal.yield > 0 ? outlook.margin(goal.yield - 1, run >= 0) : least;
        if (run > 0) most = std::max(most, outlook.margin(goal.yield_without - 1, false));
      }
    }
    return least;
  }

  bool reaches(const Position& position, int tricks, Goal goal) {
    ++nodes_;
    // 1. Sure tricks, for the leader and against him.
    const int cashed = position.cashed();
    if (cashed >= goal.run && goal.yield <= 2 * cashed + (cashed == tricks)) return true;
    if (goal.yield > 2 * (tricks - position.stopped()) + 1) return false;

    // 2. While a pique is open, the plain search often settles the matter.
    if (goal.run) {
      if (!reaches(position, tricks, {goal.yield})) return false;
      if (reaches(position, tricks, {goal.yield_without})) return true;
    }

    // 3. The table.
    const u64 pique = goal.run ? u64(goal.run << 5 | goal.yield_without) : 0;
    const u64 key = pique << 4 * kPatternBits | position.key();
    Entry& slot = table_[key * 0x9E37'79B9'7F4A'7C15 >> (64 - kTableBits)];
    Entry entry = slot.key == key ? slot : Entry{key};
    if (goal.yield <= entry.least) return true;
    if (goal.yield > entry.most) return false;

    // 4. Every lead.
    bool reached = false;
    for (Spot lead : position.leads()) {
      reached = survives(position, tricks, lead, goal);
      if (reached) break;
    }
    if (reached) {
      entry.least = i8(goal.yield);
    } else {
      entry.most = i8(goal.yield - 1);
    }
    slot = entry;
    return reached;
  }

  // Whether the leader reaches his goal with this lead, whatever the reply.
  bool survives(const Position& position, int tricks, Spot lead, Goal goal) {
    Goal if_won{goal.yield - 2};
    if (goal.run > 1) if_won = {goal.yield - 2, goal.run - 1, goal.yield_without - 2};
    // The yields of the later tricks add up to 2 * tricks - 1, so this would leave him 1 short.
    const Goal to_defeat{2 * tricks - (goal.run ? goal.yield_without : goal.yield)};
    for (Spot reply : position.replies(lead)) {
      const Position next = position.after(lead, reply);
      const bool holds_out = Position::beats(reply, lead) ? !reaches(next, tricks - 1, to_defeat)
                                                          : reaches(next, tricks - 1, if_won);
      if (!holds_out) return false;
    }
    return true;
  }

  std::vector<Entry> table_ = std::vector<Entry>(size_t{1} << kTableBits);
  u64 nodes_ = 0;
};

// The margin in the play of the seat on turn in each.
inline void solve_many(const Play* plays, size_t n, i16* margins, int workers, Stop& stop) {
  parallel_for(n, 128, workers, stop, [&](size_t begin, size_t end, int) {
    Solver solver;
    for (size_t i = begin; i < end; ++i) margins[i] = i16(solver.margin(plays[i]));
  });
}

}  // namespace trickbit::piquet
