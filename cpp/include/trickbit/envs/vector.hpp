// Many deals of one game, stepped together. An episode is one deal, and the next follows at once.
//
// A `Game` supplies:
//   Deal, Observation, kSeats        a deal in play, what a seat sees of it, and the seats
//   deal(seed, index) -> Deal        the start of an episode
//   line(deal), play(deal, card)
//   observe(deal, seat, path, out), reward(state, seat)
//   Bots(game, path)                 one for each thread: .choose(bot, deal, count, random, stop)
#pragma once

#include <vector>

#include "trickbit/envs/observation.hpp"
#include "trickbit/parallel.hpp"
#include "trickbit/random.hpp"

namespace trickbit::envs {

inline constexpr int kGameBits = 20;  // of an episode's index; the rest count the game's episodes
inline constexpr size_t kMostGames = size_t{1} << kGameBits;

enum class Seat : int { kCaller, kRandom, kRules, kSearch, kSolver };

constexpr bool searches(Seat seat) { return seat >= Seat::kSearch; }

// The caller's arrays, in C order. They are only written.
struct Buffers {
  u8* observations;        // [games][planes][64]
  u8* masks;               // [games][64]
  std::int64_t* turns;     // [games]
  float* rewards;          // [games][seats]
  u8* done;                // [games]
  u8* final_observations;  // [games][seats][planes][64], written where done
};

struct Settings {
  size_t games = 1;
  Seat seats[4] = {};  // at least one is the caller's
  u64 count = 1;       // a searching bot's budget for a card
  int workers = 1;
  simd::Path path = simd::Path::kScalar;
};

// `restart` or `restore` must come first. If `stop` ends a call, every game stays as it was, and
// the buffers show that, with no rewards and no ends.
class AnyVectorEnv {
 public:
  virtual ~AnyVectorEnv() = default;

  // Each game begins the first episode of `seed`.
  virtual void restart(u64 seed, Stop& stop) = 0;

  // Each game gives up its episode and begins the next.
  virtual void skip(Stop& stop) = 0;

  // Plays a card in each game. Returns the number of games, or the first whose card is illegal, in
  // which case nothing has changed.
  virtual size_t step(const Card* cards, Stop& stop) = 0;

  // Writes each game's episode and the cards played in it, padded with kNoCard. Returns the seed.
  virtual u64 save(u64* episodes, Card* cards, size_t stride) const = 0;

  // The reverse of `save`. False, with nothing changed, if the cards are illegal or do not end on
  // the caller's turn.
  virtual bool restore(u64 seed, const u64* episodes, const Card* cards, size_t stride) = 0;
};

template <class Game>
class VectorEnv final : public AnyVectorEnv {
 public:
  using Deal = typename Game::Deal;

  VectorEnv(const Game& game, const Settings& settings, const Buffers& out)
      : game_(game), settings_(settings), out_(out), slots_(settings.games) {
    assert(settings.games > 0 && settings.games <= kMostGames);
  }

  const auto& line(size_t i) const { return Game::line(slots_[i].deal); }

  void restart(u64 seed, Stop& stop) override {
    update(seed, stop, [&](size_t i, Slot& slot, Turn& turn) { begin(i, 0, slot, turn); });
  }

  void skip(Stop& stop) override {
    update(seed_, stop,
           [&](size_t i, Slot& slot, Turn& turn) { begin(i, slot.episode + 1, slot, turn); });
  }

  size_t step(const Card* cards, Stop& stop) override {
    for (size_t i = 0; i < slots_.size(); ++i)
      if (!holds(slots_[i].legal, cards[i])) return i;
    update(seed_, stop, [&](size_t i, Slot& slot, Turn& turn) {
      Game::play(slot.deal, cards[i]);
      if (play_bots(i, slot, turn) || turn.stop.stopped()) return;
      finish(i, slot.deal);
      begin(i, slot.episode + 1, slot, turn);
    });
    return slots_.size();
  }

  u64 save(u64* episodes, Card* cards, size_t stride) const override {
    for (size_t i = 0; i < slots_.size(); ++i, cards += stride) {
      assert(stride >= line(i).length);
      episodes[i] = slots_[i].episode;
      std::fill(std::copy_n(line(i).cards, line(i).length, cards), cards + stride, kNoCard);
    }
    return seed_;
  }

  bool restore(u64 seed, const u64* episodes, const Card* cards, size_t stride) override {
    std::vector<Slot> slots(slots_.size());
    for (size_t i = 0; i < slots.size(); ++i, cards += stride) {
      Slot& slot = slots[i] = {game_.deal(seed, index(i, episodes[i])), episodes[i], 0};
      const auto& now = Game::line(slot.deal).now;
      for (size_t k = 0; k < stride && cards[k] != kNoCard; ++k) {
        if (!holds(now.legal(), cards[k])) return false;
        Game::play(slot.deal, cards[k]);
      }
      if (now.is_over() || settings_.seats[now.turn] != Seat::kCaller) return false;
    }
    slots_.swap(slots), seed_ = seed;
    show_all();
    return true;
  }

 private:
  static constexpr size_t kBytes = Game::Observation::kBytes, kSeats = Game::kSeats;

  static constexpr size_t kQuickGames = 1 << 16;  // a tenth of a second at most, without search

  struct Slot {
    Deal deal;
    u64 episode = 0;
    Hand legal = 0;
  };

  // What one thread needs to move games on.
  struct Turn {
    u64 seed;
    typename Game::Bots bots;
    Stop& stop;
  };

  static u64 index(size_t i, u64 episode) { return episode << kGameBits | i; }

  // Only work that can take long listens to `stop`. It is done on a copy, which then takes over.
  template <class Change>
  void update(u64 seed, Stop& stop, Change change) {
    const bool slow = std::any_of(settings_.seats, settings_.seats + kSeats, searches);
    const size_t chunk = slow ? 4 : 512;
    const auto run = [&](std::vector<Slot>& slots, Stop& listens) {
      parallel_for(slots.size(), chunk, settings_.workers, listens,
                   [&](size_t begin, size_t end, int) {
                     Turn turn{seed, typename Game::Bots(game_, settings_.path), listens};
                     clear_ends(begin, end);
                     // Two passes, since reading a position just after writing its bytes stalls the
                     // processor.
                     for (size_t i = begin; i < end; ++i) change(i, slots[i], turn);
                     for (size_t i = begin; i < end; ++i) show(i, slots[i]);
                   });
    };
    if (!slow && slots_.size() <= kQuickGames) {
      Stop never;
      run(slots_, never);
    } else {
      try {
        run(next_ = slots_, stop);
      } catch (...) {
        show_all();
        throw;
      }
      if (stop.stopped()) return show_all();
      slots_.swap(next_);
    }
    seed_ = seed;
  }

  // Whether the caller is now on turn.
  bool play_bots(size_t i, Slot& slot, Turn& turn) const {
    const auto& line = Game::line(slot.deal);
    while (!line.now.is_over()) {
      const Seat bot = settings_.seats[line.now.turn];
      if (bot == Seat::kCaller) return true;
      if (searches(bot) && turn.stop.requested()) break;
      Random random(turn.seed, Purpose::kBot, index(i, slot.episode) << 6 | line.length);
      Game::play(slot.deal, bot == Seat::kRandom ? random.pick(line.now.legal())
                                                 : turn.bots.choose(bot, slot.deal, settings_.count,
                                                                    random, turn.stop));
    }
    return false;
  }

  // A deal that the bots end before the caller has played is no episode, and is passed over.
  void begin(size_t i, u64 episode, Slot& slot, Turn& turn) const {
    do {
      slot.deal = game_.deal(turn.seed, index(i, episode));
      slot.episode = episode++;
    } while (!play_bots(i, slot, turn) && !turn.stop.stopped());
  }

  void finish(size_t i, const Deal& deal) const {
    out_.done[i] = true;
    for (size_t seat = 0; seat < kSeats; ++seat) {
      out_.rewards[i * kSeats + seat] = float(game_.reward(Game::line(deal).now, int(seat)));
      Game::observe(deal, int(seat), settings_.path,
                    out_.final_observations + (i * kSeats + seat) * kBytes);
    }
  }

  void clear_ends(size_t begin, size_t end) const {
    std::fill(out_.done + begin, out_.done + end, false);
    std::fill(out_.rewards + begin * kSeats, out_.rewards + end * kSeats, 0.0f);
  }

  void show(size_t i, Slot& slot) const {
    const auto& now = Game::line(slot.deal).now;
    slot.legal = now.legal();
    out_.turns[i] = now.turn;
    write_sets(settings_.path, &slot.legal, 1, out_.masks + i * kColumns);
    Game::observe(slot.deal, now.turn, settings_.path, out_.observations + i * kBytes);
  }

  void show_all() {
    clear_ends(0, slots_.size());
    for (size_t i = 0; i < slots_.size(); ++i) show(i, slots_[i]);
  }

  Game game_;
  Settings settings_;
  Buffers out_;
  u64 seed_ = 0;
  std::vector<Slot> slots_, next_;
};

}  // namespace trickbit::envs
