// The lane operations of lanes.inl on NEON.

TRICKBIT_INLINE u8v repeat(const Table& table) { return load<u8v>(table.data()); }
TRICKBIT_INLINE bool any(u8v v) { return vmaxvq_u32(uint32x4_t(v)) != 0; }
TRICKBIT_INLINE u8v mix(u8v v) { return v; }
TRICKBIT_INLINE u8v unmix(u8v v) { return v; }

TRICKBIT_INLINE u8v lookup(u8v table, u8v index) {
  return u8v(vqtbl1q_u8(uint8x16_t(table), uint8x16_t(index & 0x8F)));
}

TRICKBIT_INLINE u16v mul_high(u16v a, u16v b) {
  const uint32x4_t low = vmull_u16(vget_low_u16(uint16x8_t(a)), vget_low_u16(uint16x8_t(b)));
  const uint32x4_t high = vmull_high_u16(uint16x8_t(a), uint16x8_t(b));
  return u16v(vuzp2q_u16(uint16x8_t(low), uint16x8_t(high)));
}

TRICKBIT_INLINE u64v mul_wide(u64v a, u64v b) {
  return u64v(vmull_u32(vmovn_u64(uint64x2_t(a)), vmovn_u64(uint64x2_t(b))));
}

TRICKBIT_INLINE Columns load_columns(const void* records) {
  const uint8x16x4_t c = vld4q_u8(static_cast<const u8*>(records));
  return {{u8v(c.val[0]), u8v(c.val[1]), u8v(c.val[2]), u8v(c.val[3])}};
}

TRICKBIT_INLINE void store_columns(void* records, const Columns& c) {
  const uint8x16x4_t native{
      {uint8x16_t(c.at[0]), uint8x16_t(c.at[1]), uint8x16_t(c.at[2]), uint8x16_t(c.at[3])}};
  vst4q_u8(static_cast<u8*>(records), native);
}
