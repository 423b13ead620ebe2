// Piquet's solver against minimax, its views against other deals, and its vector kernel.
#include <vector>

#include "check.hpp"
#include "trickbit/piquet/account.hpp"
#include "trickbit/piquet/bots/search.hpp"
#include "trickbit/piquet/scores.hpp"

using namespace trickbit;
using namespace trickbit::piquet;

// Elder's margin, by every line.
int minimax(const Play& play) {
  if (play.is_over()) return play.total(kElder) - play.total(kYounger);
  int best = play.turn == kElder ? -999 : 999;
  for (Card card : Each(play.legal())) {
    Play next = play;
    next.play(card);
    best = play.turn == kElder ? std::max(best, minimax(next)) : std::min(best, minimax(next));
  }
  return best;
}

// One solver serves all, so a bound that held only for another score would show.
void test_solver() {
  Solver solver;
  int piques = 0;
  for (u64 index = 0; index < 1500; ++index) {
    Random random(1, index);
    const int size = 1 + int(random.below(5));
    Hand deck = index % 2 ? kDeck : kDeck & ~suit_cards(kHearts);
    const Hand hands[kSeats] = {take(deck, size, random), take(deck, size, random)};
    const bool pique_open = random.below(2);
    const u16 points[kSeats] = {u16(23 + random.below(7)), 0};
    const int won = pique_open ? kHandSize - size : int(random.below(u32(kHandSize + 1 - size)));
    const int leader = pique_open ? 0 : int(random.below(2));
    Play play = State::ending(hands, leader, won, points, pique_open).table;
    if (random.below(2)) play.play(random.pick(play.legal()));

    const int sign = play.turn == kElder ? 1 : -1;
    CHECK(solver.margin(play) == sign * minimax(play));
    const auto margins = solver.margins(play);
    for (Card card : Each(play.legal())) {
      Play next = play;
      next.play(card);
      CHECK(margins[card] == sign * minimax(next));
      piques += next.pique;
    }
  }
  CHECK(piques > 100);
}

State shuffled(u64 index) {
  const Rules rules{u8(index % 2), u8(index % 3 ? 1 : 4), u8(index % 5 ? 0 : 40)};
  State state = deal(2, index, rules);
  if (index % 4 > 1) return state;
  // Carte blanche, for each seat in turn.
  Random random(3, index);
  Hand plain = kDeck & ~kCourtCards;
  Hand hands[kSeats];
  hands[index % 4] = take(plain, kHandSize, random);
  Hand rest = plain | kCourtCards;
  hands[1 - index % 4] = take(rest, kHandSize, random);
  for (Card& card : state.talon) card = Card(lowest(take(rest, 1, random)));
  return State(hands, state.talon, rules);
}

// At every step of a deal, a sampled deal gives the seat the same view, and the bots a legal
// action.
void test_views_and_bots() {
  SearchBot bot;
  Stop stop;
  int differing = 0;
  for (u64 index = 0; index < 40; ++index) {
    Random random(4, index);
    Line<State> line(shuffled(index));
    while (!line.now.is_over()) {
      for (int seat : {kElder, kYounger}) {
        const View view(line, seat);
        const Line<State> other = Sampler(view).draw(random);
        CHECK(View(other, seat) == view);
        if (index < 12) CHECK(view_from(view) == view);
        differing += other.now != line.now;
      }
      const View view(line, line.now.turn());
      CHECK(view.legal.contains(textbook_action(view)));
      if (index < 8) CHECK(view.legal.contains(bot.choose(view, 2, index, stop)));
      line.play(view.legal[int(random.below(u32(view.legal.size())))]);
    }
  }
  CHECK(differing > 1500);
}

// An account with one thing changed is refused, or is that of another true view.
void test_false_accounts() {
  int refused = 0;
  for (u64 index = 0; index < 1500; ++index) {
    Random random(6, index);
    Line<State> line(shuffled(index));
    for (u32 steps = random.below(30); steps > 0; --steps)
      line.play(line.now.legal()[int(random.below(u32(line.now.legal().size())))]);
    View account(line, int(random.below(2)));
    const Card card = random.below(4) ? random.pick(kDeck) : kNoCard;
    Contest& contest = account.declared.contests[random.below(kClasses)];
    switch (random.below(6)) {
      case 0: account.talon[random.below(kTalonSize)] = card; break;
      case 1: account.history[random.below(account.length + 1u)] = card; break;
      case 2: account.history[random.below(account.length + 1u)] = u8(kDraw + card % 8); break;
      case 3: contest.shown[random.below(2)] ^= bit(card) & kDeck; break;
      case 4: account.dealt[account.other()] ^= bit(card) & kDeck; break;
      default: account.declared.blanche[account.other()] ^= kBlancheScore;
    }
    const std::optional<View> view = view_from(account);
    refused += !view;
    if (view) CHECK(View(Sampler(*view).draw(random), view->seat) == *view);
  }
  CHECK(refused > 750);
}

void test_scores() {
  Random random(5, 0);
  std::vector<Hand> hands{0, kDeck, value_cards(7) | value_cards(8) | value_cards(9)};
  while (hands.size() < 5001)
    hands.push_back(kDeck & (random.next64() | (hands.size() % 2 ? random.next64() : 0)));
  Stop stop;
  const Strided all = Strided::of(hands.data(), hands.size());
  std::vector<HandScores> found(hands.size());
  using simd::Path;
  for (Path path : {Path::kScalar, Path::kNeon, Path::kAvx2, Path::kAvx512}) {
    if (!simd::runs(simd::widest(), path)) continue;
    found.assign(hands.size(), {});
    CHECK(scores(path, all, found.data(), 1, stop) == hands.size());
    for (size_t i = 0; i < hands.size(); ++i) {
      const Holdings held = holdings(hands[i]);
      const u8 blanche = is_blanche(hands[i]) ? kBlancheScore : 0;
      CHECK(found[i] == HandScores{blanche, held[0].score, held[1].score, held[2].score});
    }
    hands[77] ^= bit(make_card(kHearts, 6));
    CHECK(scores(path, all, found.data(), 1, stop) == 77);
    hands[77] &= kDeck;
  }
}

int main() {
  test_solver();
  test_views_and_bots();
  test_false_accounts();
  test_scores();
}
