// Which vector path this CPU can run, and the switch that calls a kernel on it.
#pragma once

#include "trickbit/bits.hpp"

#if defined(__x86_64__)
#define TRICKBIT_X86 1
#include <cpuid.h>
#elif defined(__aarch64__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define TRICKBIT_NEON 1
#endif

namespace trickbit::simd {

enum class Path : int { kScalar, kNeon, kAvx2, kAvx512 };  // narrowest first

// Reads cpuid, because __builtin_cpu_supports answers "no" to everything under some toolchains.
// A hypervisor makes cpuid slow: call this once and keep the answer.
inline Path widest() {
#if defined(TRICKBIT_X86)
  constexpr u64 kPopcnt = bit(23), kOsXsave = bit(27), kAvx = bit(28);  // leaf 1, ECX
  constexpr u64 kAvx2AndBmi = bit(3) | bit(5) | bit(8);                 // leaf 7, EBX
  constexpr u64 kAvx512 = bit(16) | bit(17) | bit(30) | bit(31);        // F, DQ, BW, VL
  constexpr u64 kSavesYmm = 0x06, kSavesZmm = 0xE6;                     // XCR0
  unsigned a, b, c, d, saved;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !has_all(c, kPopcnt | kOsXsave | kAvx))
    return Path::kScalar;
  __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
  if (!has_all(saved, kSavesYmm) || !__get_cpuid_count(7, 0, &a, &b, &c, &d) ||
      !has_all(b, kAvx2AndBmi))
    return Path::kScalar;
  return has_all(saved, kSavesZmm) && has_all(b, kAvx512) ? Path::kAvx512 : Path::kAvx2;
#elif defined(TRICKBIT_NEON)
  return Path::kNeon;
#else
  return Path::kScalar;
#endif
}

// Whether a CPU whose widest path is `widest` also runs `path`.
constexpr bool runs(Path widest, Path path) {
  return path == widest || (path < widest && path != Path::kNeon);
}

}  // namespace trickbit::simd

// `TRICKBIT_ON_PATH(path, kernel(arguments))` calls the `kernel` of the namespace avx512, avx2,
// neon or scalar. The first three come from simd/each_path.hpp.
#if defined(TRICKBIT_X86)
#define TRICKBIT_ON_PATH(path, ...)                                \
  ((path) == ::trickbit::simd::Path::kAvx512 ? avx512::__VA_ARGS__ \
   : (path) == ::trickbit::simd::Path::kAvx2 ? avx2::__VA_ARGS__   \
                                             : scalar::__VA_ARGS__)
#elif defined(TRICKBIT_NEON)
#define TRICKBIT_ON_PATH(path, ...) \
  ((path) == ::trickbit::simd::Path::kNeon ? neon::__VA_ARGS__ : scalar::__VA_ARGS__)
#else
#define TRICKBIT_ON_PATH(path, ...) ((void)(path), scalar::__VA_ARGS__)
#endif
