// Duel playouts with a game in each byte lane.

namespace trickbit::duel::TRICKBIT_PATH {

using namespace simd::TRICKBIT_PATH;

class GroupPlayer {
  using Start = detail::PlayoutStart;

 public:
  explicit GroupPlayer(int player) : player_(player) {}

  void place(const State& given, size_t from, size_t to) {
    const int size = detail::playout_size(given);
    Start& start = starts_.at(from);
    start = {};  // the padding has no value, so it scores nothing, like a joker
    for (int side = 0; side < kSeats; ++side) {
      const int player = side ^ detail::side_of(given, 0);
      const bool has_led = given.lead != kNoCard && player != given.turn;
      list(reinterpret_cast<u8*>(&start) + side * kHandSize,
           given.hands[player] | Hand{has_led} << given.lead);
    }
    std::fill_n(start.forced, kSeats, kUnforced);
    if (given.lead != kNoCard)
      start.forced[size & 1] = u8(count(given.hands[1 - given.turn] & (bit(given.lead) - 1)));
    const int player = player_ == kPlayerOnTurn ? given.turn : player_;
    const int margin = given.points[player] - given.points[1 - player];
    start.size = u8(size);
    start.side = u8(-detail::side_of(given, player));
    start.margin[0] = u8(margin);
    start.margin[1] = u8(margin >> 8);
    starts_.spread(from, to, size, given.lead != kNoCard);
  }

  [[gnu::noinline]] void arrange() { starts_.transpose(); }

  [[gnu::noinline]] void play(u64 seed, u64 group, i16* out) {
    Drawer drawer(seed, group);
    for (int size = 2; size <= starts_.largest(); ++size) {
      const u16 least = least_fair_product(u16(size));
      for (Draws& side : draws_[size]) drawer.draw(side, u16(size), least);
    }
    for (size_t first = 0; first < kGroup; first += kWidth) play_lanes(first, out + first);
  }

 private:
  typedef i16 Wide __attribute__((vector_size(2 * TRICKBIT_WIDTH)));

  // Each byte of the hand is written as eight cards, whose spare end the next write covers.
  TRICKBIT_INLINE static void list(Card* cards, Hand hand) {
#pragma GCC unroll 8
    for (u64 first = 0; first < 64; first += 8) {
      store(cards, detail::kByteMembers[u8(hand >> first)] + first * kEveryByte);
      cards += count(u8(hand >> first));
    }
    store(cards, u64{0});
  }

  TRICKBIT_INLINE static i8v half_margin(i8v lead, i8v reply) {
    const i8v led = lead & 15, replied = reply & 15;
    const i8v rise = ((replied >= led) & 4) + ((replied > led) & 4);
    const i8v joker = min(led, replied) == 0;
    const u8v index = u8v(rise | joker) | high_nibbles(u8v(lead ^ reply));
    return i8v(lookup(repeat(detail::kHalfMargin), index));
  }

#define TRICKBIT_ROW(field, index) starts_.row(offsetof(Start, field) + size_t(index), first)

  TRICKBIT_INLINE void play_lanes(size_t first, i16* out) const {
    i8v hands[kSeats][kHandSize];
    for (int side = 0; side < kSeats; ++side)
      for (int i = 0; i < starts_.largest(); ++i)
        hands[side][i] = TRICKBIT_ROW(cards, side * kHandSize + i);

    i8v gains[kSeats] = {};  // by side, on its own leads; one sum for both could overflow
    for (int size = starts_.largest(); size > 0; --size) {
      i8v cards[kSeats];
#pragma GCC unroll 2
      for (int side = 0; side < kSeats; ++side) {
        i8v position{};
        if (size > 1) position = choose(draws_[size][side], first, i8v{} + i8(size));
        if (starts_.steered(size))
          position =
              Steering(TRICKBIT_ROW(size, 0), size).apply(position, TRICKBIT_ROW(forced, side));
        cards[side] = take(hands[side], size, position);
      }
      if (size & 1) {
        gains[1] += half_margin(cards[1], cards[0]);
      } else {
        gains[0] += half_margin(cards[0], cards[1]);
      }
    }

    const i8v side = TRICKBIT_ROW(side, 0);
    const Wide own = __builtin_convertvector(select(side, gains[1], gains[0]), Wide);
    const Wide other = __builtin_convertvector(select(side, gains[0], gains[1]), Wide);
    const Wide margins = __builtin_convertvector(u8v(TRICKBIT_ROW(margin, 0)), Wide) +
                         __builtin_convertvector(TRICKBIT_ROW(margin, 1), Wide) * 256 +
                         (own - other) * 2;
    __builtin_memcpy(out, &margins, sizeof margins);
  }

#undef TRICKBIT_ROW

  Starts<Start> starts_;
  Draws draws_[kHandSize + 1][kSeats];
  int player_;
};

// Flattened, so that the source too may use this path's instructions.
template <class Source>
[[gnu::flatten]] void playouts(Source& source, size_t each, int asked, u64 seed, size_t begin,
                               size_t end, i16* out) {
  GroupPlayer player(asked);
  play_groups(player, source, each, seed, begin, end, out);
}

}  // namespace trickbit::duel::TRICKBIT_PATH
