// Numbers the ways in which a view's unseen cards can lie, leaving the re-deal check aside.
#pragma once

#include <algorithm>
#include <vector>

#include "trickbit/kozel/view.hpp"

namespace trickbit::kozel {

inline constexpr int kMostUnseen = (kSeats - 1) * kLargestHand;

// kChoose[n][k], which is 0 where k > n.
inline constexpr auto kChoose = [] {
  std::array<std::array<u32, 32>, kMostUnseen + 1> table{};
  for (size_t n = 0; n < table.size(); ++n) {
    table[n][0] = 1;
    for (size_t k = 1; k <= n; ++k) table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
  }
  return table;
}();

// An unseen card is open to one of the other three seats, to two, or to all. Once it is settled how
// many cards of each two-seat pool go each way, the rest is a product of binomial coefficients.
class Layouts {
 public:
  explicit Layouts(const View& view) {
    Hand open[3];
    int room[3];
    for (int seat = 0; seat < kSeats; ++seat) settled_[seat] = view.now().hands[seat];
    for (int i = 0; i < 3; ++i) {
      seats_[i] = next_seat(view.seat, i + 1);
      open[i] = view.candidates(seats_[i]);
    }
    if (!view.is_possible()) return;
    for (int i = 0; i < 3; ++i) {
      const Hand next = open[(i + 1) % 3], last = open[(i + 2) % 3], only = open[i] & ~next & ~last;
      settled_[seats_[i]] |= only;
      room[i] = view.hidden(seats_[i]) - count(only);
      pairs_[i] = Pool(open[i] & next & ~last);
    }
    common_ = Pool(open[0] & open[1] & open[2]);
    for (int a = 0; a <= pairs_[0].size; ++a)
      for (int b = 0; b <= pairs_[1].size; ++b)
        for (int c = 0; c <= pairs_[2].size; ++c) add_split({a, b, c}, room);
  }

  // At most 27! / 9!^3, which is under 2^38.
  u64 size() const { return ends_.empty() ? 0 : ends_.back(); }

  // The four hands of the layout numbered `rank`.
  void get(u64 rank, Hand* hands) const {
    assert(rank < size());
    size_t index = 0;
    for (size_t rest = ends_.size(); rest > 1; rest -= rest / 2)
      index += ends_[index + rest / 2 - 1] <= rank ? rest / 2 : 0;
    const Split& split = splits_[index];
    rank = ends_[index] - 1 - rank;
    std::copy_n(settled_, kSeats, hands);
    for (int i = 0; i < 3; ++i) {
      if (!pairs_[i].cards) continue;
      const Hand taken = take(pairs_[i], split.from_pair[i], rank);
      hands[seats_[i]] |= taken;
      hands[seats_[(i + 1) % 3]] |= pairs_[i].cards ^ taken;
    }
    const Hand first = take(common_, split.from_common[0], rank);
    const Pool others(common_.cards ^ first, common_.size - split.from_common[0]);
    const Hand second = take(others, split.from_common[1], rank);
    hands[seats_[0]] |= first, hands[seats_[1]] |= second,
        hands[seats_[2]] |= others.cards ^ second;
  }

 private:
  struct Pool {
    Hand cards;
    int size;
    explicit Pool(Hand pooled = 0) : Pool(pooled, count(pooled)) {}
    Pool(Hand pooled, int how_many) : cards(pooled), size(how_many) {}
  };

  // How many cards the i-th seat takes of the pool that it shares with the next, and of the common.
  struct Split {
    std::array<int, 3> from_pair, from_common;
  };

  static u32 choose(int n, int k) { return kChoose[size_t(n)][size_t(k)]; }

  // The `k` cards that the lowest digit of `rank` stands for. The digit is used up.
  static Hand take(const Pool& pool, int k, u64& rank) {
    const u32 ways = choose(pool.size, k);
    u32 digit = u32(rank % ways);
    rank /= ways;
    Hand taken = 0, rest = pool.cards;
    for (int after = pool.size - 1; after >= 0; --after, rest = without_lowest(rest)) {
      const u32 without = choose(after, k);
      const Hand in = -Hand{digit >= without};  // a mask, because a branch here is a coin toss
      taken |= rest & -rest & in;
      digit -= without & u32(in);
      k += int(in);
    }
    return taken;
  }

  void add_split(std::array<int, 3> from_pair, const int* room) {
    Split split{from_pair, {}};
    u64 ways = 1;
    for (size_t i = 0; i < 3; ++i) {
      const size_t before = (i + 2) % 3;
      split.from_common[i] = room[i] - from_pair[i] - (pairs_[before].size - from_pair[before]);
      if (split.from_common[i] < 0) return;
      ways *= choose(pairs_[i].size, from_pair[i]);
    }
    ways *= choose(common_.size, split.from_common[0]);
    ways *= choose(common_.size - split.from_common[0], split.from_common[1]);
    ends_.push_back(size() + ways);
    splits_.push_back(split);
  }

  int seats_[3];
  Hand settled_[kSeats];
  Pool pairs_[3] = {Pool(), Pool(), Pool()}, common_{};
  std::vector<Split> splits_;
  std::vector<u64> ends_;  // how many layouts the splits have, up to and including each
};

}  // namespace trickbit::kozel
