// What trickbit.native's exported functions do. Only the package compiles this.
#pragma once

#include "trickbit/duel/observation.hpp"
#include "trickbit/duel/playouts.hpp"
#include "trickbit/duel/solve_many.hpp"
#include "trickbit/kozel/observation.hpp"
#include "trickbit/kozel/playouts.hpp"
#include "trickbit/kozel/sample.hpp"
#include "trickbit/kozel/solver.hpp"
#include "trickbit/native.hpp"
#include "trickbit/tricks/observation.hpp"
#include "trickbit/tricks/playouts.hpp"
#include "trickbit/tricks/sample.hpp"
#include "trickbit/tricks/solver.hpp"
#include "trickbit/tricks/states.hpp"

namespace trickbit::native::v1 {

static_assert(kozel::kTeamOnTurn == duel::kPlayerOnTurn);
static_assert(kozel::kTeamOnTurn == tricks::kTeamOnTurn);

inline KozelView view_of(const kozel::View& view, const kozel::Policy& screen) {
  return {view, screen};
}

inline KozelDeal deal_of(const Line<kozel::State>& line, Hand shown, const kozel::Policy& screen) {
  return {line, shown, screen};
}

inline TricksDeal deal_of(const Line<tricks::State>& line) { return {line}; }

struct KozelSolver {
  kozel::Solver solver;

  // Null if memory runs out.
  static KozelSolver* make(simd::Path path) noexcept try {
    return new KozelSolver{kozel::Solver(path)};
  } catch (const std::bad_alloc&) {
    return nullptr;
  }

  // No limit is ever set, so every search has an answer.
  int value(const KozelState& state, int objective, int team) {
    return *solver.value(state, kozel::Objective(objective), kozel::team_for(state, team));
  }

  bool reaches(const KozelState& state, int at_least, int objective, int team) {
    const int asked = kozel::team_for(state, team);
    return *solver.reaches(state, kozel::Objective(objective), asked, at_least);
  }

  Card best(const KozelState& state, int objective) {
    return state.is_over() ? kNoCard : solver.best(state, kozel::Objective(objective))->card;
  }

  void move_values(const KozelState& state, int objective, i8* out) {
    solver.move_values(state, kozel::Objective(objective), out);
  }
};

struct KozelSampler {
  KozelView view;
  kozel::Sampler sampler;
  kozel::SampleStream stream;

  // Null if no deal agrees with the view, or if memory runs out.
  static KozelSampler* make(const KozelView& view, u64 seed) noexcept try {
    Stop never;
    std::unique_ptr<KozelSampler> made(
        new KozelSampler{view, kozel::Sampler(view, view.screen, never), {seed, 0}});
    return made->sampler.empty() ? nullptr : made.release();
  } catch (const std::bad_alloc&) {
    return nullptr;
  }

  KozelState draw() { return view.with_hands(stream.next(sampler)); }
};

struct TricksSolver {
  tricks::Solver solver;

  // Null if memory runs out.
  static TricksSolver* make(simd::Path path) noexcept try {
    return new TricksSolver{tricks::Solver(path)};
  } catch (const std::bad_alloc&) {
    return nullptr;
  }

  int value(const TricksState& state, int team) {
    return *solver.value(state, state.team_meant(team));
  }

  bool reaches(const TricksState& state, int at_least, int team) {
    return *solver.reaches(state, state.team_meant(team), at_least);
  }

  Card best(const TricksState& state, int team, i16* values) {
    return state.is_over() ? kNoCard : solver.best(state, state.team_meant(team), values)->card;
  }
};

struct TricksSampler {
  TricksState now;
  tricks::Sampler sampler;
  u64 seed, drawn = 0;

  // Null if no deal agrees with the view, or if memory runs out.
  static TricksSampler* make(const TricksView& view, u64 seed) noexcept try {
    if (!view.is_possible()) return nullptr;
    return new TricksSampler{view.now(), tricks::Sampler(view), seed};
  } catch (const std::bad_alloc&) {
    return nullptr;
  }

  TricksState draw() {
    TricksState guess = now;
    sampler.draw(seed, drawn, guess.hands);
    ++drawn;
    return guess;
  }
};

template <class State>
bool play_if_legal(State& state, int card) {
  if (card != u8(card) || !holds(state.legal(), u8(card))) return false;
  state.play(Card(card));
  return true;
}

inline void playouts(simd::Path path, const KozelState* states, size_t n, size_t each,
                     int objective, int team, u64 seed, i8* out) {
  Stop never;
  kozel::playouts(path, states, n, each, kozel::Objective(objective), team, seed, out, 1, never);
}

inline void playouts(simd::Path path, const DuelState* states, size_t n, size_t each, int player,
                     u64 seed, i16* out) {
  Stop never;
  duel::playouts(path, states, n, each, player, seed, out, 1, never);
}

inline void playouts(simd::Path path, const TricksState* states, size_t n, size_t each, int team,
                     u64 seed, i16* out) {
  Stop never;
  tricks::playouts(path, states, n, each, team, seed, out, 1, never);
}

inline void write_observation(simd::Path path, const TricksView& view, u8* out) {
  tricks::observe(view).write(path, out);
}

inline void write_observation(simd::Path path, const KozelView& view, u8* out) {
  kozel::observe(view).write(path, out);
}

inline void write_observation(simd::Path path, const DuelDeal& deal, int seat, u8* out) {
  duel::observe(deal, seat).write(path, out);
}

// False if the position needs more memory than the limit, or than there is.
inline bool move_values(simd::Path path, const DuelState& state, u64 memory_limit,
                        i16* out) noexcept try {
  if (state.is_over()) return true;
  if (duel::solve_memory(state) > memory_limit) return false;
  Stop never;
  const duel::MoveValues values = *duel::move_values(path, state, never);
  for (Card card : Each(values.cards)) *out++ = i16(values.of[card]);
  return true;
} catch (const std::bad_alloc&) {
  return false;
}

}  // namespace trickbit::native::v1
