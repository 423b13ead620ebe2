// Duel playouts in bulk: the margins of deals after uniformly random play.
#pragma once

#include <concepts>

#include "trickbit/duel/state.hpp"
#include "trickbit/search/other_hands.hpp"
#include "trickbit/search/playouts.hpp"

namespace trickbit::duel {

inline constexpr int kPlayerOnTurn = -1;

namespace detail {

// The cards that each hand held when the trick began.
constexpr int playout_size(const State& state) { return count(state.hands[state.turn]); }

// The lead alternates, so the lanes number the players by it: side 1 leads to the last trick.
constexpr int side_of(const State& state, int player) {
  return (playout_size(state) + (player != state.leader())) & 1;
}

// Half the leader's margin, by 4 * (the reply is lower, equal or higher) + the suits' exclusive or.
inline constexpr simd::Table kHalfMargin = simd::tabulate(
    [](int i) { return i < 12 ? kTrickPoints / 2 - kReplyPoints[i / 4][i % 4] : 0; });

inline constexpr auto kByteMembers = list_members<8>([](int i) { return i; });

// A position as the lanes want it. Writing the last hand spills into the next eight bytes.
struct PlayoutStart {
  Card cards[kSeats][kHandSize];  // by side
  u8 forced[kSeats];
  u8 size;
  u8 margin[2];  // so far, of the player asked about: its low and its high byte
  u8 side;       // all ones if that player is side 1
  u8 unused[4];
};

}  // namespace detail

namespace scalar {

// The definition of the streams: the vector paths give what this gives.
class GroupPlayer {
 public:
  explicit GroupPlayer(int player) : player_(player) {}

  void place(const State& state, size_t from, size_t to) {
    std::fill(starts_ + from, starts_ + to, state);
  }

  void arrange() {}

  void play(u64 seed, u64 group, i16* out) const {
    // The last tricks are drawn first, so that a game's draws owe nothing to its neighbours' sizes.
    int largest = 0;
    for (const State& state : starts_) largest = std::max(largest, detail::playout_size(state));
    Draws draws[kHandSize + 1][kSeats];
    trickbit::scalar::Drawer drawer(seed, group);
    for (int size = 2; size <= largest; ++size)
      for (Draws& side : draws[size]) drawer.draw(side, u16(size));

    for (size_t item = 0; item < kGroup; ++item) {
      State state = starts_[item];
      const int player = player_ == kPlayerOnTurn ? state.turn : player_;
      while (!state.is_over()) {
        const int size = detail::playout_size(state), side = detail::side_of(state, state.turn);
        state.play(Card(nth(state.legal(), size > 1 ? draws[size][side].choose(item, size) : 0)));
      }
      out[item] = i16(state.points[player] - state.points[1 - player]);
    }
  }

 private:
  int player_;
  State starts_[kGroup];
};

template <class Source>
void playouts(Source& source, size_t each, int asked, u64 seed, size_t begin, size_t end,
              i16* out) {
  GroupPlayer player(asked);
  play_groups(player, source, each, seed, begin, end, out);
}

}  // namespace scalar
}  // namespace trickbit::duel

#define TRICKBIT_KERNELS "trickbit/duel/playouts.inl"
#include "trickbit/simd/each_path.hpp"

namespace trickbit::duel {

// Plays `each` games from each of `source(0)` to `source(states - 1)`, into out[state][game]. A
// value is the final points of `player`, which may be kPlayerOnTurn, less the other's.
template <std::invocable<size_t> Source>
void playouts(simd::Path path, Source source, size_t states, size_t each, int player, u64 seed,
              i16* out, int workers, Stop& stop) {
  in_groups(states * each, workers, stop, [&](size_t begin, size_t end) {
    TRICKBIT_ON_PATH(path, playouts(source, each, player, seed, begin, end, out));
  });
}

inline void playouts(simd::Path path, const State* starts, size_t states, size_t each, int player,
                     u64 seed, i16* out, int workers, Stop& stop) {
  const auto source = [=](size_t i) -> const State& { return starts[i]; };
  playouts(path, source, states, each, player, seed, out, workers, stop);
}

inline void playouts(simd::Path path, const State& state, int player, u64 seed, size_t n, i16* out,
                     int workers, Stop& stop) {
  playouts(path, &state, 1, n, player, seed, out, workers, stop);
}

// Plays from `position` with each row of `hands`, which share out its cards anew, in place of its
// own. Returns as with_other_hands.
inline size_t playouts_with_hands(simd::Path path, const State& position, const Strided& hands,
                                  size_t each, int player, u64 seed, i16* out, int workers,
                                  Stop& stop) {
  const auto accepts = [&](const Hand* row) { return reshares(position, row); };
  return with_other_hands(position, hands, accepts, stop, [&](const auto& source, size_t rows) {
    playouts(path, source, rows, each, player, seed, out, workers, stop);
  });
}

}  // namespace trickbit::duel
