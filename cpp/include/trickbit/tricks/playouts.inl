// Point-trick playouts with a game in each byte lane. A hand is its ranks in rising order, so the
// legal cards are always a run of it. A duty depends on the cards before, so the seats play in
// turn, and after each trick every lane's hands are rotated to put its leader first.

namespace trickbit::tricks::TRICKBIT_PATH {

using namespace simd::TRICKBIT_PATH;

class GroupPlayer {
  using Start = detail::PlayoutStart;

 public:
  explicit GroupPlayer(int team) : team_(team), one_by_one_(team) {}

  void place(const State& state, size_t from, size_t to) {
    one_by_one_.place(state, from, to);
    if (from == 0) strangers_ = 0;
    if (!(state.rules == last_rules_)) {
      last_rules_ = state.rules;
      last_lane_rules_ = detail::LaneRules(state.rules);
    }
    if (from == 0) rules_ = last_lane_rules_;
    if (!(last_lane_rules_ == rules_)) strangers_ |= (~u64{0} >> (kGroup - (to - from))) << from;

    const int team = state.team_meant(team_);
    Start& start = starts_.at(from);
    start = {};
    std::fill_n(start.cards[0], kLargestHand, detail::kPadding);
    for (int place = 1; place < kMostSeats; ++place)
      std::copy_n(start.cards[0], kLargestHand, start.cards[place]);
    std::fill_n(start.forced, kMostSeats, kUnforced);
    for (int place = 0; place < state.rules.seats; ++place) {
      const int seat = state.rules.next_seat(state.leader(), place);
      u64 ranks = detail::ranks_of(state.rules, state.hands[seat]);
      if (place < state.played) {  // the card goes back into the hand
        const int rank = state.rules.rank[state.trick[place]];
        start.forced[place] = u8(count(ranks & (bit(rank) - 1)));
        ranks |= bit(rank);
      }
      for (u8* card = start.cards[place]; ranks; ++card) {
        *card = u8(lowest(ranks));
        ranks = without_lowest(ranks);
      }
      start.ours[place] = u8(-(state.rules.team_of(seat) == team));
    }
    start.size = u8(state.tricks_left());
    start.may_sweep = u8(-(state.tricks[1 - team] == 0));
    start.taken[0] = u8(state.points[team]);
    start.taken[1] = u8(state.points[team] >> 8);
    starts_.spread(from, to, start.size, state.played > 0);
  }

  [[gnu::noinline]] void arrange() { starts_.transpose(); }

  [[gnu::noinline]] void play(u64 seed, u64 group, i16* out) {
    Drawer drawer(seed, group);
    for (int size = 2; size <= starts_.largest(); ++size)
      for (Draws& place : one_by_one_.draws[size]) drawer.draw(place, 1, 0);

    // A card is one long chain of dependent steps, so the vectors of a group take turns.
    Games games[kVectors];
    for (size_t v = 0; v < kVectors; ++v) begin(games[v], v * kWidth);
    for (int size = starts_.largest(); size > 0; --size) {
      for (int place = 0; place < rules_.seats; ++place)
        for (size_t v = 0; v < kVectors; ++v) play_card(games[v], place, size, v * kWidth);
      for (size_t v = 0; v < kVectors; ++v) end_trick(games[v], size, v * kWidth);
    }

    u64 again = strangers_;
    for (size_t v = 0; v < kVectors; ++v) {
      games[v].taken.write(out + v * kWidth);
      if (!any(u8v(games[v].unfair))) continue;
      for (size_t i = 0; i < kWidth; ++i) again |= u64{games[v].unfair[i] != 0} << (v * kWidth + i);
    }
    one_by_one_.play_items(seed, group, again, out);
  }

 private:
  static constexpr size_t kVectors = kGroup / kWidth;

  // Sixteen bits for each byte lane.
  struct Totals {
    u16v even, odd;

    TRICKBIT_INLINE void add(u8v bytes) {
      even += u16v(bytes) & 0x00FF;
      odd += u16v(bytes) >> 8;
    }

    TRICKBIT_INLINE void add_where(i8v mask, const Totals& more) {
      even += more.even & u16v(i16v(u16v(mask) << 8) >> 8);
      odd += more.odd & u16v(i16v(mask) >> 8);
    }

    TRICKBIT_INLINE static Totals all(int value) {
      return {u16v{} + u16(value), u16v{} + u16(value)};
    }

    TRICKBIT_INLINE void write(i16* out) const {
      u16 halves[2][kWidth / 2];
      store(halves[0], even);
      store(halves[1], odd);
      for (size_t i = 0; i < kWidth / 2; ++i) {
        out[2 * i] = i16(halves[0][i]);
        out[2 * i + 1] = i16(halves[1][i]);
      }
    }
  };

  struct Games {
    i8v cards[kMostSeats][kLargestHand], ours[kMostSeats];  // by place
    i8v may_sweep, unfair;
    Totals taken;

    // Of the trick: the ranks of the suit led are from `low` up to but not including `high`.
    i8v low, high, best, winner, ours_holds;
    Totals stake;
  };

#define TRICKBIT_ROW(field, index) starts_.row(offsetof(Start, field) + size_t(index), first)

  TRICKBIT_INLINE void begin(Games& games, size_t first) const {
    for (int place = 0; place < rules_.seats; ++place) {
      for (int i = 0; i < starts_.largest(); ++i)
        games.cards[place][i] = TRICKBIT_ROW(cards, place * kLargestHand + i);
      games.ours[place] = TRICKBIT_ROW(ours, place);
    }
    games.may_sweep = TRICKBIT_ROW(may_sweep, 0);
    games.unfair = i8v{};
    games.taken = Totals::all(0);
    games.taken.add(u8v(TRICKBIT_ROW(taken, 1)));
    games.taken = {games.taken.even << 8, games.taken.odd << 8};
    games.taken.add(u8v(TRICKBIT_ROW(taken, 0)));
  }

  // Demand::legal, as the run of `n` cards from the position `from` of the hand.
  TRICKBIT_INLINE void find_legal(const Games& games, int place, int size, i8v& from,
                                  i8v& n) const {
    const Duties duties = rules_.duties;
    const i8v* hand = games.cards[place];
    const i8v all = i8v{} + i8(size), first_trump = i8v{} + rules_.first_trump();
    i8v before{}, through{};  // how many cards are below the suit led, and below its end
    for (int i = 0; i < size; ++i) {
      before -= hand[i] < games.low;
      through -= hand[i] < games.high;
    }
    const i8v lacks = before == through;
    from = before & ~lacks;
    if (duties.any()) {
      const i8v first_higher = max(games.best, first_trump);
      i8v plain{},
          weaker{};  // how many cards are not trumps, and how many cannot take over as trumps
      for (int i = 0; i < size; ++i) {
        plain -= hand[i] < first_trump;
        weaker -= hand[i] < first_higher;
      }
      const i8v can_beat = weaker < all;
      if (duties.must_overtrump) from = select(can_beat & (games.low == first_trump), weaker, from);
      if (duties.must_trump) {
        i8v bound = lacks;
        if (duties.partner_excuses) bound &= games.ours[place] ^ games.ours_holds;
        const i8v beating = duties.must_overtrump ? weaker : plain;
        const i8v otherwise = duties.must_undertrump ? plain & (plain < all) : i8v{};
        from = select(bound, select(can_beat, beating, otherwise), from);
      }
    }
    n = select(lacks, all, through) - from;
  }

  // Whether Lemire's test rejects the draw of each lane for a choice among `n`.
  TRICKBIT_INLINE static i8v is_unfair(const Draws& draws, size_t first, i8v n) {
    const u16v least = u16v(lookup(repeat(detail::kLeastFair), u8v(n)));
    const u16v even = load<u16v>(draws.of + first / 2) * (u16v(n) & 0x00FF);
    const u16v odd = load<u16v>(draws.of + (first + kGroup) / 2) * (u16v(n) >> 8);
    return i8v((u16v(even < (least & 0x00FF)) & 0x00FF) | (u16v(odd < least >> 8) & 0xFF00));
  }

  TRICKBIT_INLINE void play_card(Games& games, int place, int size, size_t first) const {
    i8v position{};
    if (size > 1) {
      i8v from{}, n = i8v{} + i8(size);
      if (place > 0) find_legal(games, place, size, from, n);
      const Draws& draws = one_by_one_.draws[size][place];
      position = from + choose(draws, first, n);
      games.unfair |= is_unfair(draws, first, n);
      if (starts_.steered(size))
        position =
            Steering(TRICKBIT_ROW(size, 0), size).apply(position, TRICKBIT_ROW(forced, place));
    }
    const i8v card = take(games.cards[place], size, position);

    if (place == 0) {
      games.low = i8v{};
      games.high = i8v{} + detail::kPadding;
      for (i8 start : rules_.starts) {
        const i8v edge = i8v{} + start, is_past = card >= edge;
        games.low = select(is_past, edge, games.low);
        games.high = select(is_past, games.high, min(games.high, edge));
      }
      games.best = card;
      games.winner = i8v{};
      games.ours_holds = games.ours[0];
      games.stake = Totals::all(rules_.per_trick + (size == 1 ? rules_.last_trick : 0));
    } else {
      const i8v beats =
          (card > games.best) & ((card < games.high) | (card >= rules_.first_trump()));
      games.best = select(beats, card, games.best);
      games.winner = select(beats, i8v{} + i8(place), games.winner);
      games.ours_holds = select(beats, games.ours[place], games.ours_holds);
    }

    // Adding 0x70 sets the top bit of all but the sixteen ranks of one table, and they look up 0.
    u8v points{};
#pragma GCC unroll 4
    for (int part = 0; part < 4; ++part)
      points |= lookup(repeat(rules_.points[part]), (u8v(card) ^ u8(16 * part)) + 0x70);
    games.stake.add(points);
  }

  TRICKBIT_INLINE void end_trick(Games& games, int size, size_t first) const {
    // Padding is all of one rank, so in a game that waits the leader wins and nothing rotates.
    const i8v counts = TRICKBIT_ROW(size, 0) >= i8(size);
    games.taken.add_where(games.ours_holds & counts, games.stake);
    games.may_sweep &= games.ours_holds | ~counts;
    if (size == 1)
      return games.taken.add_where(games.may_sweep & counts, Totals::all(rules_.sweep));
    if (rules_.seats == 2) rotate<2>(games, size - 1);
    if (rules_.seats == 3) rotate<3>(games, size - 1);
    if (rules_.seats == 4) rotate<4>(games, size - 1);
  }

  template <int kSeats>
  TRICKBIT_INLINE static void rotate(Games& games, int size) {
    const i8v by_one = (games.winner & 1) != 0, by_two = games.winner > 1;
    rotate_row<kSeats>(games.ours, by_one, by_two);
    for (int i = 0; i < size; ++i) {
      i8v row[kSeats];
#pragma GCC unroll 4
      for (int place = 0; place < kSeats; ++place) row[place] = games.cards[place][i];
      rotate_row<kSeats>(row, by_one, by_two);
#pragma GCC unroll 4
      for (int place = 0; place < kSeats; ++place) games.cards[place][i] = row[place];
    }
  }

  template <int kSeats>
  TRICKBIT_INLINE static void rotate_row(i8v* row, i8v by_one, i8v by_two) {
    i8v once[kSeats];
#pragma GCC unroll 4
    for (int place = 0; place < kSeats; ++place)
      once[place] = select(by_one, row[(place + 1) % kSeats], row[place]);
#pragma GCC unroll 4
    for (int place = 0; place < kSeats; ++place)
      row[place] = select(by_two, once[(place + 2) % kSeats], once[place]);
  }

#undef TRICKBIT_ROW

  int team_;
  Starts<Start> starts_;
  detail::LaneRules rules_, last_lane_rules_;  // of the group's first game, and of the last placed
  Rules last_rules_;
  u64 strangers_ = 0;               // the items whose rules the lanes do not have
  scalar::GroupPlayer one_by_one_;  // for those, and for the items that meet an unfair draw
};

// Flattened, so that the source too may use this path's instructions.
template <class Source>
[[gnu::flatten]] void playouts(Source& source, size_t each, int team, u64 seed, size_t begin,
                               size_t end, i16* out) {
  GroupPlayer player(team);
  play_groups(player, source, each, seed, begin, end, out);
}

}  // namespace trickbit::tricks::TRICKBIT_PATH
