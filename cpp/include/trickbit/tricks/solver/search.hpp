// Null-window alpha-beta: does a team take at least so many points?
#pragma once

#include "trickbit/simd/dispatch.hpp"
#include "trickbit/stop.hpp"
#include "trickbit/tricks/solver/endgame.hpp"
#include "trickbit/tricks/solver/killers.hpp"
#include "trickbit/tricks/solver/order.hpp"
#include "trickbit/tricks/solver/sure.hpp"
#include "trickbit/tricks/solver/table.hpp"

namespace trickbit::tricks::solver {

// What the search may leave out.
enum Pruning : int {
  kEnoughPoints = 1,  // a team has what it needs, or too little is left
  kEqualCards = 2,    // neighbours in one hand and of equal points
  kNeighbours = 4,    // neighbours in one hand, by the difference in their points
  kLowCards = 8,      // likewise, cards whose rank a refutation did not rely on
  kTable = 16,
  kTwoTricks = 32,  // the last two, all lines at once
  kTopTrumps = 64,
  kQuickTricks = 128,
};

// Through these the tests switch rules off, and the fitting tries the cards that were not chosen.
struct NoHooks {
  static constexpr bool prunes(Pruning) { return true; }
  static constexpr const Weights& weights(const Weights& fitted) { return fitted; }
  static constexpr auto& table(auto& own) { return own; }
  static constexpr Killers& killers(Killers& own) { return own; }
  template <int kPlace, class... Position>
  static constexpr void before_choice(const Position&...) {}
};

// A twist adds two things to a game. A team may be barred from leading some cards while it has
// others. And a pair of cards, the two highest trumps, may end the deal at once by falling to one
// trick: a catch, which is worth more than all points to one team. Kozel has both.
struct Twist {
  Slots may_lead[2];  // by team
  Slots pair;         // or 0
  int catch_winner;
};

struct NoTwist {
  static constexpr Slots may_lead[2] = {~Slots{0}, ~Slots{0}};
  static constexpr Slots pair = 0;
  static constexpr int catch_winner = 0;
};

// Counts nodes, and says when a search must end. A node is a position whose cards were tried.
class Effort {
 public:
  static constexpr u64 kNoBudget = ~u64{0};

  u64 nodes = 0;

  // Later searches give up once `stop` is requested, or after `budget` more nodes in all.
  void limit(Stop* stop, u64 budget = kNoBudget) {
    stop_ = stop;
    last_node_ = nodes + std::min(budget, kNoBudget - nodes);
    next_check_ = std::min(last_node_, nodes + kNodesPerCheck);
  }

  void begin() { gave_up_ = nodes >= last_node_ || (stop_ && stop_->stopped()); }

  // Whether a limit was met since `begin`, which makes every later answer meaningless.
  bool gave_up() const { return gave_up_; }

  TRICKBIT_INLINE bool is_spent() { return nodes >= next_check_ && check(); }

 private:
  static constexpr u64 kNodesPerCheck = 4096;

  __attribute__((noinline)) bool check() {
    gave_up_ = gave_up_ || nodes >= last_node_ || (stop_ && stop_->requested());
    if (!gave_up_) next_check_ = std::min(last_node_, nodes + kNodesPerCheck);
    return gave_up_;
  }

  u64 next_check_ = kNodesPerCheck, last_node_ = kNoBudget;
  Stop* stop_ = nullptr;
  bool gave_up_ = false;
};

template <class Shape, class AnyTwist = NoTwist, class Hooks = NoHooks>
class Search {
  static constexpr int kSeats = Shape::kSeats;
  static constexpr bool kTwisted = !std::is_same_v<AnyTwist, NoTwist>;
  using Trick = solver::Trick<Shape>;

 public:
  static constexpr int kCatchPoints = 20'000;

  [[no_unique_address]] Hooks hooks;
  [[no_unique_address]] AnyTwist twist{};
  Effort effort;

  explicit Search(simd::Path path) : wide_(path >= simd::Path::kAvx2), table_(path) {}

  // Forgets all. `bound` then takes this position and those that follow from it.
  template <class State>
  void begin(const Rules& rules, const Weights& weights, const State& state) {
    Hand hands[kSeats];
    std::copy_n(state.hands, kSeats, hands);
    for (int place = 0; place < state.played; ++place)
      hands[rules.next_seat(state.leader(), place)] |= bit(state.trick[place]);
    deal_.set(rules, hands, Shape::kCardPoints);
    table_.begin(below(highest(deal_.guards)) & ~deal_.guards & ~Slots{1});
    killers_.clear();
    effort.begin();
    weights_ = &hooks.weights(weights);
    usual_per_trick_ = rules.per_trick;
    last_trick_ = rules.last_trick;
  }

  const Deal& deal() const { return deal_; }

  // A bound on the points that the team on turn has still to take: a lower one if it is at least
  // `need`, and otherwise an upper one. With `bonus`, each trick is worth one point more.
  template <class State>
  int bound(const State& state, int need, bool bonus = false) {
    assert(!state.is_over());
    bonus_ = bonus;
    per_trick_ = usual_per_trick_ + bonus;
    Hand all = state.cards();
    for (int place = 0; place < state.played; ++place) all |= bit(state.trick[place]);
    const int size = count(all) / kSeats;
    Cards cards;
    int left = per_trick_ * size + last_trick_;
    for (Card card : Each(all)) {
      cards = cards + deal_.part[deal_.slot_of[card]];
      left += deal_.points[deal_.slot_of[card]];
    }

    // The trick is searched from its lead, with no choice for those who have played.
    const bool leads = deal_.team[state.turn] == deal_.team[state.leader()];
    Trick trick{};
    trick.cards = cards;
    open(trick, cards.live, state.leader(), size, leads ? need : left + 1 - need, left);
    for (int place = 0; place < state.played; ++place)
      trick.hands[place] = trick.options[place] = bit(deal_.slot_of[state.trick[place]]);
    const int value = (wide_ ? search<true>(trick) : search<false>(trick)).value;
    chosen_ = trick.chosen[state.played];
    return leads ? value : left - value;
  }

  // After a `bound` that met its need, the card that does it.
  Card chosen() const { return deal_.card[chosen_]; }

 private:
  friend Hooks;

  // Beside the decisive cards, a Bound says who took the current trick in the lines of its proof.
  static constexpr int kTakenBy = 62;  // plus the side
  static constexpr Slots kSlotBits = below(kSlots);

  TRICKBIT_INLINE void open(Trick& trick, Slots live, int leader, int size, int need,
                            int left) const {
#pragma GCC unroll 4
    for (int place = 0; place < kSeats; ++place)
      trick.hands[place] = deal_.hands[leader + place] & live;
    trick.options[0] = prefer(trick.hands[0], twist.may_lead[deal_.team[leader]]);
    trick.cards.live = live;
    trick.watched = watched(live);
    trick.opponents = deal_.opposed[leader];
    trick.leader = leader;
    trick.size = size;
    trick.need = need;
    trick.left = left;
  }

  TRICKBIT_INLINE Slots watched(Slots live) const {
    return has_all(live, twist.pair) ? twist.pair : 0;
  }
  TRICKBIT_INLINE bool gains_by_catch(int seat) const {
    return twist.catch_winner == deal_.team[seat];
  }

  // The search is written once and compiled twice on x86, the second time with AVX2 and BMI.
  template <bool kWide>
  TRICKBIT_INLINE Bound search(Trick& trick) {
    const int tricks = (trick.need * trick.size + trick.left - 1) / std::max(trick.left, 1);
    trick.tricks_needed = std::clamp(tricks, 1, trick.size);
#if defined(TRICKBIT_X86)
    if constexpr (kWide) return wide_search(trick);
#endif
    return plain_search(trick);
  }

#if defined(TRICKBIT_X86)
  __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt"))) Bound wide_search(Trick& trick) {
    return try_cards<true, 0>(trick, {trick.cards.live, 0, 0});
  }
#endif

  Bound plain_search(Trick& trick) { return try_cards<false, 0>(trick, {trick.cards.live, 0, 0}); }

  template <bool kWide, int kPlace>
  TRICKBIT_INLINE Bound try_cards(Trick& trick, const Pile pile) {
    ++effort.nodes;
    const int side = trick.side(kPlace), sign = 1 - 2 * side;

    // Step 1. Find the legal cards.
    Slots legal = trick.options[kPlace];
    const bool has_duty = Shape::kDuties && kPlace > 0 && deal_.duties.any() &&
                          legal & deal_.trumps && without_lowest(legal);
    if (has_duty) {
      const Demand demand{trick.led, deal_.trumps, deal_.trumps & above(pile.best()),
                          trick.side(pile.winner()) == side};
      legal = demand.legal(deal_.duties, legal);
    }

    // Step 2. Merge equivalent cards: of neighbours with equal points, only the lowest is tried.
    // A card that has already lost this trick separates nothing. The addition carries a bit up from
    // each card, through the played cards of the same points, to the next card that matters.
    const Slots ordinary = legal & ~trick.watched;
    const Slots rivals = kPlace ? pile.rest | bit(pile.best()) : pile.rest;
    Slots repeats = 0;
    if (hooks.prunes(kEqualCards))
      repeats = (((legal & deal_.like_next) << 1) + (~rivals & deal_.like_next)) & ordinary;
    const Slots candidates = legal & ~repeats;

    // From here on, more is better for the seat on turn.
    const int need = side + sign * trick.need;
    int most = -2 * kCatchPoints;
    Slots decisive = 0;
    const Killers::Entry killer = hooks.killers(killers_).template at<kPlace>(trick, pile);
    Ranking ranking;
    for (Slots untried = candidates, next = prefer(candidates, killer.card());; next = untried) {
      // Step 3. Choose the card most likely to bring a cheap cutoff: a killer, if there is one.
      const int slot = without_lowest(next)
                           ? likeliest<kPlace>(trick, pile, candidates, untried, ranking)
                           : lowest(next);

      // Step 4. Search the card, and cut off if it brings what is needed.
      Bound reply = play<kWide, kPlace>(trick, pile, slot);
      const int value = sign * reply.value;
      if (value >= need) {
        trick.chosen[kPlace] = u8(slot);
        // Without card points, a first choice is kept too. That spares asking the move order again.
        if (Shape::kCardPoints ? untried != candidates : without_lowest(candidates) != 0)
          killer.set(slot);
        if (has_duty) reply.decisive |= keeps_legal(trick, pile, slot);
        if (!Shape::kCardPoints && has(reply.decisive, slot))
          reply.decisive ^= bit(slot) ^ bit(raised(slot, repeats, rivals, reply.decisive));
        return reply;
      }
      most = std::max(most, value);
      decisive |= reply.decisive;
      untried ^= bit(slot);
      if (!untried) break;

      // Step 5. The refutation also answers any card that could swap roles with this one. The swap
      // gains the difference in points at most, and only if it moves them to a trick we may take.
      const Slots ordered = deal_.and_above(reply.decisive & kSlotBits);
      Slots twins = 0;
      if (hooks.prunes(kNeighbours) && Shape::kCardPoints) twins |= run(slot, rivals & ~ordinary);
      if (hooks.prunes(kLowCards)) twins |= has(ordered, slot) ? 0 : ~ordered;
      twins &= has(ordinary, slot) ? untried & ordinary & deal_.suit[slot] : 0;
      if constexpr (Shape::kCardPoints) {
        for (int twin : Each(twins)) {
          const int extra = deal_.points[twin] - deal_.points[slot];
          const int gain = std::max(extra * has(reply.decisive, kTakenBy + side),
                                    -extra * has(reply.decisive, kTakenBy + 1 - side));
          if (value + gain >= need) continue;
          most = std::max(most, value + gain);
          untried ^= bit(twin);
          decisive |= Slots{has(ordered, std::max(slot, twin))} << std::min(slot, twin);
        }
      } else {
        untried ^= twins;
      }
      if (!untried) break;
    }

    // Step 6. Every card has failed. If the proof relies on the rank of a merged card, it also
    // relies on that card being next to the one that was tried in its place. And if a duty ruled
    // cards out, the proof relies on the best card so far being what it is.
    for (int repeat : Each(repeats & deal_.and_above(decisive & kSlotBits)))
      decisive |= bit(highest(candidates & below(repeat)));
    if (has_duty && legal != trick.options[kPlace]) decisive |= keeps_duty(trick, pile);
    return {sign * most, decisive};
  }

  // The best of the `untried` cards by the move order. The first call fills `ranking`.
  template <int kPlace>
  TRICKBIT_INLINE int likeliest(const Trick& trick, const Pile& pile, Slots candidates,
                                Slots untried, Ranking& ranking) {
    if (thumb_will_do<kPlace>(trick, candidates))
      return rule_of_thumb<kPlace>(deal_, trick, pile, untried);
    if (ranking.empty()) {
      hooks.template before_choice<kPlace>(*this, trick, pile, candidates);
      Features<Shape, kPlace, RowSum>::rate(*weights_, deal_, trick, pile, candidates, ranking);
      if (untried == candidates) return ranking.first();
    }
    return ranking.best_of(untried);
  }

  // Whether the best card on the table has beaten another of its suit.
  TRICKBIT_INLINE bool won_by_rank(const Trick& trick, const Pile& pile) const {
    return without_lowest((trick.cards.live ^ pile.rest) & deal_.suit[pile.best()]) != 0;
  }

  // The card whose rank fixes what the trick demands of a seat with trumps, if any does. It says
  // which trumps would take the trick over, and which team holds it.
  TRICKBIT_INLINE Slots keeps_duty(const Trick& trick, const Pile& pile) const {
    const bool matters = has(deal_.trumps, pile.best()) ||
                         (deal_.duties.partner_excuses && won_by_rank(trick, pile));
    return Slots{matters} << pile.best();
  }

  // The card whose rank makes it legal to play `slot`. To take over with a trump always is.
  TRICKBIT_INLINE Slots keeps_legal(const Trick& trick, const Pile& pile, int slot) const {
    if (!has(deal_.trumps & above(pile.best()), slot)) return keeps_duty(trick, pile);
    return Slots{has(deal_.trumps, pile.best())} << slot;
  }

  // A proof that relies on the rank of the card played would rely on fewer ranks if it played the
  // highest of its equals. Each of those then takes the role of the one above it.
  TRICKBIT_INLINE static int raised(int slot, Slots repeats, Slots rivals, Slots decisive) {
    const Slots equals = run(slot, rivals & ~repeats) & repeats & above(slot);
    return highest((equals | bit(slot)) & under_lowest(equals & decisive));
  }

  // The slots around this one, up to the nearest of `fences` on each side.
  TRICKBIT_INLINE static Slots run(int slot, Slots fences) {
    return under_lowest(fences & above(slot)) & above(top(fences & below(slot)));
  }

  template <bool kWide, int kPlace>
  TRICKBIT_INLINE Bound play(Trick& trick, Pile pile, int slot) {
    if constexpr (kPlace == 0) {
      trick.led = deal_.suit[slot];
      trick.contenders = trick.led | deal_.trumps;
#pragma GCC unroll 4
      for (int place = 1; place < kSeats; ++place)
        trick.options[place] = prefer(trick.hands[place], trick.led);
    }
    pile.rest ^= bit(slot);
    pile.head = std::max(pile.head, (4 * slot + kPlace) & -int{has(trick.contenders, slot)});
    if (Shape::kCardPoints) pile.points += deal_.points[slot];
    if (kPlace > 0 && kTwisted && trick.watched && !(pile.rest & twist.pair))
      return {gains_by_catch(trick.leader) ? kCatchPoints : -kCatchPoints, 0};

    if constexpr (kPlace + 1 < kSeats) {
      return try_cards<kWide, kPlace + 1>(trick, pile);
    } else {
      // A value changes sides as `(value ^ lost) + offset`, and a need likewise, with no branch.
      const int side = trick.side(pile.winner()), lost = -side;
      const int worth = trick.size == 1 ? trick.left : pile.points + per_trick_;
      const int left = trick.left - worth;
      const int offset = ((left + 1) & lost) | (worth & ~lost);
      const int need = ((trick.need - offset) ^ lost) + side;
      const int leader = deal_.seats_from[trick.leader + pile.winner()];
      const Bound rest = next_trick<kWide>(trick, pile.rest, leader, need, left);
      const Slots by_rank = Slots{won_by_rank(trick, pile)} << pile.best();
      return {(rest.value ^ lost) + offset,
              (rest.decisive & kSlotBits) | by_rank | bit(kTakenBy + side)};
    }
  }

  template <bool kWide>
  TRICKBIT_INLINE Bound next_trick(const Trick& last, Slots live, int leader, int need, int left) {
    // Step 1. Stop if the points decide the question. A catch could still upset one team.
    const bool may_catch = watched(live);
    if (may_catch) [[unlikely]] {
      const bool gains = gains_by_catch(leader);
      if (hooks.prunes(kEnoughPoints) && (gains ? need <= 0 : need > left))
        return {gains ? 0 : left, 0};
    } else if ((hooks.prunes(kEnoughPoints) || !live) && unsigned(need - 1) >= unsigned(left)) {
      return {need > 0 ? left : 0, 0};
    }

    // Step 2. Solve the last two tricks outright. This Trick never leaves the registers.
    if (hooks.prunes(kTwoTricks) && last.size == 3 && !may_catch) {
      Trick ending;
      open(ending, live, leader, 2, need, left);
      if (TwoTricks<Shape>::applies(deal_, ending)) {
        ++effort.nodes;
        return TwoTricks<Shape>::solve(deal_, ending, per_trick_);
      }
    }

    // Step 3. Look for a proof in the transposition table.
    Cards cards = last.cards;
    Slots played = last.cards.live ^ live;
#pragma GCC unroll 4
    for (int place = 0; place < kSeats; ++place) {
      cards = cards - deal_.part[lowest(played)];
      played = without_lowest(played);
    }
    const int variant = may_catch ? 2 + twist.catch_winner : bonus_;
    const auto key = table_.key(deal_, cards, last.size - 1, leader, variant);
    Bound bound;
    if (hooks.prunes(kTable) && hooks.table(table_).find(key, need, left, bound)) return bound;

    // Step 4. See whether sure tricks are enough. In Kozel they seldom are, and cost more than
    // they save.
    Trick trick;
    trick.cards = cards;
    open(trick, live, leader, last.size - 1, need, left);
    if constexpr (!Shape::kCardPoints) {
      if (hooks.prunes(kTopTrumps) && long_trumps_settle(deal_, trick, bound)) return bound;
      if (hooks.prunes(kQuickTricks) && need > 0 && QuickTricks<Shape>::settle(deal_, trick, bound))
        return bound;
    } else if constexpr (!kTwisted) {
      if (hooks.prunes(kTopTrumps) && top_trumps_settle(deal_, trick, per_trick_, bound))
        return bound;
    }

    // Step 5. Search the trick, and store the proof.
    if (effort.is_spent()) return {0, 0};
    bound = search<kWide>(trick);
    hooks.table(table_).add(key, need, left, bound.value,
                            deal_.and_above(bound.decisive & kSlotBits));
    return bound;
  }

  const Weights* weights_ = nullptr;
  int usual_per_trick_ = 0, per_trick_ = 0, last_trick_ = 0;
  int chosen_ = 0;
  bool wide_, bonus_ = false;
  Table<Shape> table_;
  Killers killers_;
  Deal deal_{};
};

}  // namespace trickbit::tricks::solver
