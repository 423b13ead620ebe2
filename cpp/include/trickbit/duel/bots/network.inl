// One pass of the network. The cards are its rows: the leader's in order, and then the other's.

namespace trickbit::duel::network::TRICKBIT_PATH {

inline constexpr int kWidth = TRICKBIT_WIDTH;
inline constexpr int kParts = sizeof(Sums) / kWidth;  // the vectors in a row of sums
inline constexpr int kBlock = 8 / kParts;             // rows at a time, which fill 8 registers
inline constexpr int kValues = 16;  // a suit's bits, which are whole blocks on every path

typedef i16 Pairs __attribute__((vector_size(kWidth), may_alias));
typedef i32 Wide __attribute__((vector_size(kWidth), may_alias));
typedef u32 Wrapping __attribute__((vector_size(kWidth), may_alias));
typedef i16 Narrow __attribute__((vector_size(kWidth / 2), may_alias));
typedef u16 Slice __attribute__((vector_size(kWidth), may_alias));

inline constexpr int kSlices = kUnits * sizeof(u16) / kWidth;

struct Units {
  Slice of[kSlices];
};

// The products of 16-bit lanes, added in neighbouring pairs.
TRICKBIT_INLINE Wrapping multiply_pairs(Pairs a, Pairs b) {
#if TRICKBIT_WIDTH == 64
  return Wrapping(_mm512_madd_epi16(__m512i(a), __m512i(b)));
#elif TRICKBIT_WIDTH == 32
  return Wrapping(_mm256_madd_epi16(__m256i(a), __m256i(b)));
#elif defined(TRICKBIT_X86)
  return Wrapping(_mm_madd_epi16(__m128i(a), __m128i(b)));
#elif defined(TRICKBIT_NEON)
  const int16x8_t x = int16x8_t(a), y = int16x8_t(b);
  return Wrapping(vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y)));
#else
  Wrapping sums{};
  for (int i = 0; i < kWidth / 2; ++i) sums[i / 2] += u32(a[i] * b[i]);
  return sums;
#endif
}

// An assignment may be compiled to narrower moves than the path has.
TRICKBIT_INLINE void copy(const Sums& from, Sums& to) {
  for (int part = 0; part < kParts; ++part)
    reinterpret_cast<Wide*>(to.of)[part] = reinterpret_cast<const Wide*>(from.of)[part];
}

// Adds each row of inputs, times the matrix, to its row of sums. It works in whole blocks, so both
// arrays have spare rows after the last.
template <int kRows>
inline void add_products(const Matrix<kRows>& matrix, const void* inputs, int rows, Sums* sums) {
  const Pairs* const weights = reinterpret_cast<const Pairs*>(matrix.of);
  for (int row = 0; row < rows; row += kBlock) {
    const char* const block = static_cast<const char*>(inputs) + row * kRows * int{sizeof(i16)};
    Wrapping* const stored = reinterpret_cast<Wrapping*>(sums + row);
    Wrapping totals[8];
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) totals[i] = stored[i];
#pragma GCC unroll 2
    for (int pair = 0; pair < kRows / 2; ++pair) {
#pragma GCC unroll 8
      for (int i = 0; i < 8; ++i) {
        i32 two;
        std::memcpy(&two, block + (i / kParts * kRows / 2 + pair) * int{sizeof two}, sizeof two);
        totals[i] += multiply_pairs(Pairs(Wide{} + two), weights[pair * kParts + i % kParts]);
      }
    }
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) stored[i] = totals[i];
  }
}

// Scales a row of sums down to kUnits 16-bit numbers. A bias holds the half that rounds them.
TRICKBIT_INLINE void activate(const Sums& sums, int least, int most, void* out) {
  const Wide low = Wide{} + least, high = Wide{} + most;
#pragma GCC unroll 8
  for (int part = 0; part < kParts; ++part) {
    Wide scaled = reinterpret_cast<const Wide*>(sums.of)[part] >> kWeightBits;
    scaled = scaled < low ? low : scaled;
    scaled = scaled > high ? high : scaled;
    static_cast<Narrow*>(out)[part] = __builtin_convertvector(scaled, Narrow);
  }
}

struct Pass {
  static constexpr int kMostRows = State::kMostCards + kBlock;

  struct Heard {
    Units own, lower, higher;  // the last two are of its suit
  };

  int size;  // of a hand
  Card cards[State::kMostCards];
  u8 row_of[64];
  Heard heard[kMostRows];
  Sums sums[kMostRows];
};

inline void first_layer(const Weights& weights, const Position& position, Pass& pass) {
  const Features features(position);
  for (int side = 0, row = 0; side < kSeats; ++side) {
    i16 inputs[kHandSize + kBlock][kInputs];
    Sums* const sums = pass.sums + row;
    int held = 0;
    for (Card card : Each(position.hands[side])) {
      pass.cards[row] = card;
      pass.row_of[card] = u8(row++);
      features.write(side, card, inputs[held++]);
    }
    std::memset(inputs[held], 0, kBlock * sizeof inputs[0]);
    for (int i = 0; i < held + kBlock; ++i) copy(weights.first[side].bias, sums[i]);
    add_products(weights.first[side].matrix, inputs, held, sums);
  }
  // This is for the jokers, which hear nothing from a suit, and for the spare rows.
  std::memset(pass.heard, 0, size_t(2 * pass.size + kBlock) * sizeof pass.heard[0]);
  for (int row = 0; row < 2 * pass.size; ++row)
    activate(pass.sums[row], 0, kMostUnit, &pass.heard[row].own);
}

inline void hear_suits(Hand cards, Pass& pass) {
  for (int suit = 0; suit < 4; ++suit)
    for (int s = 0; s < kSlices; ++s) {
      Slice lower{}, higher{};
      for (Card card : Each(cards & suit_cards(suit)))
        higher += pass.heard[pass.row_of[card]].own.of[s];
      for (Card card : Each(cards & suit_cards(suit))) {
        Pass::Heard& heard = pass.heard[pass.row_of[card]];
        higher -= heard.own.of[s];
        heard.lower.of[s] = lower >> kSuitShift;
        heard.higher.of[s] = higher >> kSuitShift;
        lower += heard.own.of[s];
      }
    }
}

// What a card of each value hears from the cards of all suits, with the layer's bias.
inline void hear_values(const Dense<2 * kUnits>& dense, const Pass& pass, Sums* sums) {
  Units heard[kValues][2];
  for (int s = 0; s < kSlices; ++s) {
    Slice equal[kValues] = {}, lower{}, higher{};
    for (int row = 0; row < 2 * pass.size; ++row) {
      equal[value_of(pass.cards[row])] += pass.heard[row].own.of[s];
      higher += pass.heard[row].own.of[s];
    }
    for (int value = 0; value < kValues; ++value) {
      higher -= equal[value];
      heard[value][0].of[s] = lower >> kValueShift;
      heard[value][1].of[s] = higher >> kValueShift;
      lower += equal[value];
    }
  }
  for (int value = 0; value < kValues; ++value) copy(dense.bias, sums[value]);
  add_products(dense.matrix, heard, kValues, sums);
}

inline void last_layer(const Weights& weights, Pass& pass, Outputs* outputs) {
  for (int side = 0; side < kSeats; ++side) {
    const int first = side * pass.size;
    Units inputs[kHandSize + kBlock];
    for (int i = 0; i < pass.size + kBlock; ++i) {
      inputs[i] = pass.heard[first + i].own;
      copy(weights.last[side].bias, pass.sums[i]);
    }
    add_products(weights.last[side].matrix, inputs, pass.size, pass.sums);
    for (int i = 0; i < pass.size; ++i)
      activate(pass.sums[i], -kMostOutput, kMostOutput, outputs + pass.cards[first + i]);
  }
}

inline void run(const Weights& weights, const Position& position, Outputs* outputs) {
  Pass pass;
  pass.size = count(position.hands[0]);
  first_layer(weights, position, pass);
  for (const Layer& layer : weights.layers) {
    hear_suits(position.cards(), pass);
    Sums by_value[kValues];
    hear_values(layer.by_value, pass, by_value);
    for (int row = 0; row < 2 * pass.size; ++row)
      copy(by_value[value_of(pass.cards[row])], pass.sums[row]);
    add_products(layer.by_card, pass.heard, 2 * pass.size, pass.sums);
    for (int row = 0; row < 2 * pass.size; ++row)
      activate(pass.sums[row], 0, kMostUnit, &pass.heard[row].own);
  }
  last_layer(weights, pass, outputs);
}

}  // namespace trickbit::duel::network::TRICKBIT_PATH
