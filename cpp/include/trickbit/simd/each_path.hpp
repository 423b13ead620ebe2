// Compiles one file of kernels for each vector path of this architecture:
//
//   #define TRICKBIT_KERNELS "trickbit/duel/score.inl"
//   #include "trickbit/simd/each_path.hpp"
//
// The file is read once per path, with that path's instructions enabled and TRICKBIT_PATH naming
// its namespace. It includes no header itself, or that header's code would need those instructions
// too. Pass vectors only between functions of such files, and not into lambdas or the standard
// library, which are compiled without the path's instructions.
//
// No include guard, by design.

#include "trickbit/simd/dispatch.hpp"

#ifndef TRICKBIT_BEGIN_TARGET
#define TRICKBIT_PRAGMA(...) _Pragma(#__VA_ARGS__)
#if defined(__clang__)
#define TRICKBIT_BEGIN_TARGET(features) \
  TRICKBIT_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define TRICKBIT_END_TARGET TRICKBIT_PRAGMA(clang attribute pop)
#else
#define TRICKBIT_BEGIN_TARGET(features) \
  TRICKBIT_PRAGMA(GCC push_options) TRICKBIT_PRAGMA(GCC target(features))
#define TRICKBIT_END_TARGET TRICKBIT_PRAGMA(GCC pop_options)
#endif
#endif

// The tests override this to run the 64-byte kernels on a CPU without AVX-512.
#ifndef TRICKBIT_AVX512_FEATURES
#define TRICKBIT_AVX512_FEATURES "avx2,bmi,bmi2,popcnt,avx512f,avx512dq,avx512bw,avx512vl"
#endif

#if defined(TRICKBIT_X86)

#define TRICKBIT_PATH avx2
#define TRICKBIT_WIDTH 32
TRICKBIT_BEGIN_TARGET("avx2,bmi,bmi2,popcnt")
#include TRICKBIT_KERNELS
TRICKBIT_END_TARGET
#undef TRICKBIT_PATH
#undef TRICKBIT_WIDTH

#define TRICKBIT_PATH avx512
#define TRICKBIT_WIDTH 64
TRICKBIT_BEGIN_TARGET(TRICKBIT_AVX512_FEATURES)
#include TRICKBIT_KERNELS
TRICKBIT_END_TARGET
#undef TRICKBIT_PATH
#undef TRICKBIT_WIDTH

#elif defined(TRICKBIT_NEON)

#define TRICKBIT_PATH neon
#define TRICKBIT_WIDTH 16
#include TRICKBIT_KERNELS
#undef TRICKBIT_PATH
#undef TRICKBIT_WIDTH

#endif

#undef TRICKBIT_KERNELS
