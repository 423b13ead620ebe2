// Draws the hidden hands, exactly uniformly among the deals that agree with a view.
#pragma once

#include <optional>

#include "trickbit/kozel/layouts.hpp"
#include "trickbit/kozel/standing.hpp"
#include "trickbit/parallel.hpp"
#include "trickbit/random.hpp"

namespace trickbit::kozel {

// All that the view tells is counted, and so costs no draws, except that a hand had enough points.
// A layout that fails there is drawn again; where nearly all fail, the points are counted too.
class Sampler {
 public:
  static constexpr size_t kBlock = 16;

  // `screen` is the policy that the hands are known to have passed: Policy{} if there was none.
  // If `stop` ends the counting, or it takes more than `effort` steps, the sampler is empty.
  Sampler(const View& view, const Policy& screen, Stop& stop, u64 effort = ~u64{0})
      : layouts_(view, screen) {
    if (layouts_.size() && layouts_.may_fail() && !often_stands())
      standing_.emplace(view, screen, stop, effort);
  }

  bool empty() const { return ranks() == 0; }

  // Each deal that agrees has one rank below this, but not every rank need be such a deal.
  u64 ranks() const { return standing_ ? standing_->size() : layouts_.size(); }

  // The hands numbered `rank`, and whether they agree with the view.
  bool get(u64 rank, Hand* hands) const {
    if (!standing_) return !layouts_.get<1>({rank}, hands);
    standing_->get(rank, hands);
    return true;
  }

  void draw(Random& random, Hand* hands) const {
    while (!get(any_rank(random), hands)) continue;
  }

  // Writes the samples of a seed that are numbered from `kBlock * block` on, four hands each.
  void draw_block(u64 seed, u64 block, Hand* hands) const {
    std::array<u64, kBlock> first_tries;
    u64 failed = ranks() < bit(26) ? propose<u32, u64>(seed, block, first_tries)
                                   : propose<u64, u128>(seed, block, first_tries);
    failed |= standing_ ? bit(kBlock) - 1 : layouts_.get(first_tries, hands);
    for (size_t i : Each(failed)) {
      Random random(seed, Purpose::kSample, kBlock * block + i);
      draw(random, hands + kSeats * i);
    }
  }

  // Writes the samples of a seed that are numbered `start` to `start + n - 1`, four hands each.
  void draw_many(u64 seed, u64 start, size_t n, Hand* hands) const {
    for (size_t done = 0; done < n;) {
      const u64 block = (start + done) / kBlock;
      const size_t skipped = (start + done) % kBlock;
      const size_t taken = std::min(kBlock - skipped, n - done);
      Hand* const out = hands + kSeats * done;
      Hand part[kSeats * kBlock];
      draw_block(seed, block, taken == kBlock ? out : part);
      if (taken < kBlock) std::copy_n(part + kSeats * skipped, kSeats * taken, out);
      done += taken;
    }
  }

  void draw_many(u64 seed, u64 start, size_t n, Hand* hands, int workers, Stop& stop) const {
    parallel_for(n, 4096, workers, stop, [&](size_t begin, size_t end, int) {
      draw_many(seed, start + begin, end - begin, hands + kSeats * begin);
    });
  }

 private:
  __extension__ using u128 = unsigned __int128;

  // Lemire's multiply and reject, as in Random::below: false for a word that must be rejected.
  template <class Word, class Wide>
  static bool scale(Word word, Word n, u64& rank) {
    assert(n > 0);
    const Wide product = Wide{word} * n;
    rank = u64(product >> 8 * sizeof(Word));
    return Word(product) >= n || Word(product) >= Word(-n) % n;
  }

  // A first rank for each sample of a block, and a bit for each that is void. Neighbours share
  // their random bits, which have a number that no sample's own stream reaches.
  template <class Word, class Wide>
  u64 propose(u64 seed, u64 block, std::array<u64, kBlock>& proposed) const {
    constexpr size_t kParts = sizeof(Word) / 4, kNeighbours = 4 / kParts;
    const Word n = Word(ranks());
    u64 failed = 0;
    for (size_t i = 0; i < kBlock; i += kNeighbours) {
      const auto parts = philox::block(seed, Purpose::kSample, kBlock * block + i, ~u32{0});
      for (size_t j = 0; j < kNeighbours; ++j) {
        const Word word = Word(parts[kParts * j] | u64{parts[kParts * j + kParts - 1]} << 32);
        if (!scale<Word, Wide>(word, n, proposed[i + j])) failed |= bit(int(i + j));
      }
    }
    return failed;
  }

  u64 any_rank(Random& random) const {
    u64 rank;
    while (!scale<u64, u128>(random.next64(), ranks(), rank)) continue;
    return rank;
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

  Layouts layouts_;
  std::optional<StandingLayouts> standing_;
};

// A seed's samples one at a time. They are drawn a block at a time, so it serves one sampler.
class SampleStream {
 public:
  u64 seed = 0;
  u64 index = 0;  // of the next sample

  SampleStream() = default;
  SampleStream(u64 stream_seed, u64 start) : seed(stream_seed), index(start) {}

  // Four hands, which stay until the next call.
  const Hand* next(const Sampler& sampler) {
    if (block_ != index / Sampler::kBlock) {
      block_ = index / Sampler::kBlock;
      sampler.draw_block(seed, block_, hands_);
    }
    return hands_ + kSeats * (index++ % Sampler::kBlock);
  }

 private:
  u64 block_ = ~u64{0};  // which is no block's number
  Hand hands_[kSeats * Sampler::kBlock] = {};
};

// Writes the samples numbered `start` to `start + n - 1`, four hands each. False if no deal agrees.
inline bool sample(const View& view, const Policy& screen, u64 seed, u64 start, size_t n, Hand* out,
                   int workers, Stop& stop) {
  const Sampler sampler(view, screen, stop);
  if (sampler.empty()) return false;
  sampler.draw_many(seed, start, n, out, workers, stop);
  return true;
}

}  // namespace trickbit::kozel
