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

int main() {
  check_equity();
  const simd::Path path = simd::widest();
  const u16 decks[] = {kDeck24, kDeck28, kDeck32Sixes, kDeck36};
  Stop stop;
  for (u64 trial = 0; trial < 8; ++trial) {
    Random random(1, Purpose::kBot, trial);
    const Rules rules(decks[trial % 4], int(random.below(4)), trial % 3 ? 4 : 0);
    const PolicyNetwork network(kFitted, rules, path), plain(kFitted, rules, simd::Path::kScalar);
    Line<State> deal(Opening{rules}.deal(0, random));
    const Opening opening{rules, deal.now.hands[0]};
    CHECK(search_trump(opening, MatchEquity(), 8, random, stop, path) < 4);
    while (!deal.now.is_over()) {
      const View view = View::of(deal, deal.now.turn);
      // The policy network sees no more in an open deal than in the seat's own view.
      const Logits own = network(view), open = plain(opened(view, deal.now.hands));
      CHECK(std::equal(own.values, own.values + own.size, open.values));
      CHECK(holds(view.legal(), club_card(view)));
      const u64 playouts = deal.now.left == 12 ? 1500 : 20;
      CHECK(holds(view.legal(),
                  search_card(view, kDefaultPolicy, MatchEquity(), playouts, random, stop, path)));
      if (deal.now.left == 14) CHECK(advise(view, {}, {}, 1, random, stop, path).size == own.size);
      deal.play(random.pick(view.legal()));
    }
  }
}
