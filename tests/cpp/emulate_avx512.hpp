// Runs the 64-byte kernels on a CPU that has only AVX2, through SIMDe. Include it before all else.
#pragma once

#include <immintrin.h>

#define SIMDE_X86_AVX512F_ENABLE_NATIVE_ALIASES
#define SIMDE_X86_AVX512BW_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512/broadcast.h>
#include <simde/x86/avx512/mul.h>
#include <simde/x86/avx512/permutexvar.h>
#include <simde/x86/avx512/shuffle.h>
#include <simde/x86/avx512/test.h>
#include <simde/x86/avx512/unpackhi.h>
#include <simde/x86/avx512/unpacklo.h>

#if !defined(_mm512_mulhi_epu16)  // SIMDe 0.7 lacks it
inline __m512i mulhi_by_lane(__m512i a, __m512i b) {
  __v32hu high{};
  for (int i = 0; i < 32; ++i) high[i] = unsigned(__v32hu(a)[i]) * __v32hu(b)[i] >> 16;
  return __m512i(high);
}
#define _mm512_mulhi_epu16 mulhi_by_lane
#endif

#define TRICKBIT_AVX512_FEATURES "avx2,bmi,bmi2,popcnt"
#define widest real_widest
#include "trickbit/simd/dispatch.hpp"
#undef widest

namespace trickbit::simd {
inline Path widest() { return Path::kAvx512; }
}  // namespace trickbit::simd
