// Deals hands, and draws hidden ones exactly uniformly among the deals that agree with a view.
#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "trickbit/parallel.hpp"
#include "trickbit/random.hpp"
#include "trickbit/tricks/view.hpp"

namespace trickbit::tricks {

// Cards from which hands are drawn at random.
class Stock {
 public:
  explicit Stock(Hand cards) {
    for (Card card : Each(cards)) {
      cards_[size_] = card;
      ++size_;
    }
  }

  Hand draw(int n, Random& random) {
    Hand hand = 0;
    for (int i = 0; i < n; ++i) {
      Card& card = cards_[random.below(size_)];
      hand |= bit(card);
      --size_;
      card = cards_[size_];
    }
    return hand;
  }

 private:
  Card cards_[64];
  u32 size_ = 0;
};

// Writes the deals numbered `start` to `start + n - 1`: a hand of `size` cards for each seat.
inline void deal(const Rules& rules, int size, u64 seed, u64 start, size_t n, Hand* out,
                 int workers, Stop& stop) {
  assert(rules.seats * size <= count(rules.deck()));
  const Stock deck(rules.deck());
  parallel_for(n, 1024, workers, stop, [&](size_t begin, size_t end, int) {
    for (size_t i = begin; i < end; ++i) {
      Random random(seed, Purpose::kTricksDeal, start + i);
      Stock stock = deck;
      for (size_t seat = 0; seat < rules.seats; ++seat)
        out[i * rules.seats + seat] = stock.draw(size, random);
    }
  });
}

// The unseen cards fall into groups by which seats may hold them; any card may be out of play. A
// draw first chooses how many cards of each group go to each seat, in proportion to the deals that
// have those numbers, and then shuffles each group.
class Sampler {
 public:
  // Some deal agrees with the view.
  explicit Sampler(const View& view) : seats_(view.seats()) {
    assert(view.is_possible());
    Counts room{};
    room[kOutOfPlay] = u8(count(view.unseen));
    for (int seat = 0; seat < seats_; ++seat) {
      known_[seat] = view.now().hands[seat];
      room[size_t(seat)] = u8(view.hidden(seat));
      room[kOutOfPlay] -= room[size_t(seat)];
    }
    for (u64 holders = 0; holders < bit(seats_); ++holders) {
      Hand cards = view.unseen;
      for (int seat = 0; seat < seats_; ++seat)
        cards &= has(holders, seat) ? view.candidates(seat) : ~view.candidates(seat);
      if (cards) groups_.push_back({Stock(cards), count(cards), holders | bit(kOutOfPlay), {}});
    }
    // The last group takes whatever room is left, which needs no list, so it is the largest.
    std::ranges::stable_sort(groups_, {}, &Group::size);
    if (!groups_.empty()) first_ = &splits(0, room);
  }

  Sampler(const Sampler&) = delete;  // the splits point at each other

  // Writes the sample of this number: a hand for each seat.
  void draw(u64 seed, u64 number, Hand* hands) const {
    Random random(seed, Purpose::kSample, number);
    std::copy_n(known_, seats_, hands);
    const Splits* options = first_;
    for (const Group& group : groups_) {
      const Split& split = options->size() == 1 ? options->front() : choose(*options, random);
      Stock stock = group.cards;
      for (int seat = 0; seat < seats_; ++seat)
        hands[seat] |= stock.draw(split.counts[size_t(seat)], random);
      options = split.next;
    }
  }

 private:
  __extension__ using Ways = unsigned __int128;  // at most 4 to the power of 54

  static constexpr size_t kOutOfPlay = kMostSeats;
  using Counts = std::array<u8, kMostSeats + 1>;  // by seat, and then out of play

  // One way to divide a group's number of cards.
  struct Split {
    Counts counts;
    Ways through;  // the deals of this split and of those listed before it
    const std::vector<Split>* next;
  };
  using Splits = std::vector<Split>;

  struct Group {
    Stock cards;
    int size;
    u64 holders;
    std::map<Counts, Splits> by_room;
  };

  static constexpr auto kBinomial = [] {
    std::array<std::array<u64, 55>, 55> table{};
    for (size_t n = 0; n < table.size(); ++n) {
      table[n][0] = 1;
      for (size_t k = 1; k <= n; ++k) table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
    }
    return table;
  }();

  // The splits of a group that can be completed, when the holders have this much room left.
  const Splits& splits(size_t index, const Counts& room) {
    const auto [place, is_new] = groups_[index].by_room.try_emplace(room);
    if (is_new) list(index, room, 0, groups_[index].size, {}, 1, place->second);
    return place->second;
  }

  // Gives each holder from `holder` on each possible number of the `rest` of the group's cards.
  void list(size_t index, Counts room, size_t holder, int rest, Counts counts, Ways ways,
            Splits& found) {
    const bool is_last = index + 1 == groups_.size();
    if (holder <= kOutOfPlay) {
      const int space = room[holder];
      const int most = has(groups_[index].holders, int(holder)) ? std::min(rest, space) : 0;
      const int fewest = is_last ? space : holder == kOutOfPlay ? rest : 0;
      for (int n = fewest; n <= most; ++n) {
        counts[holder] = u8(n);
        room[holder] = u8(space - n);
        list(index, room, holder + 1, rest - n, counts, ways * kBinomial[size_t(rest)][size_t(n)],
             found);
      }
      return;
    }
    const Splits* next = is_last ? nullptr : &splits(index + 1, room);
    if (next) ways *= total(*next);
    if (ways) found.push_back({counts, total(found) + ways, next});
  }

  static Ways total(const Splits& options) { return options.empty() ? 0 : options.back().through; }

  static const Split& choose(const Splits& options, Random& random) {
    // Draw as many bits as the total has, until the number is below it.
    const Ways all = total(options);
    const u64 high = u64(all >> 64);
    const int spare = high ? 63 - highest(high) : 127 - highest(u64(all));
    Ways rank;
    do {
      rank = Ways{random.next64()} << 64;
      if (high) rank |= random.next64();
      rank >>= spare;
    } while (rank >= all);
    return *std::partition_point(options.begin(), options.end(),
                                 [&](const Split& split) { return split.through <= rank; });
  }

  int seats_;
  Hand known_[kMostSeats];
  std::vector<Group> groups_;
  const Splits* first_ = nullptr;
};

// Writes the samples numbered `start` to `start + n - 1`, a hand for each seat in each.
inline void sample(const View& view, u64 seed, u64 start, size_t n, Hand* out, int workers,
                   Stop& stop) {
  const Sampler sampler(view);
  parallel_for(n, 1024, workers, stop, [&](size_t begin, size_t end, int) {
    for (size_t i = begin; i < end; ++i)
      sampler.draw(seed, start + i, out + i * size_t(view.seats()));
  });
}

}  // namespace trickbit::tricks
