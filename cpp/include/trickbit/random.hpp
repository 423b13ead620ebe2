// Counter-based randomness: a result depends on the seed, the purpose and the item's index alone.
#pragma once

#include <array>

#include "trickbit/cards.hpp"

namespace trickbit {

// Keeps the uses of one seed apart. The numbers are part of the pinned streams.
enum class Purpose : u32 {
  kCaller = 0,  // programs that use these headers
  kKozelDeal = 1,
  kDuelDeal = 2,
  kPlayout = 3,
  kSample = 4,
  kBot = 5,
  kMatch = 6,
  kEnvironment = 7,
  kPiquetDeal = 16,
  kTricksDeal = 24,
  kTricksPlayout = 25,
};

// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011). It is not a cryptographic generator.
namespace philox {

inline constexpr int kRounds = 10;
inline constexpr u64 kMultiplier[2] = {0xD2511F53, 0xCD9E8D57};
inline constexpr u32 kKeyStep[2] = {0x9E3779B9, 0xBB67AE85};

// The 128 bits numbered `number` of item `index`.
constexpr std::array<u32, 4> block(u64 seed, Purpose purpose, u64 index, u32 number) {
  std::array<u32, 4> x{u32(index), u32(index >> 32), number, u32(purpose)};
  u32 key[2] = {u32(seed), u32(seed >> 32)};
  for (int round = 0; round < kRounds; ++round) {
    const u64 a = x[0] * kMultiplier[0], b = x[2] * kMultiplier[1];
    x = {u32(b >> 32) ^ x[1] ^ key[0], u32(b), u32(a >> 32) ^ x[3] ^ key[1], u32(a)};
    key[0] += kKeyStep[0];
    key[1] += kKeyStep[1];
  }
  return x;
}

}  // namespace philox

// One step of Doty-Humphrey's SFC64, on a word or on a vector of them.
template <class Word>
TRICKBIT_INLINE void sfc64_step(Word& a, Word& b, Word& c, u64 counter, Word& out) {
  out = a + b + counter;
  a = b ^ b >> 11;
  b = c + (c << 3);
  c = (c << 24 | c >> 40) + out;
}

// The uniform choices that any source of `next32()` can make.
template <class Source>
class Uniform {
 public:
  // Exactly uniform in [0, n), by Lemire's multiply and reject.
  TRICKBIT_INLINE constexpr u32 below(u32 n) {
    assert(n > 0);
    u64 product;
    do {
      product = u64{static_cast<Source*>(this)->next32()} * n;
    } while (__builtin_expect(u32(product) < n, false) && u32(product) < -n % n);
    return u32(product >> 32);
  }

  TRICKBIT_INLINE constexpr Card pick(Hand cards) {
    return Card(nth(cards, int(below(u32(count(cards))))));
  }
};

// The random numbers of one item.
class Random : public Uniform<Random> {
 public:
  constexpr Random() = default;
  constexpr Random(u64 seed, Purpose purpose, u64 index)
      : seed_(seed), index_(index), purpose_(purpose) {}
  constexpr Random(u64 seed, u64 index) : Random(seed, Purpose::kCaller, index) {}

  constexpr u32 next32() {
    if (used_ == 4) {
      words_ = philox::block(seed_, purpose_, index_, blocks_++);
      used_ = 0;
    }
    return words_[used_++];
  }

  constexpr u64 next64() {
    const u64 low = next32();
    return low | u64{next32()} << 32;
  }

 private:
  u64 seed_ = 0, index_ = 0;
  Purpose purpose_ = Purpose::kPlayout;
  u32 blocks_ = 0, used_ = 4;
  std::array<u32, 4> words_{};
};

// As Random, at a fraction of the cost of each number. Philox only seeds it, so it pays for an item
// that needs more than a few.
class FastRandom : public Uniform<FastRandom> {
 public:
  FastRandom() = default;
  FastRandom(u64 seed, u64 index) {
    Random random(seed, index);
    a_ = random.next64();
    b_ = random.next64();
    c_ = random.next64();
  }

  TRICKBIT_INLINE u32 next32() {
    u64 word;
    sfc64_step(a_, b_, c_, ++counter_, word);
    return u32(word);
  }

 private:
  u64 a_ = 0, b_ = 0, c_ = 0, counter_ = 0;
};

}  // namespace trickbit
