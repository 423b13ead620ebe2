// Closes the gaps that played cards leave in a set of slots, and opens them again.
#pragma once

#include "trickbit/bits.hpp"
#include "trickbit/simd/dispatch.hpp"

namespace trickbit::tricks::solver {

// These are x86's PEXT and PDEP. Other processors look up a byte at a time.
class Packer {
 public:
  explicit Packer(simd::Path path) : native_(path >= simd::Path::kAvx2 && has_quick_pext()) {
    if (!native_) tables_ = &tables();
  }

  // The bits of `set` at the members of `live`, moved down next to each other.
  TRICKBIT_INLINE u64 pack(u64 set, u64 live) const {
    u64 packed = 0;
#if defined(TRICKBIT_X86)
    if (native_) [[likely]] {
      __asm__ volatile("pextq %2, %1, %0" : "=r"(packed) : "r"(set), "r"(live));
      return packed;
    }
#endif
    for (int shift = last_byte_; shift >= 0; shift -= 8) {
      const u8 mask = u8(live >> shift);
      packed = packed << tables_->size[mask] | tables_->packed[u8(set >> shift)][mask];
    }
    return packed;
  }

  // The reverse of `pack`.
  TRICKBIT_INLINE u64 unpack(u64 packed, u64 live) const {
    u64 set = 0;
#if defined(TRICKBIT_X86)
    if (native_) [[likely]] {
      __asm__ volatile("pdepq %2, %1, %0" : "=r"(set) : "r"(packed), "r"(live));
      return set;
    }
#endif
    for (int shift = 0; shift <= last_byte_; shift += 8) {
      const u8 mask = u8(live >> shift);
      set |= u64{tables_->unpacked[u8(packed)][mask]} << shift;
      packed >>= tables_->size[mask];
    }
    return set;
  }

  // Every later `live` is within `all`.
  void limit_to(u64 all) { last_byte_ = highest(all | 1) & ~7; }

 private:
  struct Tables {
    u8 packed[256][256] = {}, unpacked[256][256] = {}, size[256] = {};

    Tables() {
      for (unsigned mask = 1; mask < 256; ++mask) {
        const int first = lowest(mask);
        const u64 rest = without_lowest(mask);
        size[mask] = u8(size[rest] + 1);
        for (unsigned set = 0; set < 256; ++set) {
          packed[set][mask] = u8(packed[set][rest] << 1 | has(set, first));
          unpacked[set][mask] = u8(unpacked[set >> 1][rest] | (set & 1) << first);
        }
      }
    }
  };

  static const Tables& tables() {
    static const Tables made;
    return made;
  }

  // Before Zen 3, AMD's processors and Hygon's take hundreds of cycles over each.
  static bool has_quick_pext() {
#if defined(TRICKBIT_X86)
    static const bool quick = [] {
      unsigned version = 0, b, c, d;
      __get_cpuid(1, &version, &b, &c, &d);
      const unsigned family = (version >> 8 & 15) + (version >> 20 & 255);
      return family < 0x15 || family > 0x18;
    }();
    return quick;
#else
    return false;
#endif
  }

  bool native_;
  int last_byte_ = 56;
  const Tables* tables_ = nullptr;
};

}  // namespace trickbit::tricks::solver
