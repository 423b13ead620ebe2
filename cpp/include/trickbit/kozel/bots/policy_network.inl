// The policy network's arithmetic. Sums are unsigned, so that they wrap alike on every platform.

namespace trickbit::kozel::TRICKBIT_PATH {

typedef u16 UnitSums __attribute__((vector_size(TRICKBIT_WIDTH), may_alias));
typedef i16 UnitValues __attribute__((vector_size(TRICKBIT_WIDTH), may_alias));

template <int kUnits>
struct Layer {
  static constexpr int kParts = kUnits * sizeof(i16) / TRICKBIT_WIDTH;

  UnitSums parts[kParts] = {};

  TRICKBIT_INLINE void add(const i16 (&row)[kUnits], u16 times = 1) {
#pragma GCC unroll 16
    for (int p = 0; p < kParts; ++p) parts[p] += reinterpret_cast<const UnitSums*>(row)[p] * times;
  }

  template <int kMost>
  TRICKBIT_INLINE void add_rows(const i16 (*rows)[kUnits], const RowList<kMost>& list) {
#pragma GCC unroll 40
    for (int i = 0; i < list.size; ++i) add(rows[list.rows[i]]);
  }

  // Divides by a power of two, and rounds.
  template <int kDivisor>
  TRICKBIT_INLINE void shrink() {
#pragma GCC unroll 16
    for (UnitSums& part : parts)
      part = UnitSums(UnitValues(part + u16{kDivisor / 2}) >> lowest(kDivisor));
  }

  TRICKBIT_INLINE void rectify(i16 (&units)[kUnits]) const {
#pragma GCC unroll 16
    for (int p = 0; p < kParts; ++p) {
      const UnitValues part = UnitValues(parts[p]);
      reinterpret_cast<UnitValues*>(units)[p] = part > 0 ? part : 0;
    }
  }
};

inline void weigh(const Weights& weights, const View& view, Logits& logits) {
  const Features features(view);
  Rows<RowList<Features::kMostOfTable>> of_table;
  features.of_table(of_table);
  Layer<Weights::kTableUnits> first;
  first.add_rows(weights.table, of_table.visit);
  first.shrink<Weights::kRowOne / Weights::kUnitOne>();
  alignas(64) i16 table_units[Weights::kTableUnits];
  first.rectify(table_units);

  Layer<Weights::kCardUnits> shared;
#pragma GCC unroll 4
  for (int i = 0; i < Weights::kTableUnits; ++i) shared.add(weights.dense[i], u16(table_units[i]));
  shared.shrink<Weights::kUnitOne * Weights::kDenseOne / Weights::kRowOne>();

  const Hand legal = view.now().legal();
  int best_key = INT32_MIN;
  for (Hand rest = legal; rest;) {
    const Hand same = view.now().rules.class_of(Card(lowest(rest)));
    Rows<RowList<Features::kOfClass>> of_class;
    features.of_class(of_class, same);
    Layer<Weights::kCardUnits> common = shared;
    common.add_rows(weights.card, of_class.visit);
    for (Card card : Each(rest & same)) {
      Rows<RowList<Features::kOfCard>> of_card;
      features.of_card(of_card, card, same);
      Layer<Weights::kCardUnits> second = common;
      second.add_rows(weights.card, of_card.visit);
      alignas(64) i16 card_units[Weights::kCardUnits];
      second.rectify(card_units);
      int total = 0;
#pragma GCC unroll 1
      for (int i = 0; i < Weights::kCardUnits; ++i) total += card_units[i] * weights.out[i];
      const int place = count(legal & (bit(card) - 1));
      const int logit = total >> lowest(Weights::kRowOne * Weights::kOutOne / Logits::kPerNat);
      logits.cards[place] = card;
      logits.values[place] = logit;
      best_key = std::max(best_key, logit * 16 + place);
    }
    rest &= ~same;
  }
  logits.size = count(legal);
  logits.best = best_key & 15;
}

}  // namespace trickbit::kozel::TRICKBIT_PATH
