// Arithmetic, shifts and comparisons come from the compiler's vector extensions; a comparison gives
// all ones or all zeros in each lane. This file adds what those extensions lack.

namespace trickbit::simd::TRICKBIT_PATH {

inline constexpr size_t kWidth = TRICKBIT_WIDTH;  // bytes in a vector

typedef u8 u8v __attribute__((vector_size(TRICKBIT_WIDTH)));
typedef u16 u16v __attribute__((vector_size(TRICKBIT_WIDTH)));
typedef u32 u32v __attribute__((vector_size(TRICKBIT_WIDTH)));
typedef u64 u64v __attribute__((vector_size(TRICKBIT_WIDTH)));
typedef i8 i8v __attribute__((vector_size(TRICKBIT_WIDTH)));
typedef i16 i16v __attribute__((vector_size(TRICKBIT_WIDTH)));
typedef i32 i32v __attribute__((vector_size(TRICKBIT_WIDTH)));

template <class V>
TRICKBIT_INLINE V load(const void* from) {
  V v;
  __builtin_memcpy(&v, from, sizeof v);
  return v;
}

template <class V>
TRICKBIT_INLINE void store(void* to, V v) {
  __builtin_memcpy(to, &v, sizeof v);
}

template <class V>
TRICKBIT_INLINE V min(V a, V b) {
  return a < b ? a : b;
}

template <class V>
TRICKBIT_INLINE V max(V a, V b) {
  return a > b ? a : b;
}

// Records of four bytes, as one vector for each byte of the record. The records stand in an order
// that suits the path: `mix` puts a vector's 32-bit lanes into it, and `unmix` takes them back.
struct Columns {
  u8v at[4];
};

// Each path defines:
//   repeat(table)         the table, ready for lookup
//   lookup(table, index)  table[index & 15] in each byte, or 0 where index is 128 or more
//   mul_high(a, b)        the high half of each 16-bit product
//   mul_wide(a, b)        the product of the low halves of each 64-bit lane
//   any(v)                whether any bit is set
//   mix, unmix, load_columns, store_columns
#if defined(TRICKBIT_X86)
#include "trickbit/simd/x86.inl"
#else
#include "trickbit/simd/neon.inl"
#endif

TRICKBIT_INLINE u8v high_nibbles(u8v v) { return u8v(u16v(v) >> 4) & 15; }

// Stores the low byte of each lane.
TRICKBIT_INLINE void store_narrow(u8* to, u16v v) {
  typedef u8 Half __attribute__((vector_size(TRICKBIT_WIDTH / 2)));
  store(to, __builtin_convertvector(v, Half));
}

// philox::block for the item in each lane. A word is the low half of its lane; the rest is noise.
struct RandomBlock {
  u64v word[4];

  TRICKBIT_INLINE RandomBlock(u64 seed, Purpose purpose, u64v index, u32 number)
      : word{index, index >> 32, u64v{} + number, u64v{} + u32(purpose)} {
    u64 key[2] = {seed, seed >> 32};
#pragma GCC unroll 10
    for (int round = 0; round < philox::kRounds; ++round) {
      const u64v a = mul_wide(word[0], u64v{} + philox::kMultiplier[0]);
      const u64v b = mul_wide(word[2], u64v{} + philox::kMultiplier[1]);
      word[0] = b >> 32 ^ word[1] ^ key[0];
      word[1] = b;
      word[2] = a >> 32 ^ word[3] ^ key[1];
      word[3] = a;
      key[0] += philox::kKeyStep[0];
      key[1] += philox::kKeyStep[1];
    }
  }
};

}  // namespace trickbit::simd::TRICKBIT_PATH
