// Killer cards: those that have cut a search off in a like situation.
#pragma once

#include <array>

#include "trickbit/tricks/solver/trick.hpp"

namespace trickbit::tricks::solver {

// A killer is tried before the move order is asked. A situation is only the part of the
// position that most often decides the choice: the hand for a lead, the suit and the best card so
// far for a card that follows, and the hand and that best card for any other. Two situations may
// share an entry, which costs time and changes no value.
class Killers {
 public:
  class Entry {
   public:
    // The killer as a set, which is empty if there is none.
    TRICKBIT_INLINE Slots card() const { return Slots{(*word_ ^ stamp_) < 64} << (*word_ & 63); }
    TRICKBIT_INLINE void set(int slot) const { *word_ = stamp_ + u32(slot); }

   private:
    friend Killers;

    u32* word_ = nullptr;
    u32 stamp_ = 0;
  };

  template <int kPlace, class Shape>
  TRICKBIT_INLINE Entry at(const Trick<Shape>& trick, const Pile& pile) {
    u64 situation = trick.hands[kPlace];
    if (kPlace > 0) {
      if (situation & trick.led) situation = pile.rest & trick.led;
      situation = 1024 * situation + u64(4 * pile.head + kPlace);
    }
    const u64 hash = (situation ^ situation >> 29) * 0x9E3779B97F4A7C15;
    Entry entry;
    entry.word_ = &words_[hash >> (64 - kIndexBits)];
    entry.stamp_ = u32{epoch_} << 16 | (u32(hash >> 32) & 0xFFC0);
    return entry;
  }

  void clear() {
    ++epoch_;
    if (epoch_ != 0) return;
    words_.fill(0);
    epoch_ = 1;
  }

 private:
  static constexpr int kIndexBits = 12;

  std::array<u32, 1 << kIndexBits> words_{};  // 16 bits of epoch, 10 of the hash and 6 of the slot
  u16 epoch_ = 0;
};

}  // namespace trickbit::tricks::solver
