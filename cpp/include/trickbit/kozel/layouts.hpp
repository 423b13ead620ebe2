// Numbers the ways in which a view's unseen cards can lie.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "trickbit/kozel/redeal.hpp"
#include "trickbit/kozel/view.hpp"

namespace trickbit::kozel {

// The cards are cut into a few piles, and all the ways to share out each pile are listed. A layout
// takes one share from each list, with sizes that add up to the hands. Every reason for a re-deal
// but one concerns a single suit or the top trumps, so the lists leave those shares out. That one,
// too few points, is checked afterwards.
class Layouts {
 public:
  Layouts(const View& view, const Policy& screen) : seat_(view.seat), unseen_(view.unseen) {
    Hand dealt[kSeats];
    for (int seat = 0; seat < kSeats; ++seat) {
      known_[seat] = view.now().hands[seat];
      dealt[seat] = known_[seat] | view.spent[seat];
    }
    if (!view.is_possible() || hand_points(dealt[seat_]) < screen.min_points) return;
    for (int i = 0; i < 3; ++i)
      spare_ += u32(kEnough + hand_points(dealt[other(i)]) - screen.min_points) << kField * i;
    for (const Shares& pile : piles(view, screen.only(~kFewPoints), dealt))
      stages_.push_back(sorted(pile));
    for (size_t i = 0; i + 1 < stages_.size(); ++i) stages_[i].rows.assign(kSizes, kUnvisited);
    root_ = sizes(view.hidden(other(0)), view.hidden(other(1)));
    size_ = ways(0, root_);
    while (size_ >> guide_shift_ >= guide_.size()) ++guide_shift_;
    for (size_t i = 0, at = 0; i << guide_shift_ < size_; ++i) {
      while (stages_[0].starts[at + 1] <= i << guide_shift_) ++at;
      guide_[i] = u8(at);
    }
  }

  // At most 27! / 9!^3, which is under 2^38.
  u64 size() const { return size_; }

  // Whether some layout may have too few points in a hand.
  bool may_fail() const { return (spare_ & kAllEnough) != kAllEnough; }

  // Writes four hands for each of N ranks, and returns a bit for each layout in which a hand has
  // too few points. One layout is a long chain of dependent steps, so several go through side by
  // side.
  template <size_t N>
  u64 get(std::array<u64, N> ranks, Hand* hands) const {
    Share all[N];
    const Stage& first = stages_[0];
    for (size_t i = 0; i < N; ++i) {
      size_t at = guide_[ranks[i] >> guide_shift_];
      while (first.starts[at + 1] <= ranks[i]) [[unlikely]]
        ++at;
      all[i] = first.take(at, first.starts[at], ranks[i]);
    }
    for (const Stage* stage = &first + 1; stage != &stages_.back(); ++stage) {
      const u64* starts = stage->starts.data();
      size_t row[N], at[N];
      for (size_t i = 0; i < N; ++i) at[i] = row[i] = stage->rows[size_t(root_ - all[i].sizes)];
      for (size_t rest = stage->runs.size(); rest > 1; rest -= rest / 2)
        for (size_t i = 0; i < N; ++i)  // a mask, because a branch would be a coin toss
          at[i] += rest / 2 & -size_t{starts[at[i] + rest / 2] <= ranks[i]};
      for (size_t i = 0; i < N; ++i)
        all[i] = all[i] + stage->take(at[i] - row[i], starts[at[i]], ranks[i]);
    }
    const Stage& last = stages_.back();
    const int own = seat_, next = other(0), partner = other(1), third = other(2);
    const Hand known[kSeats] = {known_[own], known_[next], known_[partner],
                                known_[third] | unseen_};
    u64 failed = 0;
    for (size_t i = 0; i < N; ++i) {
      const Share whole =
          all[i] + last.shares[last.firsts[size_t(root_ - all[i].sizes)] + ranks[i]];
      hands[own] = known[0];
      hands[next] = known[1] | whole.first;
      hands[partner] = known[2] | whole.second;
      hands[third] = known[3] ^ whole.first ^ whole.second;
      failed |= u64{((whole.points + spare_) & kAllEnough) != kAllEnough} << i;
      hands += kSeats;
    }
    return failed;
  }

 private:
  // Three seats' points share a word. A field's top bit says that the seat has enough.
  static constexpr int kField = 10, kEnough = 1 << (kField - 1);
  static constexpr u32 kAllEnough = kEnough * (1 | 1 << kField | 1 << 2 * kField);
  static constexpr int kRow = 32;  // two hand sizes share a number, and adding them never carries
  static constexpr size_t kSizes = kRow * (kLargestHand + 1), kLargestPile = 729;
  static constexpr u32 kUnvisited = ~u32{0};

  // Some cards as they go to the next seat and the one after it. The third takes the rest.
  struct Share {
    Hand first, second;
    u32 points;
    int sizes;

    Share operator+(const Share& more) const {
      return {first | more.first, second | more.second, points + more.points, sizes + more.sizes};
    }
  };
  using Shares = std::vector<Share>;

  // The shares of a pile that have the same sizes.
  struct Run {
    u32 first, length;
    int sizes;
  };

  struct Stage {
    Shares shares;
    std::vector<Run> runs;
    std::array<u32, kSizes + 1> firsts;  // by sizes: where its shares begin
    std::vector<u32> rows;               // by the room left: where its row of `starts` begins
    std::vector<u64> starts;             // the first rank of each run, and then the total

    // The share that `rank` picks from a run which begins at the rank `start`. What is left of the
    // rank is for the later piles.
    const Share& take(size_t run, u64 start, u64& rank) const {
      const u64 within = rank - start;
      rank = within / runs[run].length;
      return shares[runs[run].first + within % runs[run].length];
    }
  };

  static int sizes(int first, int second) { return kRow * first + second; }
  int other(int i) const { return next_seat(seat_, i + 1); }

  // Leaves out the shares that no hand has room for.
  static Shares product(const Shares& some, std::span<const Share> more) {
    Shares all(some.size() * more.size());
    Share* next = all.data();
    for (const Share& b : more)
      for (const Share& a : some) {
        *next = a + b;
        next += next->sizes / kRow <= kLargestHand && next->sizes % kRow <= kLargestHand;
      }
    all.resize(size_t(next - all.data()));
    return all;
  }

  // All the ways to share out some unseen cards.
  Shares shares_of(Hand cards, const View& view) const {
    Shares shares{{}};
    for (Card card : Each(unseen_ & cards)) {
      const u32 points = u32(card_points(card));
      const Share to[3] = {{bit(card), 0, points, sizes(1, 0)},
                           {0, bit(card), points << kField, sizes(0, 1)},
                           {0, 0, points << 2 * kField, 0}};
      Share open[3];
      size_t n = 0;
      for (int i = 0; i < 3; ++i)
        if (!has(view.lacks[other(i)], card)) open[n++] = to[i];
      shares = product(shares, {open, n});
    }
    return shares;
  }

  // The ways for the queens and the top card that give no reason for a re-deal.
  Shares top_shares(const View& view, const Policy& screen, const Hand* dealt) const {
    const Rules& rules = view.now().rules;
    const Hand cards = unseen_ & (kQueens | bit(rules.top));
    const auto fails = [&](const Share& share) {
      Hand hands[kSeats];
      std::copy_n(dealt, kSeats, hands);
      hands[other(0)] |= share.first;
      hands[other(1)] |= share.second;
      hands[other(2)] |= cards & ~(share.first ^ share.second);
      return !stands(rules, screen, hands);
    };
    Shares shares = shares_of(cards, view);
    if (fails({cards, cards, 0, 0})) std::erase_if(shares, fails);  // all three hold them all
    return shares;
  }

  // The ways for a suit's ordinary cards that make it too long in no hand.
  Shares suit_shares(int suit, const View& view, const Policy& screen, const Hand* dealt) const {
    const Rules& rules = view.now().rules;
    const Hand cards = rules.ordinary(suit);
    const int unseen = count(unseen_ & cards);
    int too_many[3];
    for (int i = 0; i < 3; ++i)
      too_many[i] = screen.too_long(rules, suit) - count(dealt[other(i)] & cards);
    Shares shares = shares_of(cards, view);
    std::erase_if(shares, [&](const Share& share) {
      const int first = share.sizes / kRow, second = share.sizes % kRow;
      return first >= too_many[0] || second >= too_many[1] ||
             unseen - first - second >= too_many[2];
    });
    return shares;
  }

  // Packs the groups of cards that a reason can concern into few piles, the largest first.
  std::vector<Shares> piles(const View& view, const Policy& screen, const Hand* dealt) const {
    std::vector<Shares> groups{top_shares(view, screen, dealt)};
    for (int suit = 0; suit < 4; ++suit) groups.push_back(suit_shares(suit, view, screen, dealt));
    for (Card jack : Each(unseen_ & kJacks)) groups.push_back(shares_of(bit(jack), view));
    std::stable_sort(groups.begin(), groups.end(),
                     [](const Shares& a, const Shares& b) { return a.size() > b.size(); });
    std::vector<Shares> packed;
    for (const Shares& group : groups) {
      const auto pile = std::find_if(packed.begin(), packed.end(), [&](const Shares& shares) {
        return shares.size() * group.size() <= kLargestPile;
      });
      if (pile == packed.end())
        packed.push_back(group);
      else
        *pile = product(*pile, group);
    }
    if (packed.size() == 1) packed.push_back({{}});
    return packed;
  }

  // Orders a pile's shares by their sizes.
  static Stage sorted(const Shares& pile) {
    Stage stage{};
    for (const Share& share : pile) ++stage.firsts[size_t(share.sizes) + 1];
    for (size_t at = 0; at < kSizes; ++at) {
      if (const u32 length = stage.firsts[at + 1])
        stage.runs.push_back({stage.firsts[at], length, int(at)});
      stage.firsts[at + 1] += stage.firsts[at];
    }
    stage.shares.resize(pile.size());
    auto next = stage.firsts;
    for (const Share& share : pile) stage.shares[next[size_t(share.sizes)]++] = share;
    return stage;
  }

  // The layouts of the piles from `index` on, when the first two seats have this much room left.
  u64 ways(size_t index, int room) {
    Stage& stage = stages_[index];
    const size_t at = size_t(room);
    if (index + 1 == stages_.size()) return stage.firsts[at + 1] - stage.firsts[at];
    if (stage.rows[at] == kUnvisited) {
      stage.rows[at] = u32(stage.starts.size());
      u64 total = 0;
      for (const Run& run : stage.runs) {
        stage.starts.push_back(total);
        if (run.sizes / kRow <= room / kRow && run.sizes % kRow <= room % kRow)
          total += run.length * ways(index + 1, room - run.sizes);
      }
      stage.starts.push_back(total);
    }
    return stage.starts[stage.rows[at] + stage.runs.size()];
  }

  int seat_, root_ = 0;
  Hand unseen_, known_[kSeats];
  u32 spare_ = 0;  // the points that each seat has beyond the minimum, before any unseen card
  u64 size_ = 0;
  std::vector<Stage> stages_;   // at least two
  std::array<u8, 1024> guide_;  // by a rank's top bits: the first pile's run, or one just before it
  int guide_shift_ = 0;
};

}  // namespace trickbit::kozel
