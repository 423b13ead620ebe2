// Point-trick views, samples and playouts, on invented games.
#include <cmath>
#include <map>

#include "check.hpp"
#include "trick_games.hpp"
#include "trickbit/tricks/playouts.hpp"
#include "trickbit/tricks/sample.hpp"

using namespace trickbit;
using namespace trickbit::tricks;

namespace {

using Hands = std::array<Hand, kMostSeats>;

Line<State> played_at_random(const State& start, int cards, Random& random) {
  Line<State> line(start);
  for (int i = 0; i < cards && !line.now.is_over(); ++i) line.play(random.pick(line.now.legal()));
  return line;
}

// Whether the cards played were legal, if the seats now hold these hands.
bool replays(const View& view, const Hands& hands) {
  State state = view.revealed(hands.data()).line.start;
  for (int i = 0; i < view.line.length; ++i) {
    if (!has(state.legal(), view.line.cards[i])) return false;
    state.play(view.line.cards[i]);
  }
  return true;
}

// Tries each place for each unseen card, and keeps the deals in which the play was legal.
void list_deals(const View& view, Hand rest, Hands hands, std::map<Hands, int>& found) {
  if (!rest) {
    for (int seat = 0; seat < view.seats(); ++seat)
      if (count(hands[size_t(seat)]) != view.hand_size(seat)) return;
    CHECK(view.agrees(hands.data()) == replays(view, hands));
    if (replays(view, hands)) found[hands] = 0;
    return;
  }
  list_deals(view, without_lowest(rest), hands, found);
  for (int seat = 0; seat < view.seats(); ++seat) {
    if (count(hands[size_t(seat)]) == view.hand_size(seat)) continue;
    Hands more = hands;
    more[size_t(seat)] |= bit(lowest(rest));
    list_deals(view, without_lowest(rest), more, found);
  }
}

void samples_are_uniform_among_the_deals_that_replay() {
  double chi_square = 0, freedom = 0;
  for (u64 i = 0; i < 150; ++i) {
    Random random(1, i);
    const Rules rules = invented(random, 5);
    const int cards = std::min(count(rules.deck()) - 8, 5 * rules.seats - 1);
    const Line<State> deal = played_at_random(dealt(rules, 5, random), cards, random);
    const View view =
        View::of(deal, int(random.below(rules.seats)), i % 3 ? 0 : bit(random.pick(rules.deck())));
    CHECK(view.agrees(deal.now.hands));
    std::map<Hands, int> drawn;
    list_deals(view, view.unseen, std::to_array(view.now().hands), drawn);

    constexpr int kEach = 10;
    const Sampler sampler(view);
    for (size_t n = 0; n < kEach * drawn.size(); ++n) {
      Hands hands{};
      sampler.draw(i, n, hands.data());
      CHECK(drawn.contains(hands));
      ++drawn[hands];
    }
    for (const auto& [hands, times] : drawn) chi_square += std::pow(times - kEach, 2) / kEach;
    freedom += double(drawn.size()) - 1;
  }
  CHECK(freedom > 2000 && std::abs(chi_square - freedom) < 4 * std::sqrt(2 * freedom));
}

// With cards out of play, the number of deals passes 64 bits.
void the_largest_views_give_deals_that_agree() {
  for (u64 i = 0; i < 30; ++i) {
    Random random(2, i);
    const Line<State> deal =
        played_at_random(dealt(invented(random, 13), 10, random), int(i), random);
    const View view = View::of(deal, 0);
    Hands hands{};
    Sampler(view).draw(2, i, hands.data());
    CHECK(view.agrees(hands.data()) && replays(view, hands));
  }
}

// Groups hold one state, or states of one game at all depths, or now and then another game's.
void every_path_plays_alike() {
  Stop stop;
  for (u64 i = 0; i < 60; ++i) {
    Random random(3, i);
    const Rules rules = i % 4 ? invented(random, kLargestHand) : belote(int(i / 4 % 4));
    const int largest = std::min(kLargestHand, count(rules.deck()) / rules.seats);
    std::vector<State> states;
    for (u64 n = i % 2 ? 70 : 1; n > 0; --n) {
      const State start = random.below(20) ? dealt(rules, largest - int(random.below(3)), random)
                                           : dealt(skat(0, 1), 10, random);
      states.push_back(
          played_at_random(start, int(random.below(i % 3 ? 6 : start.left + 1u)), random).now);
    }
    const size_t each = i % 2 ? 3 : 500;
    const auto values = [&](simd::Path path) {
      std::vector<i16> out(states.size() * each);
      playouts(path, states.data(), states.size(), each, int(i % 5 % 3) - 1, i, out.data(), 1,
               stop);
      return out;
    };
    const std::vector<i16> wanted = values(simd::Path::kScalar);
    for (simd::Path path : {simd::Path::kNeon, simd::Path::kAvx2, simd::Path::kAvx512})
      if (simd::runs(simd::widest(), path)) CHECK(values(path) == wanted);
  }
}

}  // namespace

int main() {
  samples_are_uniform_among_the_deals_that_replay();
  the_largest_views_give_deals_that_agree();
  every_path_plays_alike();
}
