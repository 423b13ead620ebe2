// The layers of one pair of hands: who leads in each, where each lies, and what they take in all.
#pragma once

#include "trickbit/duel/table/layer.hpp"

namespace trickbit::duel::table {

// Values fit a byte for this many tricks. A table so deep would take hundreds of gigabytes.
inline constexpr int kMostTricks = 21;

// Layers `floor` to `top`. Those in `kept` stay readable; the others share scratch memory.
struct Shape {
  int sizes[kSeats] = {};
  int floor = 0, top = 0, top_leader = 0;
  u32 kept = 0;  // a bit for each layer

  constexpr int leader(int k) const { return (top_leader + top - k) & 1; }
  constexpr u32 rows(int k) const { return choose(sizes[leader(k)], k); }
  constexpr u32 lanes(int k) const { return choose(sizes[1 - leader(k)], k); }
  constexpr u64 layer_size(int k) const { return Layer::size(rows(k), lanes(k)); }

  constexpr u64 kept_size() const {
    u64 size = 0;
    for (int k = floor; k <= top; ++k) size += has(kept, k) ? layer_size(k) : 0;
    return size;
  }

  constexpr u64 scratch_size(int parity) const {
    u64 size = 0;
    for (int k = floor; k <= top; ++k)
      if (k % 2 == parity && !has(kept, k)) size = std::max(size, layer_size(k));
    return size;
  }

  // The most memory in use while the layers are computed.
  constexpr u64 peak_size() const {
    u64 workspace = 0;
    for (int k = floor + 1; k <= top; ++k)
      workspace = std::max(workspace, workspace_size(sizes[leader(k)], sizes[1 - leader(k)], k));
    return kept_size() + scratch_size(0) + scratch_size(1) + workspace;
  }

  // The pairs of a lead and a reply that are weighed, to which the time is proportional.
  constexpr double work() const {
    double pairs = 0;
    for (int k = floor + 1; k <= top; ++k) pairs += double(layer_size(k)) * k * k;
    return pairs;
  }
};

class Stack {
 public:
  Stack() = default;

  // Throws std::bad_alloc.
  Stack(simd::Path path, const Hand* hands, const Shape& shape)
      : path_(path), shape_(shape), places_{Places(hands[0]), Places(hands[1])} {
    if (shape.top - shape.floor > kMostTricks) throw std::bad_alloc();
    kept_ = Memory(shape.kept_size());
    scratch_ = Memory(shape.scratch_size(0) + shape.scratch_size(1));
    u8* next = kept_.bytes();
    for (int k = shape.floor; k <= shape.top; ++k) {
      u8* bytes = scratch_.bytes() + (k % 2 ? shape.scratch_size(0) : 0);
      if (has(shape.kept, k)) bytes = std::exchange(next, next + shape.layer_size(k));
      layers_[k] = {bytes, shape.rows(k), shape.lanes(k), width_of(path)};
    }
  }

  const Shape& shape() const { return shape_; }
  const Places& places(int seat) const { return places_[seat]; }
  const Layer& layer(int k) const { return layers_[k]; }

  // Computes layer k from the one below, given the leader's `gain(lead, reply)`.
  template <class Gain>
  bool climb(int k, Gain gain, Stop& stop, const Layer& after_jokers = {}) {
    const Places &leads = places_[shape_.leader(k)], &replies = places_[1 - shape_.leader(k)];
    Step step{k, leads.size, replies.size, {}, layers_[k - 1], layers_[k], after_jokers};
    for (int y = 0; y < replies.size; ++y)
      for (int x = 0; x < leads.size; ++x)
        step.gain[y][x] = i8(gain(leads.cards[x], replies.cards[y]));
    return compute(path_, step, stop);
  }

  void free_scratch() { scratch_ = Memory(); }

  // The byte of a kept layer for what is left of the two hands.
  int at(const Hand* hands) const {
    const int k = count(hands[0]), leader = shape_.leader(k);
    assert(has(shape_.kept, k) && k == count(hands[1]));
    return layers_[k].at(rank_of(places_[leader].subset(hands[leader])),
                         rank_of(places_[1 - leader].subset(hands[1 - leader])));
  }

 private:
  simd::Path path_ = simd::Path::kScalar;
  Shape shape_;
  Places places_[kSeats];
  Memory kept_, scratch_;
  Layer layers_[kHandSize + 1];
};

}  // namespace trickbit::duel::table
