// Kozel playouts with a game in each byte lane. Once the lead's class is known the four seats
// choose independently, so they are handled in the order of their numbers, whoever leads.

namespace trickbit::kozel::TRICKBIT_PATH {

using namespace simd::TRICKBIT_PATH;

class GroupPlayer {
  using Start = detail::PlayoutStart;

 public:
  explicit GroupPlayer(PlayoutGoal goal) : goal_(goal) { learn(rules_); }

  void place(const State& given, size_t from, size_t to) {
    const Rules& rules = given.rules;
    const int size = detail::playout_size(given);
    Start& start = starts_.at(from);
    start = {};
    Card forced[kSeats] = {};
    forced[given.turn] = given.first_lead;
    for (int i = 0; i < given.played; ++i) forced[next_seat(given.leader(), i)] = given.trick[i];
    if (!(rules == rules_)) learn(rules);
    int points = given.points[0] + given.points[1];
    for (int seat = 0; seat < kSeats; ++seat) {
      const Hand hand = size ? (given.hands[seat] | bit(forced[seat])) & kAllCards : 0;
      Hand plain = hand & ~rules.trumps, trumps = hand & rules.trumps;
      for (int c = 0; c < 3; ++c) start.ends[seat][c] = u8(count(plain & through_[c]));
      const Hand before = bit(forced[seat]) - 1;
      start.forced[seat] = forced[seat] == kNoCard     ? kUnforced
                           : has(trumps, forced[seat]) ? u8(count(plain | (trumps & before)))
                                                       : u8(count(plain & before));
      for (int i = 0; i < size; ++i) {
        const Card card = Card(lowest(plain ? plain : trumps));
        start.cards[seat][i] = codes_[card];
        points += card_points(card);
        trumps &= ~bit(card), plain = without_lowest(plain);
      }
    }
    start.size = u8(size), start.leader = u8(given.leader());
    for (int team = 0; team < 2; ++team) {
      start.barred[team] = u8(-given.is_barred(team));
      start.caught[team] = u8(-(given.caught_team == team));
    }
    start.first_points = given.points[0], start.all_points = u8(points);
    start.catch_penalty = rules.catch_penalty, start.safe_points = rules.safe_points;
    start.team = u8(-goal_.team_for(given));
    starts_.spread(from, to, size, given.played || given.first_lead != kNoCard);
  }

  void arrange() { starts_.transpose(); }

  void play(u64 seed, u64 group, i8* out) {
    Drawer drawer(seed, group);
    for (int size = 2; size <= starts_.largest(); ++size) {
      const u16 range = detail::kDrawRange[size_t(size)], least = least_fair_product(range);
      for (Draws& seat : draws_[size]) drawer.draw(seat, range, least);
    }
    for (size_t first = 0; first < kGroup; first += kWidth) {
      Games games;
      begin(games, first);
      tricks<kLargestHand>(games, first);
      store(out + first, values(games, first));
    }
  }

 private:
  struct Games {
    i8v cards[kSeats][kLargestHand], ends[kSeats][3];
    i8v leads[kSeats];  // all ones for the seat that leads
    i8v first_points, caught[2];
  };

  void learn(const Rules& rules) {
    rules_ = rules;
    for (Card card : Each(rules.deck())) codes_[card] = detail::lane_code(rules, card);
    for (int c = 0; c < 3; ++c) through_[c] = ~Hand{0} >> 16 * (3 - c - (c >= rules.trump));
  }

#define TRICKBIT_ROW(field, index) starts_.row(offsetof(Start, field) + size_t(index), first)

  TRICKBIT_INLINE void begin(Games& games, size_t first) const {
#pragma GCC unroll 4
    for (int seat = 0; seat < kSeats; ++seat) {
#pragma GCC unroll 9
      for (int i = 0; i < kLargestHand; ++i)
        games.cards[seat][i] = TRICKBIT_ROW(cards, seat * kLargestHand + i);
#pragma GCC unroll 3
      for (int c = 0; c < 3; ++c) games.ends[seat][c] = TRICKBIT_ROW(ends, 3 * seat + c);
      games.leads[seat] = TRICKBIT_ROW(leader, 0) == i8(seat);
    }
    games.first_points = TRICKBIT_ROW(first_points, 0);
    games.caught[0] = TRICKBIT_ROW(caught, 0), games.caught[1] = TRICKBIT_ROW(caught, 1);
  }

  template <int kSize>
  TRICKBIT_INLINE void tricks(Games& games, size_t first) const {
    if (kSize <= starts_.largest()) trick<kSize>(games, first, starts_.steered(kSize));
    if constexpr (kSize > 1) tricks<kSize - 1>(games, first);
  }

  TRICKBIT_INLINE static i8v of_leader(const Games& games, i8v a, i8v b, i8v c, i8v d) {
    return select(games.leads[3], d, select(games.leads[2], c, select(games.leads[1], b, a)));
  }

  template <int kSize>
  TRICKBIT_INLINE void trick(Games& games, size_t first, bool steered) const {
    const auto& ends = games.ends;
    const Draws* draws = draws_[kSize];
    const i8v all = i8v{} + i8(kSize);
    const Steering steering(TRICKBIT_ROW(size, 0), kSize);

    i8v lead{}, past[3];  // its position in the leader's hand; whether that is past each plain suit
#pragma GCC unroll 3
    for (int c = 0; c < 3; ++c)
      past[c] = of_leader(games, ends[0][c], ends[1][c], ends[2][c], ends[3][c]);
    if constexpr (kSize > 1) {
      const i8v barred =
          select(games.leads[0] | games.leads[2], TRICKBIT_ROW(barred, 0), TRICKBIT_ROW(barred, 1));
      const i8v n = select(barred & (past[2] > 0), past[2], all);
      lead = of_leader(games, choose(draws[0], first, n), choose(draws[1], first, n),
                       choose(draws[2], first, n), choose(draws[3], first, n));
      if (steered)
        lead =
            steering.apply(lead, of_leader(games, TRICKBIT_ROW(forced, 0), TRICKBIT_ROW(forced, 1),
                                           TRICKBIT_ROW(forced, 2), TRICKBIT_ROW(forced, 3)));
    }
    const i8v within[3] = {past[0] > lead, past[1] > lead, past[2] > lead};

    i8v bids[kSeats], points{};
#pragma GCC unroll 4
    for (int seat = 0; seat < kSeats; ++seat) {
      i8v* end = games.ends[seat];
      const i8v low = ~within[0] & select(within[1], end[0], select(within[2], end[1], end[2]));
      const i8v high =
          select(within[0], end[0], select(within[1], end[1], select(within[2], end[2], all)));
      const i8v lacks = low == high;
      i8v position{};
      if constexpr (kSize > 1) {
        position = (low & ~lacks) + choose(draws[seat], first, high - low + (lacks & all));
        if (steered) position = steering.apply(position, TRICKBIT_ROW(forced, seat));
        position = select(games.leads[seat], lead, position);
#pragma GCC unroll 3
        for (int c = 0; c < 3; ++c) end[c] += end[c] > position;
      }
      const i8v card = take(games.cards[seat], games.cards[seat], kSize, position);
      points += i8v(lookup(repeat(detail::kCodePoints), u8v(card)));
      bids[seat] = card | (lacks & (card < detail::kTrumpCode));  // a discard is -1
    }

    const i8v firsts = max(bids[0], bids[2]), seconds = max(bids[1], bids[3]);
    const i8v best = max(firsts, seconds), first_wins = firsts > seconds;
    const i8v catches = firsts + seconds == detail::kCatchCodes;
    games.first_points += points & first_wins;
    games.caught[0] |= catches & ~first_wins, games.caught[1] |= catches & first_wins;
#pragma GCC unroll 4
    for (int seat = 0; seat < kSeats; ++seat)
      games.leads[seat] = steered ? select(steering.waits, games.leads[seat], bids[seat] == best)
                                  : bids[seat] == best;
  }

  // Rules::penalty.
  TRICKBIT_INLINE i8v penalty(i8v own, i8v other, size_t first) const {
    const i8v unsafe = u8v(own) < u8v(TRICKBIT_ROW(safe_points, 0));
    return (own < other) & select(own == 0, i8v{} + 6, 2 + (unsafe & 2));
  }

  // final_value. The lanes play on through a catch, and what follows it is dropped here.
  TRICKBIT_INLINE i8v values(const Games& games, size_t first) const {
    const i8v team = TRICKBIT_ROW(team, 0), all = TRICKBIT_ROW(all_points, 0);
    const i8v own = select(team, all - games.first_points, games.first_points), other = all - own;
    if (goal_.objective == Objective::kPoints) return own;
    const i8v cost = TRICKBIT_ROW(catch_penalty, 0);
    const i8v caught = (games.caught[0] | games.caught[1]) & (cost != 0);
    return select(caught, select(games.caught[0] ^ team, -cost, cost),
                  penalty(other, own, first) - penalty(own, other, first));
  }

#undef TRICKBIT_ROW

  Starts<Start> starts_;
  Draws draws_[kLargestHand + 1][kSeats];
  PlayoutGoal goal_;
  Rules rules_;
  u8 codes_[64];
  Hand through_[3];  // the cards up to the end of each plain suit
};

template <class Source>
void playouts(Source& source, size_t each, PlayoutGoal goal, u64 seed, size_t begin, size_t end,
              i8* out) {
  GroupPlayer player(goal);
  play_groups(player, source, each, seed, begin, end, out);
}

}  // namespace trickbit::kozel::TRICKBIT_PATH
