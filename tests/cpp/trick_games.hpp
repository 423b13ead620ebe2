// Point-trick games and deals for the C++ tests and the fitting of the solver's move order.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "trickbit/random.hpp"
#include "trickbit/tricks/state.hpp"

namespace trickbit::tricks {

// `ranks` go from the highest down, and `points` with them. The cards of the `courts` ranks are the
// top trumps, and the suit `trump` follows them unless it is negative.
inline Rules game(std::string_view ranks, std::array<int, 5> points, std::string_view courts,
                  int trump) {
  Rules rules;
  const auto add = [&](int index, int suit, char rank) {
    const size_t place = ranks.find(rank);
    const int value = int(std::string_view("..23456789TJQKA").find(rank));
    rules.add(index, make_card(suit, value), place < points.size() ? points[place] : 0);
  };
  const auto add_suit = [&](int index, int suit) {
    for (char rank : std::string(ranks.rbegin(), ranks.rend()))
      if (courts.find(rank) == courts.npos) add(index, suit, rank);
  };
  for (int suit = 0; suit < 4; ++suit)
    if (suit != trump) add_suit(suit, suit);
  if (trump >= 0) add_suit(kTrumps, trump);
  for (char rank : std::string(courts.rbegin(), courts.rend()))
    for (int suit = 3; suit >= 0; --suit) add(kTrumps, suit, rank);
  return rules;
}

inline constexpr std::array<int, 5> kAceTen{11, 10, 4, 3, 2};

inline Rules bridge(int trump, std::string_view ranks = "AKQJT98765432") {
  Rules rules = game(ranks, {}, "", trump);
  rules.per_trick = 1;
  return rules;
}

inline Rules sueca(int trump) { return game("A7KJQ65432", kAceTen, "", trump); }

inline Rules skat(int trump, int declarer) {
  Rules rules = game("ATKQJ987", kAceTen, "J", trump);
  rules.seats = 3;
  rules.teams = u8(0b111 ^ bit(declarer));
  return rules;
}

inline Rules schafkopf(int trump, int declarer) {
  Rules rules = game("ATKQJ987", kAceTen, trump < 0 ? "J" : "QJ", trump);
  rules.teams = u8(0b1111 ^ bit(declarer));
  return rules;
}

inline Rules belote(int trump) {
  const Rules plain = game("ATKQJ987", kAceTen, "", trump);
  Rules rules = plain;
  int rank = 24;
  for (int value : {7, 8, +kQueen, +kKing, +kTen, +kAce, 9, +kJack})
    rules.rank[make_card(trump, value)] = u8(rank++);
  rules.points[make_card(trump, 9)] = 14;
  rules.points[make_card(trump, kJack)] = 20;
  rules.last_trick = 10;
  rules.sweep = 90;
  rules.duties = {true, true, false, true};
  return rules;
}

inline State dealt(const Rules& rules, int size, Random& random) {
  Hand hands[kMostSeats] = {}, rest = rules.deck();
  for (int i = 0; i < rules.seats * size; ++i) {
    const Hand card = bit(random.pick(rest));
    hands[i % rules.seats] |= card;
    rest ^= card;
  }
  return State(rules, hands, int(random.below(rules.seats)));
}

// Any seats, teams, suits, points and duties. The deck has at least `size` cards for each seat.
inline Rules invented(Random& random, int size) {
  Rules rules;
  rules.seats = u8(random.below(2) ? 4 : 2 + random.below(2));
  rules.teams = u8(1 + random.below(u32(bit(rules.seats) - 2)));
  const bool counts_tricks = random.below(4) == 0;
  const int cards = std::min(rules.seats * size + int(random.below(5)), count(kAllCards));
  const u32 plain_suits = 1 + random.below(kPlainSuits), trump_shares = random.below(3);
  int lengths[kSuits] = {};
  for (int i = 0; i < cards; ++i) {
    const u32 suit = random.below(plain_suits + trump_shares);
    ++lengths[suit < plain_suits ? suit : kTrumps];
  }
  constexpr int kWorths[] = {0, 0, 0, 1, 2, 4, 10, 11, 20, kMostPoints};
  const u32 worths = counts_tricks ? 1 : 4 + random.below(7);
  for (int suit = 0; suit < kSuits; ++suit)
    for (int i = 0; i < lengths[suit]; ++i)
      rules.add(suit, random.pick(kAllCards & ~rules.deck()), kWorths[random.below(worths)]);
  rules.per_trick = i16(counts_tricks || random.below(3) == 0);
  rules.last_trick = i16(!counts_tricks && random.below(2) ? 10 : 0);
  rules.sweep = i16(random.below(3) ? 0 : 40);
  if (counts_tricks && random.below(4)) {
    if (rules.seats == 4) rules.teams = 0b1010;
    return rules;
  }
  const u32 duties = random.below(4) ? random.below(16) : 0;
  rules.duties = {has(duties, 0), has(duties, 1), has(duties, 2), has(duties, 3)};
  return rules;
}

}  // namespace trickbit::tricks
