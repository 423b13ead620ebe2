// Random matches of both games under random house rules, for the sanitizers to watch.
#include "check.hpp"
#include "trickbit/duel/match.hpp"
#include "trickbit/kozel/match.hpp"

using namespace trickbit;

namespace {

kozel::MatchRules any_rules(Random& random) {
  constexpr u16 kDecks[] = {kozel::kDeck24, kozel::kDeck28, kozel::kDeck32Sevens, kozel::kDeck36};
  kozel::MatchRules rules;
  rules.play = kozel::Rules(kDecks[random.below(4)], kClubs, 4 * int(random.below(2)));
  rules.policy.team_queens = random.below(2);
  rules.trump = kozel::TrumpRule(random.below(7));
  rules.first_trump = kozel::TrumpRule(random.below(8));
  rules.eggs = kozel::Eggs(random.below(3));
  rules.on_request = random.below(2);
  rules.new_trump = random.below(2);
  rules.limit = int(random.below(4)) - 1;
  rules.fine = int(random.below(3));
  return rules;
}

void kozel_match(u64 seed) {
  Random random(seed, Purpose::kBot, 0);
  kozel::Match match(any_rules(random), {});
  while (!match.is_over()) {
    if (match.needs_deal()) {
      match.shuffle(seed);
    } else if (const Action action = Action(random.below(72)); match.allows(action)) {
      match.act(action);
    }
  }
  int totals[2] = {};
  for (const Event& event : match.events)
    if (event.kind == Event::kFined) totals[event.side] += event.value;
  for (const kozel::Result& result : match.results)
    totals[0] += result.penalties[0], totals[1] += result.penalties[1];
  CHECK(totals[0] == match.penalties[0] && totals[1] == match.penalties[1]);
  CHECK(totals[match.winner] < 12 && totals[1 - match.winner] >= 12);
  CHECK(match.events.back().kind == Event::kMatchWon);
}

void duel_match(u64 seed) {
  Random random(seed, Purpose::kBot, 0);
  duel::Match match({1 + random.below(1500), random.below(2) == 0, random.below(2) == 0}, {});
  while (!match.is_over()) {
    if (match.needs_deal()) match.shuffle(seed);
    match.play(random.pick(match.legal()));
  }
  CHECK(match.points(match.winner) >= match.rules.target);
  CHECK(match.results.size() == match.dealt.size());
  for (size_t i = 2; i < match.dealt.size(); ++i)
    CHECK(i % 4 < 2 || match.dealt[i].hands[0] == match.dealt[i - 2].hands[1]);
}

}  // namespace

int main() {
  for (u64 seed = 0; seed < 300; ++seed) kozel_match(seed), duel_match(seed);
}
