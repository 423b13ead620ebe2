// The lane operations of lanes.inl on AVX2 and AVX-512, whose shuffles work in 16-byte blocks.

#if TRICKBIT_WIDTH == 64
#define TRICKBIT_MM(name) _mm512_##name
using Native = __m512i;

TRICKBIT_INLINE u8v repeat(const Table& table) {
  return u8v(_mm512_maskz_broadcast_i32x4(0xFFFF, load<__m128i>(table.data())));
}
TRICKBIT_INLINE bool any(u8v v) { return _mm512_test_epi32_mask(Native(v), Native(v)) != 0; }
TRICKBIT_INLINE u8v mix(u8v v) {
  const u32v order{0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
  return u8v(_mm512_maskz_permutexvar_epi32(0xFFFF, Native(order), Native(v)));
}
TRICKBIT_INLINE u8v unmix(u8v v) { return mix(v); }
#else
#define TRICKBIT_MM(name) _mm256_##name
using Native = __m256i;

TRICKBIT_INLINE u8v repeat(const Table& table) {
  return u8v(_mm256_broadcastsi128_si256(load<__m128i>(table.data())));
}
TRICKBIT_INLINE bool any(u8v v) { return !_mm256_testz_si256(Native(v), Native(v)); }
TRICKBIT_INLINE u8v mix(u8v v) {
  return u8v(_mm256_permutevar8x32_epi32(Native(v), Native(u32v{0, 2, 4, 6, 1, 3, 5, 7})));
}
TRICKBIT_INLINE u8v unmix(u8v v) {
  return u8v(_mm256_permutevar8x32_epi32(Native(v), Native(u32v{0, 4, 1, 5, 2, 6, 3, 7})));
}
#endif

TRICKBIT_INLINE u8v lookup(u8v table, u8v index) {
  return u8v(TRICKBIT_MM(shuffle_epi8)(Native(table), Native(index)));
}

TRICKBIT_INLINE u16v mul_high(u16v a, u16v b) {
  return u16v(TRICKBIT_MM(mulhi_epu16)(Native(a), Native(b)));
}

TRICKBIT_INLINE u64v mul_wide(u64v a, u64v b) {
  return u64v(TRICKBIT_MM(mul_epu32)(Native(a), Native(b)));
}

TRICKBIT_INLINE Columns load_columns(const void* records) {
  static constexpr Table kByColumn{0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
  const u8* from = static_cast<const u8*>(records);
  const u8v order = repeat(kByColumn);
  const auto a = Native(lookup(load<u8v>(from), order));
  const auto b = Native(lookup(load<u8v>(from + kWidth), order));
  const auto c = Native(lookup(load<u8v>(from + 2 * kWidth), order));
  const auto d = Native(lookup(load<u8v>(from + 3 * kWidth), order));
  const Native ab01 = TRICKBIT_MM(unpacklo_epi32)(a, b), ab23 = TRICKBIT_MM(unpackhi_epi32)(a, b);
  const Native cd01 = TRICKBIT_MM(unpacklo_epi32)(c, d), cd23 = TRICKBIT_MM(unpackhi_epi32)(c, d);
  return {
      {u8v(TRICKBIT_MM(unpacklo_epi64)(ab01, cd01)), u8v(TRICKBIT_MM(unpackhi_epi64)(ab01, cd01)),
       u8v(TRICKBIT_MM(unpacklo_epi64)(ab23, cd23)), u8v(TRICKBIT_MM(unpackhi_epi64)(ab23, cd23))}};
}

TRICKBIT_INLINE void store_columns(void* records, const Columns& columns) {
  u8* to = static_cast<u8*>(records);
  const auto a = Native(columns.at[0]), b = Native(columns.at[1]);
  const auto c = Native(columns.at[2]), d = Native(columns.at[3]);
  const Native ab_low = TRICKBIT_MM(unpacklo_epi8)(a, b),
               ab_high = TRICKBIT_MM(unpackhi_epi8)(a, b);
  const Native cd_low = TRICKBIT_MM(unpacklo_epi8)(c, d),
               cd_high = TRICKBIT_MM(unpackhi_epi8)(c, d);
  store(to, u8v(TRICKBIT_MM(unpacklo_epi16)(ab_low, cd_low)));
  store(to + kWidth, u8v(TRICKBIT_MM(unpackhi_epi16)(ab_low, cd_low)));
  store(to + 2 * kWidth, u8v(TRICKBIT_MM(unpacklo_epi16)(ab_high, cd_high)));
  store(to + 3 * kWidth, u8v(TRICKBIT_MM(unpackhi_epi16)(ab_high, cd_high)));
}

#undef TRICKBIT_MM
