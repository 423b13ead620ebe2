// A Kozel match: trumps, re-deals, leaders, eggs and the score.
#pragma once

#include <span>
#include <vector>

#include "trickbit/event.hpp"
#include "trickbit/kozel/deal.hpp"
#include "trickbit/kozel/match_rules.hpp"
#include "trickbit/kozel/state.hpp"
#include "trickbit/random.hpp"
#include "trickbit/search/line.hpp"

namespace trickbit::kozel {

// The actions that are not cards. `kNameTrump + suit` names a trump.
enum Choice : Action { kNameTrump = 64, kClaim = 68, kWaive = 69 };

enum class Phase : int { kDealing, kTrump, kRedeal, kPlay, kOver };

struct Start {
  int number = 1;
  int penalties[2] = {};
  int leader = 0;  // unused in deal 1, where a card decides
  int eggs = 0;
};

struct Result {
  int number, leader, trump, caught_team, redeals;
  int points[2], penalties[2], totals[2];
};

// One shuffle, whether or not it stood. Only the host may see one that did not.
struct Dealt {
  enum Fate : u8 { kStands, kRejected, kNoTrump };

  Hand hands[kSeats] = {};  // empty for a deal known only to have been rejected
  Card face_up[kLargestHand] = {};
  i8 trump = -1;
  Fate fate = kStands;
  int number = 0;
  size_t first_move = 0, first_event = 0;
};

// In `Phase::kDealing` its owner calls `deal` or `shuffle`; in the other phases, `act`.
class Match {
 public:
  enum class Objection : int {
    kOver,
    kCard,  // the deal's own rules forbid this card
    kTrumpDue,
    kTrumpSet,
    kAnswerDue,
    kNoReason,
    kDealStands,
    kTooLate,
  };

  MatchRules rules;
  Phase phase = Phase::kDealing;
  int number = 1;
  int penalties[2] = {};
  int winner = -1;
  int eggs = 0;      // in a row, waiting for the next penalty
  int redeals = 0;   // of this deal
  int shuffles = 0;  // of this deal; those that turn up no trump are not re-deals
  int leader = 0;    // of this deal's first trick
  int trump = -1;
  Hand shown = 0;    // the cards whose holders every seat knows
  Line<State> line;  // the deal, once it has a trump
  std::vector<Event> events;
  std::vector<Move> moves;
  std::vector<Dealt> dealt;
  std::vector<Result> results;

  Match() = default;

  Match(const MatchRules& match_rules, const Start& start)
      : rules(match_rules),
        number(start.number),
        penalties{start.penalties[0], start.penalties[1]},
        eggs(start.eggs),
        leader(start.leader) {
    assert(number >= 1 && penalties[0] < rules.target && penalties[1] < rules.target);
    begin_deal();
  }

  bool is_over() const { return phase == Phase::kOver; }
  bool needs_deal() const { return phase == Phase::kDealing; }
  int turn() const { return phase == Phase::kPlay ? line.now.turn : asked_; }
  int dealer() const { return next_seat(leader, kSeats - 1); }
  Hand legal() const { return phase == Phase::kPlay ? line.now.legal() : 0; }
  TrumpRule trump_rule() const { return number == 1 ? rules.first_trump : rules.trump; }
  DealTerms terms() const { return rules.terms(number == 1, leader); }
  bool may_redeal() const { return rules.limit < 0 || redeals < rules.limit; }
  bool keeps_trump() const { return is_named(trump_rule()) && !rules.new_trump; }

  // There are no hands if a penalty for re-deals ended the match, and no state without a trump.
  bool has_hands() const { return !needs_deal() && dealt.back().fate == Dealt::kStands; }
  bool has_state() const { return has_hands() && phase != Phase::kTrump; }

  // Whether every hand of the deal passed the whole policy.
  bool screened() const { return may_redeal() && !rules.on_request; }

  // The reasons that a seat can see in its own hand.
  int reasons(int seat) const {
    return hand_reasons(line.start.rules, rules.policy, line.start.hands[seat]);
  }

  // In deal 1 a card picks the leader, who stays unknown until he has to act or to show cards.
  bool leader_is_known() const {
    if (number > 1 || (has_state() && phase != Phase::kRedeal)) return true;
    if (rules.first_trump == TrumpRule::kLeader) return redeals == 0;
    return !is_fixed(rules.first_trump) && !is_named(rules.first_trump);
  }

  bool allows(Action action) const {
    if (phase == Phase::kTrump) return action >= kNameTrump && action < kClaim;
    if (phase == Phase::kRedeal) return action == kWaive || (action == kClaim && reasons(asked_));
    return holds(legal(), action);
  }

  // Why an action is not allowed.
  Objection objection(Action action) const {
    assert(!allows(action));
    if (phase == Phase::kOver) return Objection::kOver;
    if (phase == Phase::kTrump) return Objection::kTrumpDue;
    if (phase == Phase::kRedeal)
      return action == kClaim ? Objection::kNoReason : Objection::kAnswerDue;
    if (action < kNameTrump) return Objection::kCard;
    if (action < kClaim) return Objection::kTrumpSet;
    return line.length > 0 ? Objection::kTooLate : Objection::kDealStands;
  }

  // Face-up cards are turned in `order`, and at random once it names no more of the leader's.
  void deal(const Hand* hands, std::span<const Card> order, u64 seed) {
    assert(needs_deal());
    Random random(seed, Purpose::kMatch, shuffle_index());
    std::copy_n(hands, kSeats, new_shuffle().hands);
    if (number == 1) leader = holder(rules.first_leader);
    shown = terms().shown;

    const TrumpRule rule = trump_rule();
    if (is_fixed(rule)) {
      trump = int(rule);
    } else if (!is_named(rule)) {
      if (!turn_up(order, random)) return reject(Dealt::kNoTrump);
    } else if (trump < 0) {
      const Card jack = make_card(kClubs, kJack);
      if (rule == TrumpRule::kJack) shown |= bit(jack);
      asked_ = rule == TrumpRule::kJack ? holder(jack) : leader;
      phase = Phase::kTrump;
      return;
    }
    check();
  }

  // A deal's shuffles depend on the seed and its number alone, however the earlier deals went.
  void shuffle(u64 seed) {
    Hand hands[kSeats];
    kozel::deal(rules.play, Policy{}, seed, shuffle_index(), hands);
    deal(hands, {}, seed);
  }

  // A re-deal of which a player's record tells nothing more than the trump that it left in force.
  void skip_rejected(int kept_trump) {
    assert(needs_deal() && may_redeal());
    new_shuffle();
    trump = kept_trump;
    redeal();
  }

  void act(Action action) {
    assert(allows(action));
    const int seat = turn();
    moves.push_back({u8(seat), action});
    if (phase == Phase::kPlay) return play(seat, action);
    if (phase == Phase::kRedeal) return answer(seat, action == kClaim);
    trump = action - kNameTrump;
    events.push_back({.kind = Event::kTrumpSet, .seat = i8(seat), .value = trump});
    check();
  }

 private:
  int asked_ = 0;
  bool claimed_ = false;

  u64 shuffle_index() const { return u64(number - 1) << 32 | u64(shuffles); }

  Dealt& new_shuffle() {
    ++shuffles;
    dealt.push_back({.number = number, .first_move = moves.size(), .first_event = events.size()});
    return dealt.back();
  }

  int holder(Card card) const {
    int seat = 0;
    while (!has(dealt.back().hands[seat], card)) ++seat;
    return seat;
  }

  void begin_deal() {
    phase = Phase::kDealing;
    redeals = shuffles = 0;
    trump = -1;
    events.push_back({.kind = Event::kDealBegan, .value = number});
  }

  // Whether the leader's cards turn up a trump.
  bool turn_up(std::span<const Card> order, Random& random) {
    Card* face_up = dealt.back().face_up;
    for (Hand down = dealt.back().hands[leader]; down;) {
      while (!order.empty() && !has(down, order.front())) order = order.subspan(1);
      const Card card = order.empty() ? random.pick(down) : order.front();
      *face_up++ = card;
      down &= ~bit(card);
      shown |= bit(card);
      if (!has(rules.play.permanent(), card)) {
        trump = suit_of(card);
        return true;
      }
      const bool spoils = card == rules.play.top || card == kQueenOfClubs;
      if (spoils && trump_rule() == TrumpRule::kFaceUpAnew) break;
    }
    return false;
  }

  State opening() const {
    const DealTerms deal = terms();
    const Rules play(rules.play.values, trump, deal.catch_penalty, rules.play.safe_points);
    return State(play, dealt.back().hands, leader, deal.barred, deal.first_lead);
  }

  void check() {
    Dealt& now = dealt.back();
    now.trump = i8(trump);
    line = Line<State>(opening());
    // To offer a seat the team's reason would show it its partner's cards, so that stays automatic.
    const Policy automatic = rules.on_request ? rules.policy.only(kTeamQueens) : rules.policy;
    if (may_redeal() && !stands(line.start.rules, automatic, now.hands)) return redeal();

    if (!is_named(trump_rule())) {
      Event set{.kind = Event::kTrumpSet, .seat = i8(now.face_up[0] ? leader : -1), .value = trump};
      std::copy_n(now.face_up, kLargestHand, set.cards);
      events.push_back(set);
    }
    if (!may_redeal() || !rules.on_request) return begin_play();
    phase = Phase::kRedeal;
    asked_ = 0;  // not the leader, who is told by a card in deal 1
    claimed_ = false;
  }

  // Everyone answers before anything follows, so nobody learns who claimed.
  void answer(int seat, bool claims) {
    events.push_back({.kind = Event::kAnswered, .seat = i8(seat)});
    claimed_ |= claims;
    if (++asked_ < kSeats) return;
    if (claimed_) return redeal();
    begin_play();
  }

  void reject(Dealt::Fate fate) {
    dealt.back().fate = fate;
    dealt.back().trump = i8(trump);
    if (!keeps_trump()) trump = -1;
    phase = Phase::kDealing;
    events.push_back({.kind = Event::kRedealt});
  }

  void redeal() {
    reject(Dealt::kRejected);
    if (++redeals == rules.fine_at && number > 1) fine();
  }

  void begin_play() {
    phase = Phase::kPlay;
    // Deal 1 has no dealer until it stands, so its fine waits until now.
    if (number == 1 && redeals >= rules.fine_at) fine();
    if (!is_over()) events.push_back({.kind = Event::kPlayBegan, .seat = i8(leader)});
  }

  void fine() {
    if (!rules.fine) return;
    const int team = team_of(dealer());
    penalties[team] += rules.fine;
    events.push_back({.kind = Event::kFined, .side = i8(team), .value = rules.fine});
    end_if_lost();
  }

  void end_if_lost() {
    if (std::max(penalties[0], penalties[1]) < rules.target) return;
    winner = penalties[0] >= rules.target;
    phase = Phase::kOver;
    events.push_back({.kind = Event::kMatchWon, .side = i8(winner)});
  }

  void play(int seat, Card card) {
    events.push_back({.kind = Event::kPlayed, .seat = i8(seat), .cards = {card}});
    line.play(card);
    const State& now = line.now;
    if (now.played > 0 && !now.caught()) return;

    const int cards = now.caught() ? now.played : kSeats;
    Event trick{.seat = i8(next_seat(seat, kSeats + 1 - cards))};
    std::copy_n(line.cards + line.length - cards, cards, trick.cards);
    if (now.caught()) {
      trick.kind = Event::kCaught;
      trick.side = now.caught_team;
    } else {
      trick.kind = Event::kTrickTaken;
      trick.side = i8(now.turn);
      trick.value = trick_points(trick.cards);
    }
    events.push_back(trick);
    if (now.is_over()) end_deal();
  }

  void end_deal() {
    const State& end = line.now;
    Result result{number, leader, trump, end.caught_team, redeals, {}, {}, {}};
    for (int team = 0; team < 2; ++team) {
      result.points[team] = end.points[team];
      result.penalties[team] = after_eggs(rules.eggs, eggs, end.penalty(team));
      penalties[team] += result.penalties[team];
      result.totals[team] = penalties[team];
    }
    events.push_back({.kind = Event::kDealEnded, .value = i32(results.size())});
    results.push_back(result);

    const bool is_eggs = !result.penalties[0] && !result.penalties[1];
    eggs = is_eggs && rules.eggs != Eggs::kNothing ? eggs + 1 : 0;
    end_if_lost();
    if (is_over()) return;
    if (!is_eggs || !rules.eggs_keep_leader) leader = next_seat(leader);
    ++number;
    begin_deal();
  }
};

static_assert(Event::kMostCards == kLargestHand);

}  // namespace trickbit::kozel
