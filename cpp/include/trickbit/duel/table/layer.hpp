// A layer holds a byte for every position with k cards each, and is computed from the one below:
//
//   T_k[X][Y] = max over x in X of min over y in Y of (gain(x, y) - T_{k-1}[Y - y][X - x])
//
// X is what the leader holds and Y what the responder holds.
#pragma once

#include <algorithm>
#include <cstring>
#include <utility>

#include "trickbit/duel/table/memory.hpp"
#include "trickbit/duel/table/subsets.hpp"
#include "trickbit/simd/dispatch.hpp"
#include "trickbit/stop.hpp"

namespace trickbit::duel::table {

inline constexpr size_t kWidest = 64;

constexpr size_t width_of(simd::Path path) {
  return path == simd::Path::kAvx512 ? 64 : path == simd::Path::kAvx2 ? 32 : 16;
}

// The leader's subsets are rows and the responder's are lanes. Lanes are cut into strips one vector
// wide, and each strip is contiguous. Bytes are unsigned, since SSE2 has no signed minimum.
struct Layer {
  static constexpr int kZero = 128;

  u8* bytes = nullptr;
  size_t rows = 0, lanes = 0, width = 0;

  // The same on every path. The extra row takes the results of lanes that are only padding.
  static constexpr u64 size(u64 rows, u64 lanes) {
    return (rows + 1) * ((lanes + kWidest - 1) / kWidest * kWidest);
  }

  size_t strips() const { return (lanes + width - 1) / width; }
  size_t strip_size() const { return (rows + 1) * width; }
  u8* strip(size_t number) const { return bytes + number * strip_size(); }
  void clear() const { std::memset(bytes, kZero, strips() * strip_size()); }

  int at(size_t row, size_t lane) const {
    assert(row < rows && lane < lanes);
    return strip(lane >> lowest(width))[row * width + (lane & (width - 1))] - kZero;
  }
};

struct Step {
  int k = 0;
  int leads = 0, replies = 0;          // the sizes of the two whole hands
  i8 gain[kHandSize][kHandSize] = {};  // the leader's, by the places of the reply and the lead
  Layer from, to;
  Layer after_jokers;  // if set, stands in for `from` when both hands' last places meet
};

// A bound on the memory that a step takes besides its layers.
constexpr u64 workspace_size(int leads, int replies, int k) {
  const u64 slots = u64(leads - k + 1), lanes = choose(leads, k - 1) + kWidest;
  return lanes * slots * (u64(replies) + sizeof(u32)) + (u64{256} << 10);
}

}  // namespace trickbit::duel::table

#define TRICKBIT_KERNELS "trickbit/duel/table/layer.inl"
#include "trickbit/simd/each_path.hpp"

// The kernel needs no particular instruction, so the fallback is the same code on the 16-byte
// vectors that the compiler provides for any target.
#define TRICKBIT_PATH scalar
#define TRICKBIT_WIDTH 16
#include "trickbit/duel/table/layer.inl"
#undef TRICKBIT_PATH
#undef TRICKBIT_WIDTH

namespace trickbit::duel::table {

// Fills `step.to`. False if stopped first.
inline bool compute(simd::Path path, const Step& step, Stop& stop) {
  assert(step.to.width == width_of(path));
  return TRICKBIT_ON_PATH(path, compute(step, stop));
}

}  // namespace trickbit::duel::table
