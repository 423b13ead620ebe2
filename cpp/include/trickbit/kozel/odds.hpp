// Counts the deals that stand under a re-deal policy, exactly.
//
// The queens and the top card are given out first, in every way. From then on the policy treats
// the seats alike, so the other cards go one by one, and partial deals that differ only in the
// order of the seats, or in nothing that can still matter, are counted together.
#pragma once

#include <algorithm>
#include <vector>

#include "trickbit/kozel/redeal.hpp"
#include "trickbit/stop.hpp"

namespace trickbit::kozel {

__extension__ typedef unsigned __int128 Ways;  // 36 cards make more than 2^64 deals

namespace odds {

// What the policy still asks of one seat.
struct Seat {
  u16 places : 4;  // free in its hand
  u16 room : 4;    // for ordinary cards of the suit being given out
  u16 needs : 7;   // points
  u16 judged : 1;
};

struct Partial {
  u64 key;  // the four seats, sorted
  Ways ways;
};

using Seats = std::array<Seat, kSeats>;

inline Seats seats_of(const Partial& partial) { return __builtin_bit_cast(Seats, partial.key); }

inline u64 key_of(const Seats& seats) {
  auto codes = __builtin_bit_cast(std::array<u16, kSeats>, seats);
  std::sort(codes.begin(), codes.end());
  return __builtin_bit_cast(u64, codes);
}

inline void merge(std::vector<Partial>& partials) {
  std::sort(partials.begin(), partials.end(), [](auto& a, auto& b) { return a.key < b.key; });
  size_t kept = 0;
  for (const Partial& partial : partials) {
    if (kept && partials[kept - 1].key == partial.key)
      partials[kept - 1].ways += partial.ways;
    else
      partials[kept++] = partial;
  }
  partials.resize(kept);
}

inline std::vector<Partial> give_queens(const Rules& rules, const Policy& policy, bool whole_deal) {
  const Hand cards = kQueens | bit(rules.top);
  const Policy by_queens = policy.only(kFourQueens | kTopTrumps | (whole_deal ? kTeamQueens : 0));
  std::vector<Partial> partials;
  for (int holders = 0; holders < 1 << 2 * count(cards); ++holders) {
    Hand hands[kSeats] = {};
    for (int i = 0; i < count(cards); ++i) hands[holders >> 2 * i & 3] |= bit(nth(cards, i));
    Seats seats{};
    bool allowed = true;
    for (size_t i = 0; i < kSeats; ++i) {
      seats[i].places = u16(rules.hand_size() - count(hands[i])) & 15;
      if (i > 0 && !whole_deal) continue;
      seats[i].judged = 1;
      seats[i].needs = u16(std::max(0, policy.min_points - hand_points(hands[i]))) & 127;
      allowed &= !seat_reasons(rules, by_queens, hands, int(i));
    }
    if (allowed) partials.push_back({key_of(seats), 1});
  }
  return partials;
}

// Gives out the lowest card of `group`. With a `limit`, it opens a group of which a seat may hold
// fewer cards than that. `later` are the cards after it, of this group and the others.
inline std::vector<Partial> give_card(const std::vector<Partial>& before, Hand group, int limit,
                                      Hand later) {
  const int worth = card_points(Card(lowest(group))), points_left = hand_points(later);
  const int group_left = count(group) - 1;
  std::vector<Partial> after;
  for (const Partial& partial : before) {
    Seats open = seats_of(partial);
    for (Seat& seat : open)
      if (limit) seat.room = u16(seat.judged ? limit - 1 : kLargestHand) & 15;
    for (size_t taker = 0; taker < kSeats; ++taker) {
      if (!open[taker].places || !open[taker].room) continue;
      Seats seats = open;
      --seats[taker].places;
      --seats[taker].room;
      seats[taker].needs = u16(std::max(0, seats[taker].needs - worth)) & 127;
      int needed = 0;
      bool possible = true;
      for (Seat& seat : seats) {
        seat.room = u16(std::min({int(seat.room), int(seat.places), group_left})) & 15;
        needed += seat.needs;
        possible &= seat.needs <= kPoints[kAce] * seat.places;
      }
      if (possible && needed <= points_left) after.push_back({key_of(seats), partial.ways});
    }
  }
  merge(after);
  return after;
}

}  // namespace odds

// The number of deals that stand, or with `whole_deal` off, those in which seat 0's hand by itself
// gives no reason. It means nothing once `stop` has stopped.
inline Ways standing_deals(const Rules& rules, const Policy& policy, bool whole_deal, Stop& stop) {
  auto partials = odds::give_queens(rules, policy, whole_deal);
  Hand later = rules.deck() & ~kQueens & ~bit(rules.top);
  for (int suit = 0; suit <= 4; ++suit) {  // the jacks come last
    int limit = suit < 4 ? policy.too_long(rules, suit) : kLargestHand + 1;
    for (Hand group = suit < 4 ? rules.ordinary(suit) : kJacks; group && !stop.requested();
         group = without_lowest(group), limit = 0) {
      later &= ~bit(lowest(group));
      partials = odds::give_card(partials, group, limit, later);
    }
  }
  Ways total = 0;
  for (const auto& partial : partials) total += partial.ways;
  return total;
}

}  // namespace trickbit::kozel
