// The searching bots' answers before the first card: which trump to name, and whether to re-deal.
#pragma once

#include "trickbit/kozel/bots/club.hpp"
#include "trickbit/kozel/bots/match_equity.hpp"
#include "trickbit/kozel/bots/weights.hpp"
#include "trickbit/stop.hpp"

namespace trickbit::kozel {

// What a seat knows before the first card.
struct Opening {
  Rules rules;
  Hand hand = 0;
  int seat = 0;
  int leader = -1;           // below zero while only a hidden card tells
  bool both_barred = false;  // or else only the team that does not lead

  // Shuffles the cards that are not `kept`, which is the seat's hand or nothing.
  State deal(Hand kept, Random& random) const {
    Hand hands[kSeats] = {}, rest = rules.deck() & ~kept;
    hands[seat] = kept;
    for (Hand& held : hands)
      for (; count(held) < rules.hand_size(); rest &= ~held) held |= bit(random.pick(rest));
    const int first = leader < 0 ? int(random.below(kSeats)) : leader;
    return State(rules, hands, first, both_barred ? 3 : 2 >> team_of(first));
  }
};

// The deal's end when the policy network plays all four seats.
inline State by_network(const PolicyNetwork& network, const State& start, Random& random) {
  View table(start, 0, 0);
  while (!table.now().is_over()) table.see(network.card(table, random.next32()));
  return table.now();
}

// The trump that does best over the same deals, after about `count` playouts.
inline int search_trump(const Opening& opening, const MatchEquity& equity, u64 count,
                        Random& random, Stop& stop, simd::Path path) {
  const Rules& rules = opening.rules;
  const PolicyNetwork network(kFitted, path);
  // The usual choice starts ahead, so that a few lucky playouts cannot overturn it.
  std::int64_t totals[4] = {};
  totals[club_trump(rules, opening.hand)] = 16 * MatchEquity::kPenalty;
  for (u64 spent = 0; spent < count && !stop.requested(); spent += 4) {
    State start = opening.deal(opening.hand, random);
    for (int suit = 0; suit < 4; ++suit) {
      start.rules = Rules(rules.values, suit, rules.catch_penalty, rules.safe_points);
      totals[suit] += equity.of(by_network(network, start, random), team_of(opening.seat));
    }
  }
  return int(std::max_element(totals, totals + 4) - totals);
}

// Whether a fresh hand does better than this one, after about `count` playouts.
inline bool search_claims(const Opening& opening, const MatchEquity& equity, u64 count,
                          Random& random, Stop& stop, simd::Path path) {
  const PolicyNetwork network(kFitted, path);
  const auto worth = [&](Hand kept) {
    const State start = opening.deal(kept, random);
    return equity.of(by_network(network, start, random), team_of(opening.seat));
  };
  std::int64_t gain = (club_claims(opening.rules, opening.hand) ? 16 : -16) * MatchEquity::kPenalty;
  for (u64 spent = 0; spent < count && !stop.requested(); spent += 2) {
    gain += worth(0);
    gain -= worth(opening.hand);
  }
  return gain > 0;
}

}  // namespace trickbit::kozel
