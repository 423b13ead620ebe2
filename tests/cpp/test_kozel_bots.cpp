// The bots under the sanitizers, on every deck, with their features' rows and the match equity
// checked.
#include "check.hpp"
#include "trickbit/kozel/bots/advice.hpp"
#include "trickbit/kozel/bots/choices.hpp"
#include "trickbit/kozel/bots/search.hpp"

using namespace trickbit;
using namespace trickbit::kozel;

void check_equity() {
  for (int own : {1, 2, 11, 12, 100})
    for (int other : {1, 3, 12, 100})
      for (int factor : {1, 2, 1 << 20}) {
        const MatchEquity equity(own, other, factor, 0);
        for (int margin = -100; margin < 100; ++margin)
          CHECK(equity.of(margin) < equity.of(margin + 1));
      }
  // With two penalties to spare, a heavy loss is hardly worse than a light one.
  const MatchEquity last(2, 12, 1, 0);
  CHECK(last.of(-2) - last.of(-6) < (last.of(6) - last.of(2)) / 10);
}

// Guesses put each unseen card with each seat as often as weighing every deal says.
void check_belief(const View& view, const PolicyNetwork& network) {
  Stop stop;
  const Sampler sampler(view, Policy{}, stop);
  double exact[kSeats][64] = {}, guessed[kSeats][64] = {}, exact_total = 0, guessed_total = 0;
  const auto add = [](double (&to)[kSeats][64], const Hand* hands, double weight) {
    for (int seat = 0; seat < kSeats; ++seat)
      for (Card card : Each(hands[seat])) to[seat][card] += weight;
  };
  for (u64 rank = 0; rank < sampler.ranks(); ++rank) {
    Hand hands[kSeats];
    CHECK(sampler.get(rank, hands));
    double weight = 1;
    for (int seat = 0; seat < kSeats; ++seat)
      if (seat != view.seat) weight *= Likelihood(view, seat, network).of(hands[seat]).chance;
    add(exact, hands, weight);
    exact_total += weight;
  }
  Belief belief(view, Policy{}, network, stop);
  Random random(2, Purpose::kBot, 0);
  for (int i = 0; i < 3000; ++i) {
    const Guess guess = belief.guess(random);
    add(guessed, guess.hands, guess.weight);
    guessed_total += guess.weight;
  }
  for (int seat = 0; seat < kSeats; ++seat)
    for (Card card : Each(view.unseen))
      CHECK(std::abs(exact[seat][card] / exact_total - guessed[seat][card] / guessed_total) < 0.05);
}

// The last seat leaves the other team's ace of spades alone, which one who held a trump would not.
void check_likelihood(const PolicyNetwork& network) {
  const auto spade = [](int value) { return make_card(kSpades, value); };
  const auto heart = [](int value) { return bit(make_card(kHearts, value)); };
  const Hand trump = bit(make_card(kClubs, 8)), plain = bit(make_card(kDiamonds, 8));
  const Card discard = make_card(kDiamonds, 7);
  const Hand hands[kSeats] = {bit(spade(kAce)) | heart(7), bit(spade(7)) | heart(8),
                              bit(spade(kTen)) | trump, bit(discard) | plain};
  Line<State> deal(State(Rules(), hands, 0));
  for (Card card : {spade(kAce), spade(7), spade(kTen), discard}) deal.play(card);
  Likelihood last(View::of(deal, 1), 3, network);
  CHECK(last.of(plain).chance > 2 * last.of(trump).chance);
  CHECK(last.of(plain).careless < last.of(trump).careless);
}

// A card's logit in plain ints. The kernels' sums have 16 bits, and would differ if one wrapped.
int plain_logit(const View& view, Card card) {
  const Features features(view);
  const Hand same = view.now().rules.class_of(card);
  Rows<RowList<Features::kMostOfTable>> of_table;
  Rows<RowList<Features::kOfClass + Features::kOfCard>> of_card;
  features.of_table(of_table);
  features.of_class(of_card, same);
  features.of_card(of_card, card, same);
  const auto sum_of = [](const auto& weights, const auto& list, int unit) {
    int sum = 0;
    for (int i = 0; i < list.size; ++i) sum += weights[list.rows[i]][unit];
    return sum;
  };
  int first[Weights::kTableUnits], total = 0;
  for (int unit = 0; unit < Weights::kTableUnits; ++unit)
    first[unit] = std::max((sum_of(kFitted.table, of_table.visit, unit) + 1) >> 1, 0);
  for (int unit = 0; unit < Weights::kCardUnits; ++unit) {
    int dense = 0;
    for (int i = 0; i < Weights::kTableUnits; ++i) dense += first[i] * kFitted.dense[i][unit];
    const int second = ((dense + 16) >> 5) + sum_of(kFitted.card, of_card.visit, unit);
    total += std::max(second, 0) * kFitted.out[unit];
  }
  return total >> 5;
}

void check_tally() {
  Tally tally;
  tally.add(3, {4, 4, 0});
  tally.add(1, {0, 0, 0});
  CHECK(tally.mean(0) == 3 && tally.deals() == 1.6);
  CHECK(tally.variance(0, 1) == 0);
  CHECK(tally.variance(0, 2) == (9 * 1 + 1 * 9) / 16.0 &&
        tally.variance(0) == tally.variance(0, 2));
}

int main() {
  check_equity();
  check_tally();
  const simd::Path path = simd::widest();
  check_likelihood(PolicyNetwork(kFitted, path));
  const u16 decks[] = {kDeck24, kDeck28, kDeck32Sixes, kDeck36};
  Stop stop;
  for (u64 trial = 0; trial < 8; ++trial) {
    Random random(1, Purpose::kBot, trial);
    const Rules rules(decks[trial % 4], int(random.below(4)), trial % 3 ? 4 : 0);
    const PolicyNetwork network(kFitted, path), plain(kFitted, simd::Path::kScalar);
    Line<State> deal(Opening{rules}.deal(0, random));
    const Opening opening{rules, deal.now.hands[0]};
    CHECK(search_trump(opening, MatchEquity(), 8, random, stop, path) < 4);
    while (!deal.now.is_over()) {
      const View view = View::of(deal, deal.now.turn);
      // The policy network sees no more in an open deal than in the seat's own view.
      const Logits own = network(view), open = plain(opened(view, deal.now.hands));
      CHECK(std::equal(own.values, own.values + own.size, open.values));
      for (int i = 0; i < own.size; ++i) CHECK(own.values[i] == plain_logit(view, own.cards[i]));
      CHECK(holds(view.legal(), club_card(view)));
      const u64 playouts = deal.now.left == 12 ? 1500 : 20;
      CHECK(holds(view.legal(),
                  search_card(view, kDefaultPolicy, MatchEquity(), playouts, random, stop, path)));
      if (deal.now.left == 14) CHECK(advise(view, {}, {}, 1, random, stop, path).size == own.size);
      if (deal.now.left == 8) check_belief(view, network);
      deal.play(random.pick(view.legal()));
    }
  }
}
