// Many deals of one game, stepped together. An episode is one deal, and the next follows at once.
#pragma once

#include <concepts>
#include <utility>
#include <vector>

#include "trickbit/event.hpp"
#include "trickbit/parallel.hpp"
#include "trickbit/random.hpp"
#include "trickbit/search/observation.hpp"

namespace trickbit::envs {

inline constexpr int kGameBits = 20;  // of an episode's index; the rest count the game's episodes
inline constexpr size_t kMostGames = size_t{1} << kGameBits;

enum class Player : int { kCaller, kRandom, kRules, kSearch, kSolver };

constexpr bool searches(Player player) { return player >= Player::kSearch; }

// What a step does to one game: take its action, leave it as it is, or begin its next episode.
enum class Order : u8 { kAct, kWait, kSkip };

// A set of a game's `kActions` actions. The first word holds the cards.
template <size_t kActions>
struct Actions {
  static constexpr size_t kWidth = kActions;

  u64 words[(kActions + 63) / 64];

  bool holds(Action action) const {
    return action < kActions && has(words[action / 64], action % 64);
  }

  Action pick(Random& random) const {
    int size = 0;
    for (u64 word : words) size += count(word);
    int rank = int(random.below(u32(size)));
    size_t word = 0;
    while (word + 1 < std::size(words) && rank >= count(words[word])) rank -= count(words[word++]);
    return Action(64 * word + size_t(nth(words[word], rank)));
  }

  // Writes a byte for each action.
  void write(simd::Path path, u8* out) const {
    write_sets(path, words, kActions / 64, out);
    for (size_t i = kActions / 64 * 64; i < kActions; ++i) out[i] = holds(Action(i));
  }
};

// What a game gives to be stepped here. `line(deal)` is shaped as a Line, and its `cards` are the
// actions taken, of which there are at most 64. No action is 0. Each thread has `Bots` of its own.
template <class Game>
concept Episodic = requires(const Game game, typename Game::Deal deal, typename Game::Bots bots,
                            u64 number, int seat, Action action, Random random, Stop stop) {
  { Game::kSeats } -> std::convertible_to<int>;
  { game.deal(number, number) } -> std::same_as<typename Game::Deal>;  // by seed and index
  { game.deals_slowly() } -> std::same_as<bool>;
  { game.reward(deal, seat) } -> std::same_as<int>;
  { Game::line(deal).now.turn } -> std::convertible_to<int>;
  { Game::line(deal).now.is_over() } -> std::same_as<bool>;
  { Game::legal(deal) } -> std::same_as<typename Game::Actions>;
  { Game::play(deal, action) };
  { Game::observe(deal, seat) } -> std::same_as<typename Game::Observation>;
  { typename Game::Bots(game, simd::Path::kScalar) };
  { bots.choose(Player::kRules, deal, number, random, stop) } -> std::same_as<Action>;
};

// The caller's arrays, in C order. They are only written.
struct Buffers {
  u8* observations;        // [games][planes][64]
  u8* masks;               // [games][actions]
  std::int64_t* turns;     // [games]
  float* rewards;          // [games][seats]
  u8* done;                // [games]
  u8* final_observations;  // [games][seats][planes][64], written where done
};

struct Settings {
  size_t games = 1;
  Player seats[4] = {};  // at least one is the caller's
  u64 count = 1;         // a searching bot's budget for an action
  int workers = 1;
  simd::Path path = simd::Path::kScalar;
  bool own_seeds = false;  // game i is game 0 of the seed plus i, as Gymnasium seeds its games
};

// `restart` or `restore` must come first. If `stop` ends a call, every game stays as it was, and
// the buffers show that, with no rewards and no ends.
class AnyVectorEnv {
 public:
  virtual ~AnyVectorEnv() = default;

  // Each game begins the first episode of `seed`.
  virtual void restart(u64 seed, Stop& stop) = 0;

  // Each game begins an episode from the deal that it was offered: the first of `seed`, or with no
  // seed its next. Returns the number of games, or one whose deal is over before the caller is on
  // turn. In that case `stop` has been requested, and nothing has changed.
  virtual size_t start(const u64* seed, Stop& stop) = 0;

  // The tag with which a game's deal was offered, or 0 for a deal of the seed's.
  virtual u32 tag(size_t i) const = 0;

  // Carries out each game's order. Returns the number of games, or the first whose action is
  // illegal, in which case nothing has changed. With no `orders`, every game acts.
  virtual size_t step(const Action* actions, const Order* orders, Stop& stop) = 0;

  // Writes each game's episode and the actions taken in it, padded with zeros. Returns the seed.
  virtual u64 save(u64* episodes, Action* actions, size_t stride) const = 0;

  // The reverse of `save`. False, with nothing changed, if the actions are illegal or do not end on
  // the caller's turn. A game that was offered a deal takes that as it is.
  virtual bool restore(u64 seed, const u64* episodes, const Action* actions, size_t stride,
                       Stop& stop) = 0;
};

template <Episodic Game>
class VectorEnv final : public AnyVectorEnv {
 public:
  using Deal = typename Game::Deal;

  VectorEnv(const Game& game, const Settings& settings, const Buffers& out)
      : game_(game),
        settings_(settings),
        out_(out),
        slots_(settings.games),
        is_slow_(game.deals_slowly() ||
                 std::any_of(settings.seats, settings.seats + kSeats, searches)) {
    assert(settings.games > 0 && settings.games <= kMostGames);
  }

  const Deal& deal(size_t i) const { return slots_[i].deal; }
  const auto& line(size_t i) const { return Game::line(slots_[i].deal); }

  // Keeps a deal for the next `start` or `restore`. The tag is the caller's to choose, above 0.
  void offer(size_t i, const Deal& deal, u32 tag) {
    offered_.resize(slots_.size());
    offered_[i] = {.deal = deal, .tag = tag};
  }

  u32 tag(size_t i) const override { return slots_[i].tag; }

  size_t start(const u64* seed, Stop& stop) override {
    const std::vector<Slot> offered = std::exchange(offered_, {});
    assert(offered.size() == slots_.size());
    std::atomic<size_t> refused{slots_.size()};
    const auto change = [&](size_t i, Slot& slot, Turn& turn) {
      const u64 episode = seed ? 0 : slot.episode + 1;
      slot = offered[i];
      slot.episode = episode;
      if (play_bots(i, slot, turn) || turn.stop.stopped()) return;
      refused = i;
      turn.stop.request();
    };
    update(seed ? *seed : seed_, stop, change, true);
    return refused;
  }

  void restart(u64 seed, Stop& stop) override {
    update(seed, stop, [&](size_t i, Slot& slot, Turn& turn) { begin(i, 0, slot, turn); });
  }

  size_t step(const Action* actions, const Order* orders, Stop& stop) override {
    for (size_t i = 0; i < slots_.size(); ++i)
      if (!slots_[i].legal.holds(actions[i]) && (!orders || orders[i] == Order::kAct)) return i;
    update(seed_, stop, [&](size_t i, Slot& slot, Turn& turn) {
      if (orders && orders[i] != Order::kAct) [[unlikely]] {
        if (orders[i] == Order::kSkip) begin(i, slot.episode + 1, slot, turn);
        return;
      }
      Game::play(slot.deal, actions[i]);
      if (play_bots(i, slot, turn) || turn.stop.stopped()) return;
      finish(i, slot.deal);
      begin(i, slot.episode + 1, slot, turn);
    });
    return slots_.size();
  }

  u64 save(u64* episodes, Action* actions, size_t stride) const override {
    for (size_t i = 0; i < slots_.size(); ++i) {
      assert(stride >= line(i).length);
      episodes[i] = slots_[i].episode;
      Action* const row = actions + i * stride;
      std::fill(std::copy_n(line(i).cards, line(i).length, row), row + stride, 0);
    }
    return seed_;
  }

  bool restore(u64 seed, const u64* episodes, const Action* actions, size_t stride,
               Stop& stop) override {
    std::vector<Slot> slots = std::exchange(offered_, {});
    slots.resize(slots_.size());
    for (size_t i = 0; i < slots.size(); ++i) {
      if ((is_slow_ || i % 512 == 0) && stop.requested()) return false;
      Slot& slot = slots[i];
      slot.episode = episodes[i];
      if (!slot.tag) slot.deal = game_.deal(seed_of(i, seed), index(i, slot.episode));
      const auto& now = Game::line(slot.deal).now;
      const Action* const row = actions + i * stride;
      for (size_t k = 0; !slot.tag && k < stride && row[k]; ++k) {
        if (!Game::legal(slot.deal).holds(row[k])) return false;
        Game::play(slot.deal, row[k]);
      }
      if (now.is_over() || settings_.seats[now.turn] != Player::kCaller) return false;
    }
    slots_.swap(slots);
    seed_ = seed;
    show_all();
    return true;
  }

 private:
  static constexpr size_t kBytes = Game::Observation::kBytes, kSeats = Game::kSeats;

  static constexpr size_t kQuickGames = 1 << 16;  // a tenth of a second at most, unless `is_slow_`

  struct Slot {
    Deal deal;
    u64 episode = 0;
    typename Game::Actions legal = {};
    u32 tag = 0;
  };

  // What one thread needs to move games on.
  struct Turn {
    u64 seed;
    typename Game::Bots bots;
    Stop& stop;
  };

  u64 seed_of(size_t i, u64 seed) const { return settings_.own_seeds ? seed + i : seed; }
  u64 index(size_t i, u64 episode) const {
    return episode << kGameBits | (settings_.own_seeds ? 0 : i);
  }

  // Only work that can take long, or fail, listens to `stop`. It is done on a copy, which then
  // takes over.
  template <class Change>
  void update(u64 seed, Stop& stop, Change change, bool may_fail = false) {
    const size_t chunk = is_slow_ ? 4 : 512;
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
    if (!may_fail && !is_slow_ && slots_.size() <= kQuickGames) {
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
      const Player bot = settings_.seats[line.now.turn];
      if (bot == Player::kCaller) return true;
      if (searches(bot) && turn.stop.requested()) break;
      Random random(seed_of(i, turn.seed), Purpose::kBot,
                    index(i, slot.episode) << 6 | line.length);
      Game::play(slot.deal,
                 bot == Player::kRandom
                     ? Game::legal(slot.deal).pick(random)
                     : turn.bots.choose(bot, slot.deal, settings_.count, random, turn.stop));
    }
    return false;
  }

  // A deal that the bots end before the caller has played is no episode, and is passed over.
  void begin(size_t i, u64 episode, Slot& slot, Turn& turn) const {
    slot.tag = 0;
    do {
      slot.deal = game_.deal(seed_of(i, turn.seed), index(i, episode));
      slot.episode = episode++;
    } while (!play_bots(i, slot, turn) && !turn.stop.stopped());
  }

  void finish(size_t i, const Deal& deal) const {
    out_.done[i] = true;
    for (size_t seat = 0; seat < kSeats; ++seat) {
      out_.rewards[i * kSeats + seat] = float(game_.reward(deal, int(seat)));
      Game::observe(deal, int(seat))
          .write(settings_.path, out_.final_observations + (i * kSeats + seat) * kBytes);
    }
  }

  void clear_ends(size_t begin, size_t end) const {
    std::fill(out_.done + begin, out_.done + end, false);
    std::fill(out_.rewards + begin * kSeats, out_.rewards + end * kSeats, 0.0f);
  }

  void show(size_t i, Slot& slot) const {
    const auto& now = Game::line(slot.deal).now;
    slot.legal = Game::legal(slot.deal);
    out_.turns[i] = now.turn;
    slot.legal.write(settings_.path, out_.masks + i * Game::Actions::kWidth);
    Game::observe(slot.deal, now.turn).write(settings_.path, out_.observations + i * kBytes);
  }

  void show_all() {
    clear_ends(0, slots_.size());
    for (size_t i = 0; i < slots_.size(); ++i) show(i, slots_[i]);
  }

  Game game_;
  Settings settings_;
  Buffers out_;
  u64 seed_ = 0;
  std::vector<Slot> slots_, next_, offered_;
  bool is_slow_;  // whether one game can take a millisecond
};

}  // namespace trickbit::envs
