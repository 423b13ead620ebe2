// Null-window alpha-beta: does a team take at least so many points?
#pragma once

#include "trickbit/kozel/solver/order.hpp"
#include "trickbit/kozel/solver/table.hpp"
#include "trickbit/simd/dispatch.hpp"
#include "trickbit/stop.hpp"

namespace trickbit::kozel::solver {

// What the search may leave out.
enum Pruning : int {
  kEnoughPoints = 1,  // a team has what it needs, or too little is left
  kEqualCards = 2,    // neighbours in one hand and of equal points
  kNeighbours = 4,    // neighbours in one hand, by the difference in their points
  kLowCards = 8,      // likewise, cards whose rank a refutation did not rely on
  kTable = 16,
};

// The tests switch rules off through these, and the fitting of the move order watches the search.
struct NoHooks {
  static constexpr bool prunes(Pruning) { return true; }
  template <int kPlace>
  static void choose(const Trick&, Cards, Pile, Slots /*candidates*/) {}
};

template <class Hooks = NoHooks>
class Search {
 public:
  static constexpr u64 kNoBudget = ~u64{0};
  static constexpr int kNoCatch = -1;

  [[no_unique_address]] Hooks hooks;

  explicit Search(simd::Path path) : wide_(path >= simd::Path::kAvx2) {}

  void limit(Stop* stop, u64 budget) {
    stop_ = stop;
    last_node_ = nodes_ + std::min(budget, kNoBudget - nodes_);
    next_check_ = std::min(last_node_, nodes_ + kNodesPerCheck);
  }

  u64 nodes() const { return nodes_; }

  // Whether a limit was met since `begin`, which makes every later answer meaningless.
  bool gave_up() const { return gave_up_; }

  // Forgets all. `bound` then takes this position and those that follow from it.
  void begin(const State& state) {
    deal_.set(state);
    table_.clear();
    barred_ = state.barred;
    gave_up_ = nodes_ >= last_node_ || (stop_ && stop_->stopped());
  }

  // A bound on the points that the team on turn ends with: a lower one if it is at least `target`,
  // and otherwise an upper one. A catch counts as more than all points for `catch_winner`.
  int bound(const State& state, int target, int catch_winner) {
    assert(!state.is_over() && state.first_lead == kNoCard);
    catch_winner_ = catch_winner;
    Cards cards;
    int left = 0;
    Hand all = state.cards();
    for (int i = 0; i < state.played; ++i) all |= bit(state.trick[i]);
    for (Card card : Each(all))
      cards = deal_.toggled(cards, slot_of(state.rules, card)), left += card_points(card);
    const bool leads = team_of(state.played) == 0;
    const int taken = state.points[team_of(state.turn)], need = target - taken;

    Trick trick;
    open(trick, cards, state.leader(), leads ? need : left + 1 - need, left);
    Pile pile;
    for (int place = 0; place < state.played; ++place) {
      const int slot = slot_of(state.rules, state.trick[place]);
      pile = lay(trick, pile, place, slot), cards = deal_.toggled(cards, slot);
    }
    const int value = (wide_ ? resume<true>(trick, cards, pile, state.played)
                             : resume<false>(trick, cards, pile, state.played))
                          .value;
    return taken + (leads ? value : left - value);
  }

  // After a `bound` that met its target, the card that does it.
  Card chosen() const { return deal_.card(chosen_); }

 private:
  static constexpr u64 kNodesPerCheck = 4096;
  static constexpr int kCatchPoints = 1000;

  // Beside the decisive cards, a Bound says who took the current trick in the lines of its proof.
  static constexpr int kTakenBy = 62;  // plus the team, counted from the leader's
  static constexpr Slots kSlotBits = bit(kSlots) - 1;

  TRICKBIT_INLINE Slots watched(Slots live) const {
    return catch_winner_ != kNoCatch && has_all(live, kCatchPair) ? kCatchPair : 0;
  }

  TRICKBIT_INLINE void open(Trick& trick, Cards cards, int leader, int need, int left) const {
    for (int place = 0; place < kSeats; ++place)
      trick.hands[place] = deal_.hands[leader + place] & cards.live;
    const int team = team_of(leader);
    trick.legal[0] = legal_cards(trick.hands[0], has(barred_, team) ? ~kTrumps : ~Slots{0});
    trick.watched = watched(cards.live);
    trick.leader = leader, trick.need = need, trick.left = left;
    trick.tricks = count(cards.live) / kSeats;
    int setting = has(barred_, team) + 2 * has(barred_, 1 - team);
    if (trick.watched)
      setting +=
          4 + 8 * next_seat(deal_.owner(kTopSlot), kSeats - leader) + 4 * (catch_winner_ == team);
    prepare_order(trick, deal_, cards, setting);
  }

  TRICKBIT_INLINE static Pile lay(Trick& trick, Pile pile, int place, int slot) {
    if (place == 0) {
      for (int i = 1; i < kSeats; ++i)
        trick.legal[i] = legal_cards(trick.hands[i], kFacts.same_class[slot]);
      return {u8(slot), 0, kFacts.points[slot], u8(slot)};
    }
    const bool takes = has(kFacts.beaten_by[pile.best], slot);
    return {takes ? u8(slot) : pile.best, takes ? u8(place) : pile.winner,
            u8(pile.points + kFacts.points[slot]), pile.led};
  }

  template <bool kWide>
  Bound resume(Trick& trick, Cards cards, Pile pile, int place) {
    switch (place) {
      case 0: return turn<kWide, 0>(trick, cards, pile);
      case 1: return turn<kWide, 1>(trick, cards, pile);
      case 2: return turn<kWide, 2>(trick, cards, pile);
      default: return turn<kWide, 3>(trick, cards, pile);
    }
  }

  // The search is written once and compiled twice on x86, the second time with AVX2 and BMI.
  template <bool kWide, int kPlace>
  TRICKBIT_INLINE Bound turn(Trick& trick, Cards cards, Pile pile) {
#if defined(TRICKBIT_X86)
    if constexpr (kWide) return wide_turn<kPlace>(trick, cards, pile);
#endif
    return plain_turn<kPlace>(trick, cards, pile);
  }

#if defined(TRICKBIT_X86)
  template <int kPlace>
  __attribute__((target("avx2,bmi,bmi2,popcnt"))) Bound wide_turn(Trick& trick, Cards cards,
                                                                  Pile pile) {
    return try_cards<true, kPlace>(trick, cards, pile);
  }
#endif

  template <int kPlace>
  Bound plain_turn(Trick& trick, Cards cards, Pile pile) {
    return try_cards<false, kPlace>(trick, cards, pile);
  }

  template <bool kWide, int kPlace>
  TRICKBIT_INLINE Bound try_cards(Trick& trick, Cards cards, Pile pile) {
    constexpr int kTeam = team_of(kPlace), kSign = kTeam ? -1 : 1;
    ++nodes_;
    const Slots legal = trick.legal[kPlace];
    const Slots ordinary = legal & ~trick.watched;
    // A card that has already lost this trick separates nothing.
    const Slots rivals = kPlace ? cards.live | bit(pile.best) : cards.live;
    Slots repeats = 0;  // each is like the card below it
    if (hooks.prunes(kEqualCards))
      repeats = (((legal & kFacts.like_next) << 1) + (~rivals & kFacts.like_next)) & ordinary;
    const Slots candidates = legal & ~repeats;

    int scores[kLargestHand], slot = lowest(candidates), scored = 0;
    if (without_lowest(candidates)) {
      hooks.template choose<kPlace>(trick, cards, pile, candidates);
      Units<kPlace> shared;
      position_features<kPlace>(trick, pile, shared);
      int best = 0;
      for (int candidate : Each(candidates)) {
        Units<kPlace> units = shared;
        card_features<kPlace>(trick, cards.live, pile, candidate, units);
        best = std::max(best, scores[scored++] = units.score() << 6 | candidate);
      }
      slot = best & 63;
    }

    // From here on, more is better for the seat on turn.
    const int need = kTeam ? 1 - trick.need : trick.need;
    int most = -2 * kCatchPoints;
    Slots decisive = 0;
    for (Slots untried = candidates;;) {
      const Bound reply = play<kWide, kPlace>(trick, cards, pile, slot);
      const int value = kSign * reply.value;
      if (value >= need) return chosen_ = slot, reply;
      most = std::max(most, value), decisive |= reply.decisive, untried ^= bit(slot);
      if (!untried) break;

      // The refutation also answers any card that could swap roles with this one. The swap gains
      // the difference in points at most, and only if it moves them to a trick that we may take.
      const Slots ordered = and_above(reply.decisive & kSlotBits);
      Slots twins = 0;
      if (hooks.prunes(kNeighbours)) twins |= run(slot, rivals & ~ordinary);
      if (hooks.prunes(kLowCards) && !has(ordered, slot)) twins |= ~ordered;
      if (has(ordinary, slot))
        for (int twin : Each(twins & untried & ordinary & kFacts.same_class[slot])) {
          const int extra = kFacts.points[twin] - kFacts.points[slot];
          const int gain = std::max(extra * has(reply.decisive, kTakenBy + kTeam),
                                    -extra * has(reply.decisive, kTakenBy + 1 - kTeam));
          if (value + gain >= need) continue;
          most = std::max(most, value + gain), untried ^= bit(twin);
          decisive |= Slots{has(ordered, std::max(slot, twin))} << std::min(slot, twin);
        }
      if (!untried) break;
      int best = 0;
      for (int i = 0; i < scored; ++i)
        best = std::max(best, scores[i] * has(untried, scores[i] & 63));
      slot = best & 63;
    }
    // Equal cards stay equal only where they are all ordered or all not.
    for (int repeat : Each(repeats & and_above(decisive & kSlotBits)))
      decisive |= bit(highest(candidates & below(repeat)));
    return {kSign * most, decisive};
  }

  // The slots around this one, up to the nearest of `fences` on each side.
  TRICKBIT_INLINE static Slots run(int slot, Slots fences) {
    const Slots higher = fences & ~below(slot), lower = fences & below(slot);
    return (higher - 1) & ~higher & ~below(highest(2 * lower + 1));
  }

  template <bool kWide, int kPlace>
  TRICKBIT_INLINE Bound play(Trick& trick, Cards cards, Pile pile, int slot) {
    cards = deal_.toggled(cards, slot);
    pile = lay(trick, pile, kPlace, slot);
    if (kPlace > 0 && trick.watched && !(cards.live & kCatchPair))
      return {catch_winner_ == team_of(trick.leader) ? kCatchPoints : -kCatchPoints, 0};
    if constexpr (kPlace < 3) {
      return turn<kWide, kPlace + 1>(trick, cards, pile);
    } else {
      const int team = team_of(pile.winner), left = trick.left - pile.points;
      Bound rest = next_trick<kWide>(cards, next_seat(trick.leader, pile.winner),
                                     team ? left + 1 - trick.need : trick.need - pile.points, left);
      const Slots table =
          (trick.hands[0] | trick.hands[1] | trick.hands[2] | trick.hands[3]) ^ cards.live;
      const bool by_rank = without_lowest(table & kFacts.same_class[pile.best]) != 0;
      return {team ? left - rest.value : pile.points + rest.value,
              (rest.decisive & kSlotBits) | Slots{by_rank} << pile.best | bit(kTakenBy + team)};
    }
  }

  template <bool kWide>
  TRICKBIT_INLINE Bound next_trick(Cards cards, int leader, int need, int left) {
    const bool may_catch = watched(cards.live), gains = catch_winner_ == team_of(leader);
    if (hooks.prunes(kEnoughPoints) || !cards.live) {
      if (need <= 0 && !(may_catch && !gains)) return {0, 0};
      if (need > left && !(may_catch && gains)) return {left, 0};
    }
    if (count(cards.live) == kSeats) return last_trick(cards.live, leader, left);

    const Table::Key key(deal_, cards, leader, may_catch ? 1 + catch_winner_ : 0);
    Bound bound;
    if (hooks.prunes(kTable) && table_.find(key, cards.live, need, left, bound)) return bound;
    if (nodes_ >= next_check_ && must_stop()) return {0, 0};
    Trick trick;
    open(trick, cards, leader, need, left);
    bound = turn<kWide, 0>(trick, cards, Pile{});
    table_.add(key, cards.live, need, left, bound);
    return bound;
  }

  TRICKBIT_INLINE Bound last_trick(Slots live, int leader, int left) const {
    if (watched(live)) return {catch_winner_ == team_of(leader) ? kCatchPoints : -kCatchPoints, 0};
    const Slots ours = deal_.hands[leader] | deal_.hands[leader + 2];
    const int best =
        highest(live & (kFacts.same_class[lowest(live & deal_.hands[leader])] | kTrumps));
    const bool won = has(ours, best);
    const bool by_rank = (live & (won ? ~ours : ours) & kFacts.same_class[best]) != 0;
    return {won ? left : 0, Slots{by_rank} << best};
  }

  __attribute__((noinline)) bool must_stop() {
    gave_up_ = gave_up_ || nodes_ >= last_node_ || (stop_ && stop_->requested());
    if (!gave_up_) next_check_ = std::min(last_node_, nodes_ + kNodesPerCheck);
    return gave_up_;
  }

  u64 nodes_ = 0, next_check_ = kNodesPerCheck, last_node_ = kNoBudget;
  Stop* stop_ = nullptr;
  int catch_winner_ = kNoCatch, chosen_ = 0;
  u64 barred_ = 0;
  bool wide_, gave_up_ = false;
  Table table_;
  Deal deal_;
};

}  // namespace trickbit::kozel::solver
