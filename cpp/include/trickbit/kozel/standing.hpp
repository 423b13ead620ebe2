// Numbers the layouts of a view in which every hand passed the re-deal check.
#pragma once

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "trickbit/kozel/redeal.hpp"
#include "trickbit/kozel/view.hpp"
#include "trickbit/stop.hpp"

namespace trickbit::kozel {

// Hands the unseen cards out one by one, and merges the part-deals that the check cannot tell
// apart. It takes longer to build than Layouts, but no time is lost on deals that do not stand.
class StandingLayouts {
 public:
  // If `stop` ends the building, or it takes more than `effort` steps, there are no layouts.
  StandingLayouts(const View& view, const Policy& policy, Stop& stop, u64 effort = ~u64{0}) {
    const Rules& rules = view.now().rules;
    const Hand named = kQueens | bit(rules.top);
    for (Hand stage : {named, kJacks, rules.ordinary(0), rules.ordinary(1), rules.ordinary(2),
                       rules.ordinary(3)})
      for (Card card : Each(view.unseen & stage)) order_.push_back(card);
    Builder builder{*this, view, policy, stop, effort, size_t(count(view.unseen & named)),
                    {},    {},   {}};
    for (int seat = 0; seat < kSeats; ++seat) {
      known_[seat] = view.now().hands[seat];
      builder.dealt[seat] = known_[seat] | view.spent[seat];
      builder.room[seat] = view.hidden(seat);
    }
    root_ = builder.build(0, hand_points(view.unseen));
    if (builder.abandoned) root_ = kDeadEnd;
  }

  u64 size() const { return nodes_[root_].layouts; }

  // The four hands of the layout numbered `rank`.
  void get(u64 rank, Hand* hands) const {
    assert(rank < size());
    std::copy_n(known_, kSeats, hands);
    u32 at = root_;
    for (Card card : order_) {
      const u32* next = nodes_[at].next;
      int seat = 0;
      while (rank >= nodes_[next[seat]].layouts) rank -= nodes_[next[seat++]].layouts;
      hands[seat] |= bit(card);
      at = next[seat];
    }
  }

 private:
  struct Node {
    u64 layouts;
    u32 next[kSeats];  // after the next card goes to each seat
  };
  static constexpr u32 kDeadEnd = 0, kComplete = 1;

  struct Builder {
    StandingLayouts& into;
    const View& view;
    const Policy& policy;
    Stop& stop;
    u64 effort;
    size_t named;  // the first cards, which some reasons ask for by name: these never merge
    Hand dealt[kSeats];
    int room[kSeats];
    std::unordered_map<u64, u32> merged;
    u64 visits = 0;
    bool abandoned = false;

    u32 build(size_t given, int points_left) {
      if (++visits > effort || (visits % 1024 == 0 && stop.requested())) abandoned = true;
      const Rules& rules = view.now().rules;
      // More cards cure too few points, and no other reason.
      if (abandoned || !stands(rules, policy.only(~kFewPoints), dealt)) return kDeadEnd;
      const bool complete = given == into.order_.size();
      const Card card = complete ? kNoCard : into.order_[given];
      const Hand suit = policy.suit_length && given >= named ? rules.ordinary(suit_of(card)) : 0;
      u64 key = 0;  // `given` follows from the room left
      int wanted = 0;
      for (int seat = 0; seat < kSeats; ++seat) {
        const int short_by = std::max(0, policy.min_points - hand_points(dealt[seat]));
        if (short_by > room[seat] * kPoints[kAce]) return kDeadEnd;
        wanted += short_by;
        key = key << 16 | u64(short_by << 8 | room[seat] << 4 | count(dealt[seat] & suit));
      }
      if (wanted > points_left) return kDeadEnd;
      if (complete) return kComplete;
      if (given >= named)
        if (const auto found = merged.find(key); found != merged.end()) return found->second;

      Node node{};
      for (int seat = 0; seat < kSeats; ++seat) {
        if (room[seat] == 0 || has(view.lacks[seat], card)) continue;
        dealt[seat] ^= bit(card);
        --room[seat];
        node.next[seat] = build(given + 1, points_left - card_points(card));
        dealt[seat] ^= bit(card);
        ++room[seat];
        node.layouts += into.nodes_[node.next[seat]].layouts;
      }
      const u32 index = node.layouts ? u32(into.nodes_.size()) : kDeadEnd;
      if (node.layouts) into.nodes_.push_back(node);
      if (given >= named) merged.emplace(key, index);
      return index;
    }
  };

  Hand known_[kSeats];
  std::vector<Card> order_;  // suit by suit, so that one suit's length is open at a time
  std::vector<Node> nodes_{{0, {}}, {1, {}}};
  u32 root_;
};

}  // namespace trickbit::kozel
