// Draws the hidden hands, exactly uniformly among the deals that agree with a view.
#pragma once

#include <optional>

#include "trickbit/kozel/layouts.hpp"
#include "trickbit/kozel/standing.hpp"
#include "trickbit/parallel.hpp"
#include "trickbit/random.hpp"

namespace trickbit::kozel {

// Voids, hand sizes and known cards are counted, so they cost no draws. A layout that the re-deal
// check would have refused is drawn again; where that is most of them, the check is counted too.
class Sampler {
 public:
  // `screen` is the policy that the hands are known to have passed: Policy{} if there was none.
  // If `stop` ends the counting, or it takes more than `effort` steps, the sampler is empty.
  Sampler(const View& view, const Policy& screen, Stop& stop, u64 effort = ~u64{0})
      : rules_(view.now().rules), layouts_(view) {
    Hand least[kSeats], most[kSeats];
    for (int seat = 0; seat < kSeats; ++seat) {
      spent_[seat] = view.spent[seat];
      least[seat] = spent_[seat] | view.now().hands[seat];
      most[seat] = least[seat] | view.candidates(seat);
    }
    for (int seat = 0; seat < kSeats; ++seat) {
      const int reasons = (seat_reasons(rules_, screen, least, seat) & kFewPoints) |
                          (seat_reasons(rules_, screen, most, seat) & ~kFewPoints);
      if (reasons) doubtful_ |= bit(seat);
    }
    screen_ = screen;
    if (doubtful_ && layouts_.size() && !often_stands())
      standing_.emplace(view, screen, stop, effort);
  }

  bool empty() const { return ranks() == 0; }

  // Each deal that agrees has one rank below this, but not every rank need be such a deal.
  u64 ranks() const { return standing_ ? standing_->size() : layouts_.size(); }

  // The hands numbered `rank`, and whether they agree with the view.
  bool get(u64 rank, Hand* hands) const {
    if (standing_) return standing_->get(rank, hands), true;
    layouts_.get(rank, hands);
    Hand dealt[kSeats];
    for (int seat = 0; seat < kSeats; ++seat) dealt[seat] = hands[seat] | spent_[seat];
    for (int seat : Each(doubtful_))
      if (seat_reasons(rules_, screen_, dealt, seat)) return false;
    return true;
  }

  void draw(Random& random, Hand* hands) const {
    while (!get(any_rank(random), hands)) continue;
  }

 private:
  u64 any_rank(Random& random) const {
    const u64 n = ranks();
    assert(n > 0);
    if (n <= UINT32_MAX) return random.below(u32(n));
    const u64 mask = ~u64{0} >> (63 - highest(n));
    for (;;)
      if (const u64 rank = random.next64() & mask; rank < n) return rank;
  }

  // A trial on a fixed stream, so that the method depends on the view alone.
  bool often_stands() const {
    constexpr int kTries = 256, kEnough = 8;
    Random random(0, Purpose::kSample, ~u64{0});
    Hand hands[kSeats];
    int stood = 0;
    for (int i = 0; i < kTries && stood < kEnough; ++i) stood += get(any_rank(random), hands);
    return stood == kEnough;
  }

  Rules rules_;
  Policy screen_;
  Hand spent_[kSeats];
  u64 doubtful_ = 0;  // the seats whose hand might fail the check
  Layouts layouts_;
  std::optional<StandingLayouts> standing_;
};

// Writes the samples numbered `start` to `start + n - 1`, four hands each. False if no deal agrees.
inline bool sample(const View& view, const Policy& screen, u64 seed, u64 start, size_t n, Hand* out,
                   int workers, Stop& stop) {
  const Sampler sampler(view, screen, stop);
  if (sampler.empty()) return false;
  parallel_for(n, 4096, workers, stop, [&](size_t begin, size_t end, int) {
    for (size_t i = begin; i < end; ++i) {
      Random random(seed, Purpose::kSample, start + i);
      sampler.draw(random, out + kSeats * i);
    }
  });
  return true;
}

}  // namespace trickbit::kozel
