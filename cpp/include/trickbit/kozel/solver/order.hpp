// The order in which cards are tried. It changes the solver's speed, never its values.
#pragma once

#include <bit>

#include "trickbit/kozel/solver/trick.hpp"

namespace trickbit::kozel::solver {

// A card's score is a sum of these, which benchmarks/fit/kozel_order.cpp fits to the node count.
// The first index of each is 0 for a plain card and 1 for a trump.
struct Weights {
  // Raise this with any change to what a weight means. The weights then refuse to compile.
  static constexpr int kFeatureVersion = 1;

  struct Terms {
    i16 constant, per_point, per_rank;  // the last two in quarters
  };
  static constexpr int kLeadOutlooks = 16, kReplyOutlooks = 3;

  Terms lead[2][kLeadOutlooks];  // by which seats can beat it, and whether the partner beats all
  i16 length[2][kSeats][5];      // of the class led, at each place
  i16 discards[2][2];            // for each card of an opponent who cannot follow, in quarters
  i16 big_cards[2][2][8];        // by who wins, and who can or must give an ace or a ten
  i16 trump_balance[2][8];       // by which team has more trumps, and the best one
  i16 catch_pair[2][2];          // the queen of clubs and the top card, while the catch is on

  Terms reply[2][kSeats - 1][kReplyOutlooks];  // the trick is lost, or won by it, or by the partner
};

inline constexpr size_t kWeightCount = sizeof(Weights) / sizeof(i16);

class Order {
 public:
  constexpr explicit Order(const std::array<i16, kWeightCount>& weights)
      : weights_(std::bit_cast<Weights>(weights)) {
    for (int outlook = 0; outlook < Weights::kLeadOutlooks; ++outlook)
      for (int slot = 0; slot < kSlots; ++slot)
        leads_[outlook][slot] = i16(worth(weights_.lead[slot >= kFirstTrump][outlook], slot));
    for (int place = 0; place < kSeats - 1; ++place)
      for (int outlook = 0; outlook < Weights::kReplyOutlooks; ++outlook)
        for (int byte = 0; byte < 3; ++byte) {
          u16* best = replies_[place][outlook][byte];
          for (int i = 0; i < 8; ++i) {
            const int slot = byte ? kFirstTrump + 8 * (byte - 1) + i : i;
            const int score = 512 + worth(weights_.reply[byte > 0][place][outlook], slot) / 2;
            const u16 entry = u16(64 * std::clamp(score, 1, 1023) + slot);
            for (int set = 0; set < 1 << i; ++set)
              best[set + (1 << i)] = best[set] > entry ? best[set] : entry;
          }
        }
  }

  // Writes 64 * score + slot for each candidate, all above 0, and returns the highest.
  TRICKBIT_INLINE int score_leads(const Trick& trick, Slots candidates, int* scores) const {
    const Slots ours = trick.hands[0] | trick.hands[2], theirs = trick.hands[1] | trick.hands[3];
    const int lead_in_trumps = count(ours & kTrumps) - count(theirs & kTrumps);
    const int balance = std::clamp((lead_in_trumps + 3) >> 1, 0, 3) + 4 * (ours > theirs);
    int best = 0;
    for (Slots rest = candidates; rest;) {
      const Slots led = kFacts.same_class[lowest(rest)];
      const int trump = led == kTrumps;
      int shared = kBase + weights_.trump_balance[trump][balance] +
                   weights_.length[trump][0][std::min(count(trick.hands[0] & led), 4)];
      int top[kSeats], big = 0, not_big = 0;
      for (int place = 1; place < kSeats; ++place) {
        const Slots legal = legal_cards(trick.hands[place], led);
        shared += weights_.length[trump][place][std::min(count(legal & led), 4)];
        if (place != 2) shared += weights_.discards[trump][place / 2] * count(legal & ~led) >> 2;
        top[place] = highest((legal & (led | kTrumps)) | 1);
        big |= ((legal & kBig) != 0) << (place - 1);
        not_big |= ((legal & ~kBig) != 0) << (place - 1);
      }
      const int by_winner[2] = {shared + weights_.big_cards[trump][0][(big & 5) | (not_big & 2)],
                                shared + weights_.big_cards[trump][1][(not_big & 5) | (big & 2)]};
      const int threat = std::max(top[1], top[3]), helped = top[2] > threat;
      for (int slot : Each(rest & led)) {
        const int wins = helped | (slot > threat);
        const int outlook =
            (top[1] > slot) + 2 * (top[3] > slot) + 4 * (top[2] > slot) + 8 * helped;
        int score = by_winner[wins] + leads_[outlook][slot];
        if (has(trick.watched, slot)) score += weights_.catch_pair[slot == kTopSlot][wins];
        *scores = 64 * score + slot;
        best = std::max(best, *scores);
        ++scores;
      }
      rest &= ~led;
    }
    return best;
  }

  // The cards with which a follower's team should take the trick.
  struct Prospects {
    Slots winning;
    bool helped;  // the partner does it
  };

  template <int kPlace>
  TRICKBIT_INLINE static Prospects prospects(const Trick& trick, const Pile& pile) {
    const Slots beating = kFacts.beaten_by[pile.best()];
    const Slots threats = kPlace < 3 ? trick.legal[(kPlace + 1) % kSeats] & beating : 0;
    const bool helped = kPlace == 1 ? (trick.legal[3] & beating) > threats
                                    : (pile.winner() == kPlace - 2) & !threats;
    return {(beating & -bit(highest(threats | 1))) | -Slots{helped}, helped};
  }

  // A follower's next card, in five look-ups and no branch.
  template <int kPlace>
  TRICKBIT_INLINE int reply(Slots untried, Prospects prospects) const {
    const Slots winning = untried & prospects.winning;
    const Slots choices = untried & (prospects.winning | -Slots{!winning});
    const auto& best = replies_[kPlace - 1][(winning != 0) + prospects.helped];
    const int plain = std::max(
        {best[0][u8(choices)] + 0, best[0][u8(choices >> 8)] + 8, best[0][u8(choices >> 16)] + 16});
    return std::max({plain, +best[1][u8(choices >> 24)], +best[2][choices >> 32]}) & 63;
  }

 private:
  static constexpr int kBase = 16384;
  static constexpr Slots kBig = [] {
    Slots big = 0;
    for (int slot = 0; slot < kSlots; ++slot) big |= Slots{kFacts.points[slot] >= 10} << slot;
    return big;
  }();

  // Points and ranks count from the middle of their range, which makes the terms easier to fit.
  static constexpr int worth(Weights::Terms terms, int slot) {
    const int rank = slot >= kFirstTrump ? slot - kFirstTrump - 8 : slot % 8 - 3;
    return terms.constant +
           (terms.per_point * (kFacts.points[slot] - 4) + terms.per_rank * rank) / 4;
  }

  Weights weights_;
  i16 leads_[Weights::kLeadOutlooks][kSlots] = {};
  // The best 64 * score + slot of any set of plain cards, of low trumps and of high trumps.
  u16 replies_[kSeats - 1][Weights::kReplyOutlooks][3][256] = {};
};

}  // namespace trickbit::kozel::solver
