// Null-window alpha-beta: does a team take at least so many points?
#pragma once

#include "trickbit/kozel/solver/endgame.hpp"
#include "trickbit/kozel/solver/table.hpp"
#include "trickbit/kozel/solver/weights.hpp"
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
  kTwoTricks = 32,  // the last two, all lines at once
};

inline constexpr Order kFittedOrder{kFittedWeights};

// Through these the tests switch rules off, and the fitting tries other move orders.
struct NoHooks {
  static constexpr bool prunes(Pruning) { return true; }
  static constexpr const Order& order() { return kFittedOrder; }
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
    for (int team : {0, 1}) may_lead_[team] = state.is_barred(team) ? ~kTrumps : ~Slots{0};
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
    for (Card card : Each(all)) {
      cards = deal_.toggled(cards, slot_of(state.rules, card));
      left += card_points(card);
    }
    const bool leads = team_of(state.played) == 0;
    const int taken = state.points[team_of(state.turn)], need = target - taken;

    // The trick is searched from its lead, with no choice for those who have played.
    Trick trick{};
    open(trick, cards, state.leader(), leads ? need : left + 1 - need, left);
    for (int place = 0; place < state.played; ++place)
      trick.hands[place] = trick.legal[place] = bit(slot_of(state.rules, state.trick[place]));
    const int value = (wide_ ? search<true>(trick) : search<false>(trick)).value;
    chosen_ = trick.chosen[state.played];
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

  TRICKBIT_INLINE Bound caught(int leader) const {
    return {catch_winner_ == team_of(leader) ? kCatchPoints : -kCatchPoints, 0};
  }

  TRICKBIT_INLINE void open(Trick& trick, Cards cards, int leader, int need, int left) const {
    for (int place = 0; place < kSeats; ++place)
      trick.hands[place] = deal_.hands[leader + place] & cards.live;
    trick.legal[0] = legal_cards(trick.hands[0], may_lead_[team_of(leader)]);
    trick.cards = cards;
    trick.watched = watched(cards.live);
    trick.leader = leader;
    trick.need = need;
    trick.left = left;
  }

  // The search is written once and compiled twice on x86, the second time with AVX2 and BMI.
  template <bool kWide>
  TRICKBIT_INLINE Bound search(Trick& trick) {
#if defined(TRICKBIT_X86)
    if constexpr (kWide) return wide_search(trick);
#endif
    return plain_search(trick);
  }

#if defined(TRICKBIT_X86)
  __attribute__((target("avx2,bmi,bmi2,popcnt"))) Bound wide_search(Trick& trick) {
    return try_cards<true, 0>(trick, {trick.cards, 0, 0});
  }
#endif

  Bound plain_search(Trick& trick) { return try_cards<false, 0>(trick, {trick.cards, 0, 0}); }

  template <bool kWide, int kPlace>
  TRICKBIT_INLINE Bound try_cards(Trick& trick, const Pile pile) {
    constexpr int kTeam = team_of(kPlace), kSign = kTeam ? -1 : 1;
    ++nodes_;

    // Step 1. Merge equivalent cards: of neighbours with equal points, only the lowest is tried.
    const Slots legal = trick.legal[kPlace];
    const Slots ordinary = legal & ~trick.watched;
    // A card that has already lost this trick separates nothing.
    const Slots rivals = kPlace ? pile.rest.live | bit(pile.best()) : pile.rest.live;
    Slots repeats = 0;  // each is like the card below it
    // The addition carries a bit up from each card, through the played cards of the same points,
    // to the next card that is still in play.
    if (hooks.prunes(kEqualCards))
      repeats = (((legal & kFacts.like_next) << 1) + (~rivals & kFacts.like_next)) & ordinary;
    const Slots candidates = legal & ~repeats;

    // Step 2. Move ordering: choose the card that is likeliest to cause a cutoff.
    int scores[kLargestHand], slot;
    Order::Prospects prospects{};
    if constexpr (kPlace == 0) {
      slot = hooks.order().score_leads(trick, candidates, scores) & 63;
    } else if (!without_lowest(candidates)) {
      slot = lowest(candidates);
    } else {
      prospects = Order::prospects<kPlace>(trick, pile);
      slot = hooks.order().template reply<kPlace>(candidates, prospects);
    }

    // From here on, more is better for the seat on turn.
    const int need = kTeam ? 1 - trick.need : trick.need;
    int most = -2 * kCatchPoints;
    Slots decisive = 0;
    for (Slots untried = candidates;;) {
      // Step 3. Search the card, and cut off if it brings what is needed.
      const Bound reply = play<kWide, kPlace>(trick, pile, slot);
      const int value = kSign * reply.value;
      if (value >= need) {
        trick.chosen[kPlace] = u8(slot);
        return reply;
      }
      most = std::max(most, value);
      decisive |= reply.decisive;
      untried ^= bit(slot);
      if (!untried) break;

      // Step 4. The refutation also answers any card that could swap roles with this one. The swap
      // gains the difference in points at most, and only if it moves them to a trick that we may
      // take.
      const Slots ordered = and_above(reply.decisive & kSlotBits);
      Slots twins = 0;
      if (hooks.prunes(kNeighbours)) twins |= run(slot, rivals & ~ordinary);
      if (hooks.prunes(kLowCards)) twins |= ~ordered & (Slots{has(ordered, slot)} - 1);
      if (has(ordinary, slot))
        for (int twin : Each(twins & untried & ordinary & kFacts.same_class[slot])) {
          const int extra = kFacts.points[twin] - kFacts.points[slot];
          const int gain = std::max(extra * has(reply.decisive, kTakenBy + kTeam),
                                    -extra * has(reply.decisive, kTakenBy + 1 - kTeam));
          if (value + gain >= need) continue;
          most = std::max(most, value + gain);
          untried ^= bit(twin);
          decisive |= Slots{has(ordered, std::max(slot, twin))} << std::min(slot, twin);
        }
      if (!untried) break;

      // Step 5. Choose the next card.
      if (!without_lowest(untried)) {
        slot = lowest(untried);
      } else if constexpr (kPlace == 0) {
        int best = 0;
        for (int i = 0; i < count(candidates); ++i)
          best = std::max(best, scores[i] * has(untried, scores[i] & 63));
        slot = best & 63;
      } else {
        slot = hooks.order().template reply<kPlace>(untried, prospects);
      }
    }

    // Step 6. Every card has failed. If the proof relies on the rank of a merged card, it also
    // relies on that card being next to the one that was tried in its place.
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
  TRICKBIT_INLINE Bound play(Trick& trick, Pile pile, int slot) {
    if constexpr (kPlace == 0) {
      const Slots led = kFacts.same_class[slot];
      for (int i = 1; i < kSeats; ++i) trick.legal[i] = legal_cards(trick.hands[i], led);
      trick.contenders = led | kTrumps;
    }
    pile = {deal_.toggled(pile.rest, slot),
            std::max(pile.head, (4 * slot + kPlace) & -int{has(trick.contenders, slot)}),
            pile.points + kFacts.points[slot]};
    if (kPlace > 0 && trick.watched && !(pile.rest.live & kCatchPair)) return caught(trick.leader);
    if constexpr (kPlace < 3) {
      return try_cards<kWide, kPlace + 1>(trick, pile);
    } else {
      // A value changes sides as `(value ^ lost) + offset`, and a need likewise, with no branch.
      const int team = team_of(pile.winner()), lost = -team, left = trick.left - pile.points;
      const int offset = ((left + 1) & lost) | (pile.points & ~lost);
      const Bound rest = next_trick<kWide>(pile.rest, next_seat(trick.leader, pile.winner()),
                                           ((trick.need - offset) ^ lost) + team, left);
      const Slots table = trick.cards.live ^ pile.rest.live;
      const bool by_rank = without_lowest(table & kFacts.same_class[pile.best()]) != 0;
      return {(rest.value ^ lost) + offset,
              (rest.decisive & kSlotBits) | Slots{by_rank} << pile.best() | bit(kTakenBy + team)};
    }
  }

  template <bool kWide>
  TRICKBIT_INLINE Bound next_trick(Cards cards, int leader, int need, int left) {
    // Step 1. Stop if the points decide the question, or if only two tricks are left.
    const bool may_catch = watched(cards.live);
    if (may_catch) [[unlikely]] {
      const bool gains = catch_winner_ == team_of(leader);
      if (hooks.prunes(kEnoughPoints) && (gains ? need <= 0 : need > left))
        return {gains ? 0 : left, 0};
    } else {
      if ((hooks.prunes(kEnoughPoints) || !cards.live) && unsigned(need - 1) >= unsigned(left))
        return {left & -int{need > 0}, 0};
      if (hooks.prunes(kTwoTricks) && count(cards.live) == 2 * kSeats) {
        ++nodes_;
        Slots hands[kSeats];
        for (int place = 0; place < kSeats; ++place)
          hands[place] = deal_.hands[leader + place] & cards.live;
        return TwoTricks::solve(hands, legal_cards(hands[0], may_lead_[team_of(leader)]), need,
                                left);
      }
    }

    // Step 2. Look for a proof in the transposition table.
    const Table::Key key(deal_, cards, leader, may_catch ? 1 + catch_winner_ : 0);
    Bound bound;
    if (hooks.prunes(kTable) && table_.find(key, cards.live, need, left, bound)) return bound;

    // Step 3. Search the trick, and store the proof.
    if (nodes_ >= next_check_ && must_stop()) return {0, 0};
    Trick trick;
    open(trick, cards, leader, need, left);
    bound = search<kWide>(trick);
    table_.add(key, cards.live, need, left, bound);
    return bound;
  }

  __attribute__((noinline)) bool must_stop() {
    gave_up_ = gave_up_ || nodes_ >= last_node_ || (stop_ && stop_->requested());
    if (!gave_up_) next_check_ = std::min(last_node_, nodes_ + kNodesPerCheck);
    return gave_up_;
  }

  u64 nodes_ = 0, next_check_ = kNodesPerCheck, last_node_ = kNoBudget;
  Stop* stop_ = nullptr;
  int catch_winner_ = kNoCatch;
  int chosen_ = 0;
  Slots may_lead_[2] = {};  // by team
  bool wide_, gave_up_ = false;
  Table table_;
  Deal deal_;
};

}  // namespace trickbit::kozel::solver
