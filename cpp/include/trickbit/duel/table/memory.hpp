// Uninitialised memory for the layers of a table.
#pragma once

#include <memory>
#include <new>

#include "trickbit/bits.hpp"

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace trickbit::duel::table {

class Memory {
 public:
  Memory() = default;

  // Throws std::bad_alloc.
  explicit Memory(u64 size) : owned_(new u8[size + kAlignment]) {
    u8* const begin = owned_.get();
    bytes_ = begin + (-reinterpret_cast<std::uintptr_t>(begin) & (kAlignment - 1));
#if defined(MADV_HUGEPAGE)
    // Faults on small pages would cost as much as filling the table. A refusal does no harm.
    constexpr u64 kHugePage = u64{2} << 20;
    const u64 skipped = -reinterpret_cast<std::uintptr_t>(bytes_) & (kHugePage - 1);
    if (size >= skipped + kHugePage)
      madvise(bytes_ + skipped, (size - skipped) & -kHugePage, MADV_HUGEPAGE);
#endif
  }

  u8* bytes() const { return bytes_; }

 private:
  static constexpr size_t kAlignment = 64;

  std::unique_ptr<u8[]> owned_;
  u8* bytes_ = nullptr;
};

}  // namespace trickbit::duel::table
