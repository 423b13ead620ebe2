// The policy network for kozel_training.py, which builds and loads this file. A deal is a row of
// `native.pack(states, history=True)`.
#include "trickbit/kozel/bots/policy_network.hpp"
#include "trickbit/native.hpp"

using namespace trickbit;
using namespace trickbit::kozel;
using native::v1::KozelDeal;

namespace {

const simd::Path kPath = simd::widest();

constexpr int kOfCard = Features::kOfClass + Features::kOfCard;

template <class Rows>
void of_card(const Features& features, const View& view, Card card, Rows& rows) {
  const Hand same = view.now().rules.class_of(card);
  features.of_class(rows, same);
  features.of_card(rows, card, same);
}

// The random bits of a deal's next card, whichever cards came before it.
u32 word(const View& view, u64 luck) {
  const u64 mixed = (luck + view.now().left) * 0x9E3779B97F4A7C15;
  return u32((mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93 >> 32);
}

View open_view(const KozelDeal& deal) { return View::of(deal, 0, kAllCards); }

// Stands in for Rows, and writes each run as its first row and the levels of its digits.
struct Runs {
  static constexpr int kWidth = 8;

  int* out;
  int next_run = 0;

  template <class... Digits>
  void add(Digits... digits) {
    const int run[kWidth] = {next_run, digits.levels...};
    out = std::copy_n(run, kWidth, out);
    next_run += (digits.levels * ...);
  }
};

}  // namespace

extern "C" {

// In the order of the fields of `Shape`.
void shape(int* out) {
  for (int value : {Features::kVersion, Features::kTableRows, Features::kCardRows,
                    Features::kMostOfTable, kOfCard, Weights::kTableUnits, Weights::kCardUnits,
                    Weights::kRowOne, Weights::kDenseOne, Weights::kOutOne, Logits::kPerNat})
    *out++ = value;
}

// The runs of both layers, some more than once. The hand on turn must hold a trump.
void runs(const KozelDeal* deal, int* table_runs, int* card_runs) {
  const View view = open_view(*deal);
  Runs table{table_runs}, card{card_runs};
  Features(view).of_table(table);
  of_card(Features(view), view, Card(lowest(view.now().legal())), card);
}

// Each deal's legal cards and their logits, in rows of kLargestHand whose rest is left as it is,
// and the card that its luck draws.
void logits(const Weights* weights, const KozelDeal* deals, int n, const u64* luck, Card* cards,
            float* values, Card* drawn) {
  const PolicyNetwork network(*weights, kPath);
  for (int i = 0; i < n; ++i) {
    const View view = open_view(deals[i]);
    const Logits found = network(view);
    drawn[i] = found.draw(word(view, luck[i]));
    std::copy_n(found.cards, found.size, cards + i * kLargestHand);
    std::copy_n(found.values, found.size, values + i * kLargestHand);
  }
}

// The rows of each deal's table, and of each card in its row of `cards` but for zeros.
void features(const KozelDeal* deals, int n, const Card* cards, u16* table_rows, u16* card_rows) {
  for (int i = 0; i < n; ++i) {
    const View view = open_view(deals[i]);
    const Features features(view);
    Rows<RowList<Features::kMostOfTable>> table;
    features.of_table(table);
    std::copy_n(table.visit.rows, table.visit.size, table_rows + i * Features::kMostOfTable);
    for (int place = 0; place < kLargestHand; ++place)
      if (const Card card = cards[i * kLargestHand + place]) {
        Rows<RowList<kOfCard>> rows;
        of_card(features, view, card, rows);
        card_rows = std::copy_n(rows.visit.rows, kOfCard, card_rows);
      }
  }
}

// Plays each deal to its end by the network, and gives team 0's margins of penalties and of points.
void play_out(const Weights* weights, const KozelDeal* deals, int n, const u64* luck,
              float* margins) {
  const PolicyNetwork network(*weights, kPath);
  for (int i = 0; i < n; ++i) {
    View table = open_view(deals[i]);
    while (!table.now().is_over()) table.see(network.card(table, word(table, luck[i])));
    const State& end = table.now();
    *margins++ = float(final_value(end, Objective::kPenalty, 0));
    *margins++ = end.caught() ? 0 : float(end.points[0] - end.points[1]);
  }
}
}
