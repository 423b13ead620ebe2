// What the batched playouts of every game share: a game in each byte lane, 64 games to a group.
//
// A game supplies a `GroupPlayer` for each path, with these members:
//   place(state, from, to)   the state starts the items [from, to) of the group
//   arrange()                all 64 items have been placed
//   play(seed, group, out)   plays the group, writes 64 values, and may be called again
#pragma once

#include <algorithm>

#include "trickbit/parallel.hpp"
#include "trickbit/search/draws.hpp"
#include "trickbit/simd/lanes.hpp"

namespace trickbit {

// A start position is packed into this many bytes, each of which becomes a row of lanes.
inline constexpr size_t kStartBytes = 64;

// In place of a card's position in its hand: the seat is free to choose.
inline constexpr u8 kUnforced = 0xFF;

// For each set of `kBits` bits, `code(bit)` of its members in order, a byte each from the low end.
template <int kBits, class Code>
constexpr std::array<u64, 1 << kBits> list_members(Code code) {
  std::array<u64, 1 << kBits> lists{};
  for (u64 set = 1; set < lists.size(); ++set)
    lists[set] = lists[without_lowest(set)] << 8 | u8(code(lowest(set)));
  return lists;
}

inline constexpr u64 kEveryByte = 0x0101'0101'0101'0101;

// Plays the items [begin, end), where item i starts from `source(i / each)`. Each call has its own
// copy of the source, which may therefore build its states in place.
template <class GroupPlayer, class Source, class Value>
void play_groups(GroupPlayer& player, Source source, size_t each, u64 seed, size_t begin,
                 size_t end, Value* out) {
  assert(begin % kGroup == 0);
  size_t index = begin / each;        // of the state
  size_t rest = each - begin % each;  // its items that are yet to be placed
  bool repeats = false;               // the last group held it alone
  for (size_t first = begin; first < end; first += kGroup) {
    const size_t n = std::min(kGroup, end - first);
    if (repeats && rest >= n) {
      rest -= n;
    } else {
      for (size_t from = 0, to; from < n; from = to) {
        if (rest == 0) {
          ++index;
          rest = each;
        }
        to = from + std::min(rest, n - from);
        player.place(source(index), from, to == n ? kGroup : to);
        rest -= to - from;
        repeats = from == 0;
      }
      player.arrange();
    }
    Value spare[kGroup];
    player.play(seed, first / kGroup, n == kGroup ? out + first : spare);
    if (n < kGroup) std::copy_n(spare, n, out + first);
  }
}

// Calls `work(begin, end)` over [0, items) in whole groups, about 0.1 ms of work at a time.
template <class Work>
void in_groups(size_t items, int workers, Stop& stop, Work work) {
  parallel_for(items, 256 * kGroup, workers, stop,
               [&](size_t begin, size_t end, int) { work(begin, end); });
}

}  // namespace trickbit

#define TRICKBIT_KERNELS "trickbit/search/playouts.inl"
#include "trickbit/simd/each_path.hpp"
