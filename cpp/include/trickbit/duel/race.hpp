// The race in a match's last deal: who can force their way to the target first.
//
// Points still needed by both together fall by ten with each trick that has no joker, whoever takes
// them. So a position needs one number only: the largest need with which one seat, the runner, can
// force the win. That number obeys the recurrence of the margin, with a clamp after each trick.
#pragma once

#include "trickbit/duel/solver.hpp"

namespace trickbit::duel {

// The points that each seat must still gain, counted from the position. Both are positive.
struct Needs {
  int of[kSeats];
};

inline constexpr int kMostPoints = kTrickPoints * kHandSize;
inline constexpr Needs kNoNeeds{{kMostPoints + 1, kMostPoints + 1}};

// The most that the rest of the deal can hand out, and the least.
constexpr int most_points_left(const State& state) {
  const Hand led = (state.lead == kNoCard ? 0 : bit(state.lead)) | state.hands[1 - state.turn];
  const int blank = std::max(count(led & kJokers), count(state.legal() & kJokers));
  return kTrickPoints * (count(state.legal()) - blank);
}

constexpr int least_points_left(const State& state) {
  const int jokers = count((state.cards() | bit(state.lead)) & kJokers);
  return kTrickPoints * std::max(count(state.legal()) - jokers, 0);
}

namespace table {

class Race {
 public:
  // `total` is the sum of both needs when `leader` leads from these hands.
  constexpr Race(const Hand* hands, int leader, int runner, int total)
      : hands_{hands[0], hands[1]}, runner_(runner), total_(total), tricks_(count(hands[0])) {
    const int jokers = count((hands[0] | hands[1]) & kJokers);
    const int longest = (total - 2) / kTrickPoints + 1 + jokers;  // then someone has arrived
    shape_ = {{tricks_, tricks_}, std::max(tricks_ - longest, 0), tricks_ - 1, 1 - leader};
    shape_.kept = u32(bit(shape_.top));
  }

  constexpr u64 memory() const {
    return shape_.peak_size() + (jokers_can_meet() ? after_jokers().shape_.peak_size() : 0);
  }

  constexpr double work() const {
    return shape_.work() + (jokers_can_meet() ? after_jokers().shape_.work() : 0);
  }

  // For each legal card, the largest need with which the runner still forces the win. `state` is
  // the first trick of these hands, before or after the lead. Nothing if stopped first.
  std::optional<MoveValues> reach(simd::Path path, const State& state, Stop& stop) const {
    std::optional<Stack> met;
    if (jokers_can_meet() && !(met = after_jokers().climb(path, nullptr, stop))) return {};
    const std::optional<Stack> stack = climb(path, met ? &*met : nullptr, stop);
    if (!stack) return {};

    const int leader = state.leader();
    const auto after = [&](Card lead, Card reply) {
      Hand rest[kSeats] = {hands_[0], hands_[1]};
      rest[leader] ^= bit(lead);
      rest[1 - leader] ^= bit(reply);
      const bool meet = has_all(bit(lead) | bit(reply), kJokers);
      return gain(leader, lead, reply) - (meet ? *met : *stack).at(rest);
    };
    MoveValues values{state.legal()};
    for (Card card : Each(values.cards)) {
      int value = state.lead == kNoCard ? Layer::kZero : after(state.lead, card);
      if (state.lead == kNoCard)
        for (Card reply : Each(hands_[1 - leader])) value = std::min(value, after(card, reply));
      values.of[card] = kMiddle + (leader == runner_ ? value : -value);
    }
    return values;
  }

 private:
  // A layer holds the runner's reach less this, negated where the other seat leads.
  static constexpr int kMiddle = 100;

  constexpr bool jokers_can_meet() const { return hands_[0] & kJokers && hands_[1] & kJokers; }

  // Jokers that meet waste one trick and not two, which the cards left do not show.
  constexpr Race after_jokers() const {
    const Hand rest[kSeats] = {hands_[0] & ~kJokers, hands_[1] & ~kJokers};
    Race race = *this;
    race.hands_[0] = rest[0];
    race.hands_[1] = rest[1];
    race.shape_.sizes[0] = race.shape_.sizes[1] = --race.tricks_;
    race.shape_.kept = ~u32{0};
    return race;
  }

  constexpr int gain(int leader, Card lead, Card reply) const {
    const Score trick = score(lead, reply);
    return leader == runner_ ? trick.leader : -trick.responder;
  }

  std::optional<Stack> climb(simd::Path path, const Stack* met, Stop& stop) const {
    Stack stack(path, hands_, shape_);
    for (int k = shape_.floor; k <= shape_.top; ++k) {
      const auto gains = [&](Card x, Card y) { return gain(shape_.leader(k), x, y); };
      if (k > shape_.floor && !stack.climb(k, gains, stop, met ? met->layer(k - 1) : Layer{}))
        return {};
      if (!clamp(stack.layer(k), k, stop)) return {};
    }
    stack.free_scratch();
    return stack;
  }

  // The first rank at which subsets of k cards hold `jokers` jokers: those sort last.
  constexpr size_t first_with(int jokers, int seat, int k) const {
    const int held = count(hands_[seat] & kJokers);
    if (jokers == 0) return 0;
    if (jokers > held) return choose(tricks_, k);
    if (jokers == 1) return choose(tricks_ - held, k);
    return choose(tricks_, k) - (k >= 2 ? choose(tricks_ - 2, k - 2) : 0);
  }

  // Ends the race where the trick before layer k has ended it. The floor is all endings.
  bool clamp(const Layer& layer, int k, Stop& stop) const {
    const int leader = shape_.leader(k), sign = leader == runner_ ? 1 : -1;
    const int jokers = count((hands_[0] | hands_[1]) & kJokers);
    const auto byte = [&](int reach) { return u8(Layer::kZero + sign * (reach - kMiddle)); };
    for (size_t strip = 0; strip < layer.strips(); ++strip) {
      if (strip % 16 == 0 && stop.requested()) return false;
      if (k == shape_.floor) std::memset(layer.strip(strip), byte(0), layer.strip_size());
      for (int in_row = 0; in_row <= 2; ++in_row) {
        const size_t begin = first_with(in_row, leader, k), end = first_with(in_row + 1, leader, k);
        if (begin == end) continue;
        u8 low[kWidest], high[kWidest];
        for (size_t i = 0; i < layer.width; ++i) {
          const size_t lane = std::min(strip * layer.width + i, layer.lanes - 1);
          const int in_lane =
              (lane >= first_with(1, 1 - leader, k)) + (lane >= first_with(2, 1 - leader, k));
          const int total = total_ - kTrickPoints * (tricks_ - k - (jokers - in_row - in_lane));
          // A need of `total` or more means that the other has arrived. If both have, the win goes
          // to the responder, who is this layer's leader.
          const int cap = std::clamp(total - 1, leader == runner_ ? 0 : -kTrickPoints,
                                     kTrickPoints * kMostTricks);
          const u8 a = byte(std::min(0, cap)), b = byte(cap);
          low[i] = std::min(a, b);
          high[i] = std::max(a, b);
        }
        clamp_rows(layer.strip(strip), layer.width, begin, end, low, high);
      }
    }
    return true;
  }

  static void clamp_rows(u8* strip, size_t width, size_t begin, size_t end, const u8* low,
                         const u8* high) {
    using scalar::least, scalar::most, scalar::vector_at, scalar::Bytes;
    for (size_t part = 0; part < width; part += sizeof(Bytes)) {
      Bytes from, to;
      std::memcpy(&from, low + part, sizeof from);
      std::memcpy(&to, high + part, sizeof to);
      for (size_t row = begin; row < end; ++row) {
        Bytes& values = vector_at(strip + row * width + part);
        values = least(most(values, from), to);
      }
    }
  }

  Hand hands_[kSeats];
  int runner_, total_, tricks_;
  Shape shape_;
};

}  // namespace table

// One position's race, not yet over: each need is positive.
class Race {
 public:
  static constexpr int kNobody = -1;

  constexpr Race(const State& state, Needs needs) : state_(state), needs_(needs) {
    assert(needs.of[0] > 0 && needs.of[1] > 0);
    for (int& need : needs_.of) need = std::min(need, kMostPoints + 1);
  }

  constexpr bool within_reach(int seat) const {
    return needs_.of[seat] <= most_points_left(state_);
  }

  // Whether someone must arrive in this deal, however it is played.
  constexpr bool must_end() const { return total() - 1 <= least_points_left(state_); }

  constexpr u64 memory() const {
    return within_reach(0) || within_reach(1) ? for_runner(0).memory() : 0;
  }

  // As table::Shape::work, for one call of `spare`.
  constexpr double work() const { return for_runner(0).work(); }

  // For each legal card, how many more points the seat could need and still force the win; it is
  // negative if it cannot. Nothing if stopped first. Throws std::bad_alloc.
  std::optional<MoveValues> spare(simd::Path path, int seat, Stop& stop) const {
    auto values = for_runner(seat).reach(path, state_, stop);
    if (values)
      for (Card card : Each(values->cards)) values->of[card] -= needs_.of[seat];
    return values;
  }

  // For each legal card, the seat that can then force the win, or kNobody.
  std::optional<MoveValues> winners(simd::Path path, Stop& stop) const {
    MoveValues winners{state_.legal()};
    for (Card card : Each(winners.cards)) winners.of[card] = kNobody;
    Hand open = winners.cards;
    for (int seat = 0; seat < kSeats && open; ++seat) {
      if (!within_reach(seat)) continue;
      const auto values = spare(path, seat, stop);
      if (!values) return std::nullopt;
      for (Card card : Each(open)) {
        if (values->of[card] < 0 && !must_end()) continue;
        winners.of[card] = values->of[card] >= 0 ? seat : 1 - seat;
        open ^= bit(card);
      }
    }
    return winners;
  }

 private:
  constexpr int total() const { return needs_.of[0] + needs_.of[1]; }

  // The table starts at a whole trick, so a card on the table goes back to its hand.
  constexpr table::Race for_runner(int seat) const {
    Hand hands[kSeats] = {state_.hands[0], state_.hands[1]};
    if (state_.lead != kNoCard) hands[state_.leader()] |= bit(state_.lead);
    return table::Race(hands, state_.leader(), seat, total());
  }

  State state_;
  Needs needs_;
};

}  // namespace trickbit::duel
