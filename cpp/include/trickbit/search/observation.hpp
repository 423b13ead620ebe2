// What a seat knows, as planes of 64 bytes. Column c of a plane is card c.
#pragma once

#include <cstring>

#include "trickbit/simd/lanes.hpp"

namespace trickbit::envs {

// Raised whenever a plane or a fact of any game moves or changes its meaning.
inline constexpr int kObservationVersion = 1;
inline constexpr size_t kColumns = 64;

namespace scalar {

inline void spread(const Hand* sets, size_t n, u8* out) {
  static constexpr auto kBytes = [] {
    std::array<std::array<u8, 8>, 256> bytes{};
    for (size_t set = 0; set < bytes.size(); ++set)
      for (u8 member : Each(set)) bytes[set][member] = 1;
    return bytes;
  }();
  for (size_t i = 0; i < 8 * n; ++i)
    std::memcpy(out + 8 * i, kBytes[u8(sets[i / 8] >> i % 8 * 8)].data(), 8);
}

}  // namespace scalar
}  // namespace trickbit::envs

#define TRICKBIT_KERNELS "trickbit/search/observation.inl"
#include "trickbit/simd/each_path.hpp"

namespace trickbit::envs {

// Writes a plane of zeros and ones for each of `n` sets of cards.
inline void write_sets(simd::Path path, const Hand* sets, size_t n, u8* out) {
  TRICKBIT_ON_PATH(path, spread(sets, n, out));
}

// The sets' planes, then one that numbers the cards played from 1 on, then one of facts.
template <size_t kSets>
struct Observation {
  static constexpr size_t kPlanes = kSets + 2;
  static constexpr size_t kBytes = kPlanes * kColumns;

  Hand sets[kSets];
  const Card* history;
  int length;
  u8 facts[16];

  void write(simd::Path path, u8* out) const {
    write_sets(path, sets, kSets, out);
    u8* const order = out + kSets * kColumns;
    std::memset(order, 0, 2 * kColumns);
    for (int i = 0; i < length; ++i) order[history[i]] = u8(i + 1);
    std::memcpy(order + kColumns, facts, sizeof facts);
  }
};

}  // namespace trickbit::envs
