// The vector types and the few operations that kernels are written in, for every path.
#pragma once

#include <array>
#include <cstring>

#include "trickbit/random.hpp"
#include "trickbit/simd/dispatch.hpp"

#if defined(TRICKBIT_X86)
#pragma GCC diagnostic push
#if !defined(__clang__)  // GCC 12 warns about its own AVX-512 intrinsics
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop
#elif defined(TRICKBIT_NEON)
#include <arm_neon.h>
#endif

namespace trickbit::simd {

using Table = std::array<u8, 16>;

// The table of `entry(0)` to `entry(15)`. Kernels fill their tables from the scalar rules.
template <class Entry>
constexpr Table tabulate(Entry entry) {
  Table table{};
  for (int i = 0; i < 16; ++i) table[size_t(i)] = u8(entry(i));
  return table;
}

}  // namespace trickbit::simd

#define TRICKBIT_KERNELS "trickbit/simd/lanes.inl"
#include "trickbit/simd/each_path.hpp"
