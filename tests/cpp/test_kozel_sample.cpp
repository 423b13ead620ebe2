// The sampler's numbering of deals against plain enumeration, under mild and harsh policies.
#include <set>

#include "check.hpp"
#include "trickbit/kozel/sample.hpp"

using namespace trickbit;
using namespace trickbit::kozel;
using Hands = std::array<Hand, kSeats>;

// Gives the unseen cards out in every way, and keeps the deals in which the play was legal.
void enumerate(const View& view, const Policy& policy, Hands dealt, Hand rest,
               std::set<Hands>& out) {
  const State& start = view.line.start;
  if (rest) {
    for (size_t seat = 0; seat < kSeats; ++seat) {
      Hands more = dealt;
      more[seat] |= bit(lowest(rest));
      if (count(more[seat]) <= start.left / kSeats)
        enumerate(view, policy, more, without_lowest(rest), out);
    }
    return;
  }
  if (!stands(start.rules, policy, dealt.data())) return;
  State state(start.rules, dealt.data(), start.turn, start.barred);
  for (int i = 0; i < view.line.length; ++i) {
    if (!has(state.legal(), view.line.cards[i])) return;
    state.play(view.line.cards[i]);
  }
  out.insert({state.hands[0], state.hands[1], state.hands[2], state.hands[3]});
}

Hands shuffled(const Rules& rules, const Policy& policy, Random& random) {
  Hands hands;
  do {
    Hand rest = rules.deck();
    for (Hand& hand : hands)
      for (hand = 0; count(hand) < rules.hand_size(); rest &= ~hand) hand |= bit(random.pick(rest));
  } while (!stands(rules, policy, hands.data()));
  return hands;
}

int main() {
  const Policy policies[] = {
      {}, kDefaultPolicy, {24, true, 4, false, true, true}, {0, false, 3, true}};
  const u16 decks[] = {kDeck24, kDeck32Sevens, kDeck36};
  int empty = 0, narrowed = 0;
  Stop stop;
  for (u64 trial = 0; trial < 400; ++trial) {
    Random random(1, Purpose::kSample, trial);
    const Rules rules(decks[trial % 3], int(random.below(4)), 0);
    const Policy& policy = policies[trial % 4];
    // One deal in eight is not screened, so that some views have no deal at all.
    const Hands hands = shuffled(rules, trial % 32 < 4 ? Policy{} : policy, random);
    Line<State> deal(State(rules, hands.data(), int(random.below(4)), int(random.below(4))));
    for (const u32 left = random.below(13); deal.now.left > left;)
      deal.play(random.pick(deal.now.legal()));
    const View view = View::of(deal, int(random.below(4)), bit(random.pick(rules.deck())));

    Hands known, got;
    for (size_t seat = 0; seat < kSeats; ++seat)
      known[seat] = view.now().hands[seat] | view.spent[seat];
    std::set<Hands> wanted, sampled, counted;
    enumerate(view, policy, known, view.unseen, wanted);
    const Sampler sampler(view, policy, stop);
    for (u64 rank = 0; rank < sampler.ranks(); ++rank)
      if (sampler.get(rank, got.data())) CHECK(sampled.insert(got).second);
    const StandingLayouts standing(view, policy, stop);
    for (u64 rank = 0; rank < standing.size(); ++rank) {
      standing.get(rank, got.data());
      CHECK(counted.insert(got).second);
    }
    CHECK(sampled == wanted && counted == wanted && sampler.empty() == wanted.empty());
    empty += wanted.empty(), narrowed += wanted.size() < Layouts(view, {}).size();
  }
  // Whole deals are too many to list, but the two ways of counting must agree on them.
  for (u64 trial = 0; trial < 12; ++trial) {
    Random random(2, Purpose::kSample, trial);
    const Rules rules(decks[trial % 3], int(random.below(4)), 0);
    const Policy policy{0, true, u8(4 + trial % 2), trial < 6, true, true};
    const Hands hands = shuffled(rules, policy, random);
    Line<State> deal(State(rules, hands.data(), 0, 2));
    while (deal.length < trial) deal.play(random.pick(deal.now.legal()));
    const View view = View::of(deal, int(trial % 4));
    const Layouts layouts(view, policy);
    CHECK(layouts.size() > 1000 && layouts.size() == StandingLayouts(view, policy, stop).size());
    Hands got;
    for (u64 rank = 0; rank < layouts.size(); rank += layouts.size() / 500)
      CHECK(!layouts.get<1>({rank}, got.data()) && view.agrees(got.data()));
  }
  CHECK(empty > 5 && narrowed > 50);
}
