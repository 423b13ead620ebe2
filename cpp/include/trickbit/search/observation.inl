// Sets of cards as a byte for each card.

namespace trickbit::envs::TRICKBIT_PATH {

using namespace simd::TRICKBIT_PATH;

inline void spread(const Hand* sets, size_t n, u8* out) {
  constexpr u64 kEveryByte = 0x0101'0101'0101'0101;
  static constexpr u64 kByteOfCard[8] = {0,
                                         kEveryByte,
                                         2 * kEveryByte,
                                         3 * kEveryByte,
                                         4 * kEveryByte,
                                         5 * kEveryByte,
                                         6 * kEveryByte,
                                         7 * kEveryByte};
  const u8v bit_of_card = u8v(u64v{} + 0x8040'2010'0804'0201);
  for (size_t i = 0; i < n; ++i)
#pragma GCC unroll 4
    for (size_t first = 0; first < kColumns; first += kWidth) {
      const u8v bytes = lookup(u8v(u64v{} + sets[i]), load<u8v>(kByteOfCard + first / 8));
      store(out + i * kColumns + first, min(bytes & bit_of_card, u8v{} + 1));
    }
}

}  // namespace trickbit::envs::TRICKBIT_PATH
