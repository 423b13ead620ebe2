// Kozel playouts with a game in each byte lane. Once the lead's class is known the four seats
// choose independently, so they are handled in the order of their numbers, whoever leads.

namespace trickbit::kozel::TRICKBIT_PATH {

using namespace simd::TRICKBIT_PATH;

// The draws for games that start with up to `largest` cards in hand.
TRICKBIT_INLINE void draw_group(detail::GroupDraws& draws, u64 seed, u64 group, int largest) {
  Drawer drawer(seed, group);
  for (int size = 2; size <= largest; ++size) {
    const u16 range = detail::kDrawRange[size_t(size)];
    const u16 least = least_fair_product(range);
    for (Draws& seat : draws[size]) drawer.draw(seat, range, least);
  }
}

class GroupPlayer {
  using Start = detail::PlayoutStart;

 public:
  explicit GroupPlayer(PlayoutGoal goal) : goal_(goal) {}

  void place(const State& given, size_t from, size_t to) {
    const int size = detail::playout_size(given);
    const bool steered = size && (given.played || given.first_lead != kNoCard);
    Start& start = starts_.at(from);
    start = {};
    std::fill_n(start.forced, kSeats, kUnforced);
    Hand hands[kSeats] = {given.hands[0], given.hands[1], given.hands[2], given.hands[3]};
    if (steered) {
      // The cards of the first trick go back into their hands.
      const auto force = [&](int seat, Card card) {
        hands[seat] |= bit(card);
        start.forced[seat] = u8(detail::position_in_tiers(given.rules, hands[seat], card));
      };
      if (given.first_lead != kNoCard) force(given.turn, given.first_lead);
      for (int i = 0; i < given.played; ++i) force(next_seat(given.leader(), i), given.trick[i]);
    }
    const int trump = given.rules.trump, top = given.rules.top;
    for (int seat = 0; size && seat < kSeats; ++seat) list(start, seat, hands[seat], trump, top);
    start.size = u8(size);
    start.leader = u8(given.leader());
    for (int team = 0; team < 2; ++team) {
      start.barred[team] = u8(-given.is_barred(team));
      start.caught[team] = u8(-(given.caught_team == team));
    }
    start.first_points = given.points[0];
    start.all_points = u8(given.points[0] + given.points[1]);
    start.catch_penalty = given.rules.catch_penalty;
    start.safe_points = given.rules.safe_points;
    start.team = u8(-goal_.team_for(given));
    starts_.spread(from, to, size, steered);
  }

  [[gnu::noinline]] void arrange() { starts_.transpose(); }

  [[gnu::noinline]] void play(u64 seed, u64 group, i8* out) {
    draw_group(draws_, seed, group, starts_.largest());
    // A trick is one long chain of dependent steps, so the vectors of a group take turns.
    constexpr size_t kVectors = kGroup / kWidth;
    Games games[kVectors];
    for (size_t v = 0; v < kVectors; ++v) begin(games[v], v * kWidth);
    int size = starts_.largest();
    for (; size > 1 && starts_.steered(size); --size)
      for (size_t v = 0; v < kVectors; ++v) trick<kSteered>(games[v], size, v * kWidth);
    for (; size > 1; --size)
      for (size_t v = 0; v < kVectors; ++v) trick<kFree>(games[v], size, v * kWidth);
    for (size_t v = 0; v < kVectors; ++v) trick<kLast>(games[v], 1, v * kWidth);
    for (size_t v = 0; v < kVectors; ++v) store(out + v * kWidth, values(games[v], v * kWidth));
  }

 private:
  enum Kind { kFree, kSteered, kLast };

  struct Games {
    i8v cards[kSeats][kLargestHand], ends[kSeats][3];
    i8v leads[kSeats];  // all ones for the seat that leads
    i8v first_points, all_points, caught[2];
  };

  // Each part of the hand is written as eight bytes, whose spare end the next part covers.
  TRICKBIT_INLINE static void list(Start& start, int seat, Hand hand, int trump, int top) {
    const Hand ordinary = hand & ~(kQueens | kJacks | bit(top));
    u8* const cards = reinterpret_cast<u8*>(&start) + seat * kLargestHand;
    int n = 0;
#pragma GCC unroll 4
    for (int c = 0; c < 4; ++c) {
      const int suit = c < 3 ? c + (c >= trump) : trump;
      const size_t held = u16(ordinary >> 16 * suit) >> detail::kLowestValue;
      store(cards + n, detail::kPlainCodes[held] + (c < 3 ? 0 : detail::kTrumpCode * kEveryByte));
      n += count(held);
      if (c < 3) start.ends[seat][c] = u8(n);
    }
    cards[n] = detail::kTopCode;
    store(cards + n + has(hand, top), detail::kCourtCodes[detail::court_bits(hand)]);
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
    games.all_points = TRICKBIT_ROW(all_points, 0);
    games.caught[0] = TRICKBIT_ROW(caught, 0);
    games.caught[1] = TRICKBIT_ROW(caught, 1);
  }

  TRICKBIT_INLINE static i8v of_leader(const Games& games, i8v a, i8v b, i8v c, i8v d) {
    return select(games.leads[3], d, select(games.leads[2], c, select(games.leads[1], b, a)));
  }

  template <Kind kKind>
  TRICKBIT_INLINE void trick(Games& games, int size, size_t first) const {
    const auto& ends = games.ends;
    const Draws* draws = draws_[size];
    const i8v all = i8v{} + i8(size);
    const Steering steering(TRICKBIT_ROW(size, 0), size);

    i8v led_ends[3];
#pragma GCC unroll 3
    for (int c = 0; c < 3; ++c)
      led_ends[c] = of_leader(games, ends[0][c], ends[1][c], ends[2][c], ends[3][c]);
    const i8v barred =
        select(games.leads[0] | games.leads[2], TRICKBIT_ROW(barred, 0), TRICKBIT_ROW(barred, 1));
    const i8v n = select(barred & -led_ends[2], led_ends[2], all);
    i8v lead{};
    if constexpr (kKind != kLast)
      lead = of_leader(games, choose(draws[0], first, n), choose(draws[1], first, n),
                       choose(draws[2], first, n), choose(draws[3], first, n));
    if constexpr (kKind == kSteered)
      lead = steering.apply(lead, of_leader(games, TRICKBIT_ROW(forced, 0), TRICKBIT_ROW(forced, 1),
                                            TRICKBIT_ROW(forced, 2), TRICKBIT_ROW(forced, 3)));
    // Whether the lead is of the first plain suit, of the first two, of any.
    const i8v within[3] = {led_ends[0] > lead, led_ends[1] > lead, led_ends[2] > lead};

    i8v bids[kSeats], points{};
#pragma GCC unroll 4
    for (int seat = 0; seat < kSeats; ++seat) {
      i8v* end = games.ends[seat];
      const i8v low = ~within[0] & select(within[1], end[0], select(within[2], end[1], end[2]));
      const i8v high =
          select(within[0], end[0], select(within[1], end[1], select(within[2], end[2], all)));
      const i8v lacks = low == high;
      i8v position{};
      if constexpr (kKind != kLast) {
        position = (low & ~lacks) + choose(draws[seat], first, high - low + (lacks & all));
        if constexpr (kKind == kSteered)
          position = steering.apply(position, TRICKBIT_ROW(forced, seat));
        position = select(games.leads[seat], lead, position);
#pragma GCC unroll 3
        for (int c = 0; c < 3; ++c) end[c] += end[c] > position;
      }
      const i8v card = take(games.cards[seat], size, position);
      points += i8v(lookup(repeat(detail::kCodePoints), u8v(card)));
      bids[seat] = card | (lacks & (card < detail::kTrumpCode));  // a discard is -1
    }

    const i8v firsts = max(bids[0], bids[2]), seconds = max(bids[1], bids[3]);
    const i8v best = max(firsts, seconds), first_wins = firsts > seconds;
    const i8v catches = firsts + seconds == detail::kCatchCodes;
    games.first_points += points & first_wins;
    games.all_points += points;
    games.caught[0] |= catches & ~first_wins;
    games.caught[1] |= catches & first_wins;
#pragma GCC unroll 4
    for (int seat = 0; seat < kSeats; ++seat) {
      const i8v wins = bids[seat] == best;
      games.leads[seat] =
          kKind == kSteered ? select(steering.waits, games.leads[seat], wins) : wins;
    }
  }

  // Rules::penalty.
  TRICKBIT_INLINE i8v penalty(i8v own, i8v other, size_t first) const {
    const i8v unsafe = u8v(own) < u8v(TRICKBIT_ROW(safe_points, 0));
    return (own < other) & select(own == 0, i8v{} + 6, 2 + (unsafe & 2));
  }

  // final_value. The lanes play on through a catch, and what follows it is dropped here.
  TRICKBIT_INLINE i8v values(const Games& games, size_t first) const {
    const i8v team = TRICKBIT_ROW(team, 0), all = games.all_points;
    const i8v own = select(team, all - games.first_points, games.first_points), other = all - own;
    if (goal_.objective == Objective::kPoints) return own;
    const i8v cost = TRICKBIT_ROW(catch_penalty, 0);
    const i8v caught = (games.caught[0] | games.caught[1]) & (cost != 0);
    return select(caught, select(games.caught[0] ^ team, -cost, cost),
                  penalty(other, own, first) - penalty(own, other, first));
  }

#undef TRICKBIT_ROW

  Starts<Start> starts_;
  detail::GroupDraws draws_;
  PlayoutGoal goal_;
};

// Flattened, so that the source too may use this path's instructions.
template <class Source>
[[gnu::flatten]] void playouts(Source& source, size_t each, PlayoutGoal goal, u64 seed,
                               size_t begin, size_t end, i8* out) {
  if (end - begin == 1) {  // A game alone in its group is not worth filling the lanes for.
    Source own = source;
    const State start = played_for(goal.objective, own(begin / each));
    detail::GroupDraws draws;
    draw_group(draws, seed, begin / kGroup, detail::playout_size(start));
    out[begin] = detail::play_item(start, draws, 0, goal);
    return;
  }
  GroupPlayer player(goal);
  play_groups(player, source, each, seed, begin, end, out);
}

}  // namespace trickbit::kozel::TRICKBIT_PATH
