// The random numbers of batched playouts. Philox would cost more than the play itself, so it only
// seeds eight SFC64 generators for each group of 64 items, and those give 16 bits for each card.
#pragma once

#include "trickbit/random.hpp"

namespace trickbit {

inline constexpr size_t kGroup = 64;  // items; part of the pinned streams, as is all of this file
inline constexpr size_t kGenerators = 8;

// One draw for each item of a group: the even items' first, so that a vector path can interleave
// the two halves with a mask.
struct alignas(64) Draws {
  u16 of[kGroup];

  constexpr int at(size_t item) const { return of[item / 2 + item % 2 * (kGroup / 2)]; }

  // Uniform in [0, n) if `n` divides the range that the draws were made for.
  constexpr int choose(size_t item, int n) const { return at(item) * n >> 16; }
};

// Lemire's test: a draw whose low 16-bit product with `range` is less than this would bias it.
constexpr u16 least_fair_product(u16 range) { return u16(0x10000 % range); }

namespace scalar {

class Drawer {
 public:
  Drawer(u64 seed, u64 group) {
    for (size_t i = 0; i < kGenerators; ++i) {
      Random random(seed, Purpose::kPlayout, group * kGenerators + i);
      a_[i] = random.next64();
      b_[i] = random.next64();
      c_[i] = random.next64();
    }
  }

  // One unfair draw has the whole group drawn again, which no position can influence.
  void draw(Draws& draws, u16 range) {
    for (bool fair = false; !fair;) {
      for (size_t half = 0; half < 2; ++half) {
        for (size_t i = 0; i < kGenerators; ++i) {
          u64 word;
          sfc64_step(a_[i], b_[i], c_[i], counter_, word);
          for (size_t part = 0; part < 4; ++part)
            draws.of[4 * (half * kGenerators + i) + part] = u16(word >> 16 * part);
        }
        ++counter_;
      }
      fair = true;
      for (u16 draw : draws.of) fair &= u16(u32{draw} * range) >= least_fair_product(range);
    }
  }

 private:
  u64 a_[kGenerators], b_[kGenerators], c_[kGenerators], counter_ = 1;
};

}  // namespace scalar
}  // namespace trickbit
