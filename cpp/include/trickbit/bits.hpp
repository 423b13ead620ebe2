// Bit tricks, each named once.
#pragma once

#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <type_traits>

// Forced inlining lets a helper use the instructions of the vector path that calls it.
#define TRICKBIT_INLINE inline __attribute__((always_inline))

namespace trickbit {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using std::size_t;

TRICKBIT_INLINE constexpr u64 bit(int index) { return u64{1} << index; }
TRICKBIT_INLINE constexpr bool has(u64 set, int index) { return set >> index & 1; }
TRICKBIT_INLINE constexpr bool has_all(u64 set, u64 part) { return (set & part) == part; }
TRICKBIT_INLINE constexpr int count(u64 set) { return __builtin_popcountll(set); }
TRICKBIT_INLINE constexpr u64 without_lowest(u64 set) { return set & (set - 1); }

// `condition ? a : b`, for a condition that no processor could predict: it asks for no branch.
TRICKBIT_INLINE constexpr u64 either(bool condition, u64 a, u64 b) {
  return __builtin_expect_with_probability(condition, true, 0.5) ? a : b;
}

TRICKBIT_INLINE constexpr int lowest(u64 set) {
  assert(set);
  return __builtin_ctzll(set);
}

TRICKBIT_INLINE constexpr int highest(u64 set) {
  assert(set);
  return 63 - __builtin_clzll(set);
}

// The index of the set's n-th bit, counted from 0.
TRICKBIT_INLINE constexpr int nth(u64 set, int n) {
#if defined(__BMI2__) && defined(__x86_64__)
  if (!std::is_constant_evaluated()) return lowest(__builtin_ia32_pdep_di(bit(n), set));
#endif
  for (; n > 0; --n) set = without_lowest(set);
  return lowest(set);
}

// The indices of a set's bits, lowest first: `for (Card card : Each(hand))`.
struct Each {
  u64 rest;
  constexpr explicit Each(u64 set) : rest(set) {}
  constexpr Each begin() const { return *this; }
  constexpr Each end() const { return Each(0); }
  constexpr u8 operator*() const { return u8(lowest(rest)); }
  constexpr void operator++() { rest = without_lowest(rest); }
  constexpr bool operator!=(Each other) const { return rest != other.rest; }
};

}  // namespace trickbit
