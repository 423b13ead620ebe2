// The step from one layer to the next.
//
// A lane is what the leader keeps after leading, and its slots are the cards that may have been
// led. The minimum over replies then reads whole rows of the layer below, one vector for all slots.
// A transpose turns a square of minima into rows of the new layer, where the maximum is taken.

namespace trickbit::duel::table::TRICKBIT_PATH {

inline constexpr size_t kWidth = TRICKBIT_WIDTH;
inline constexpr size_t kBlock = 16;  // shuffles are cheap only within blocks of this size
inline constexpr size_t kSquare = kWidth * kWidth + 64;  // padded, to spread over the cache's sets
inline constexpr int kMostSlots = 10;                    // at once: each has a register
inline constexpr size_t kGroup = 128;  // responder's subsets whose strips share the cache

typedef u8 Bytes __attribute__((vector_size(TRICKBIT_WIDTH), may_alias));
typedef u8 Block __attribute__((vector_size(16), may_alias));

TRICKBIT_INLINE Bytes& vector_at(u8* bytes) { return *reinterpret_cast<Bytes*>(bytes); }
TRICKBIT_INLINE Bytes vector_at(const u8* bytes) { return *reinterpret_cast<const Bytes*>(bytes); }
TRICKBIT_INLINE Bytes least(Bytes a, Bytes b) { return a < b ? a : b; }
TRICKBIT_INLINE Bytes most(Bytes a, Bytes b) { return a > b ? a : b; }

// Interleaves the low or the high halves of each block.
template <size_t kHalf, size_t... kLane>
TRICKBIT_INLINE Bytes zip(Bytes a, Bytes b, std::index_sequence<kLane...>) {
#define TRICKBIT_SOURCE (kLane / 16 * 16 + kHalf * 8 + kLane % 16 / 2 + kLane % 2 * kWidth)
#if defined(__clang__)
  return __builtin_shufflevector(a, b, TRICKBIT_SOURCE...);
#else
  return __builtin_shuffle(a, b, Bytes{TRICKBIT_SOURCE...});
#endif
#undef TRICKBIT_SOURCE
}

TRICKBIT_INLINE void zip(Bytes& a, Bytes& b) {
  const Bytes low = zip<0>(a, b, std::make_index_sequence<kWidth>());
  b = zip<1>(a, b, std::make_index_sequence<kWidth>());
  a = low;
}

// Stores a row of a square with its blocks already transposed, which costs no shuffle.
TRICKBIT_INLINE u8* row_in(u8* square, size_t row) {
  return square + row % kBlock * kWidth + row / kBlock * kBlock;
}

TRICKBIT_INLINE void store_row(u8* to, Bytes row) {
#pragma GCC unroll 4
  for (size_t b = 0; b < kWidth / kBlock; ++b)
    *reinterpret_cast<Block*>(to + b * kBlock * kWidth) = reinterpret_cast<const Block*>(&row)[b];
}

// Finishes the transpose of a square, and raises the strip's rows at `offsets` to its rows.
TRICKBIT_INLINE void raise_rows(const u8* square, const u32* offsets, u8* strip) {
#pragma GCC unroll 1
  for (size_t first = 0; first < kWidth; first += kBlock) {
    const u8* from = square + first * kWidth;
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; ++half) {
      Bytes v[8];
#pragma GCC unroll 8
      for (size_t i = 0; i < 8; ++i) {
        Bytes low = vector_at(from + i * kWidth), high = vector_at(from + (i + 8) * kWidth);
        zip(low, high);
        v[i] = half ? high : low;
      }
      zip(v[0], v[4]);
      zip(v[1], v[5]);
      zip(v[2], v[6]);
      zip(v[3], v[7]);
      zip(v[0], v[2]);
      zip(v[1], v[3]);
      zip(v[4], v[6]);
      zip(v[5], v[7]);
      zip(v[0], v[1]);
      zip(v[2], v[3]);
      zip(v[4], v[5]);
      zip(v[6], v[7]);
#pragma GCC unroll 8
      for (size_t i = 0; i < 8; ++i) {
        Bytes& row = vector_at(strip + offsets[first + 8 * half + i]);
        row = most(row, v[i]);
      }
    }
  }
}

// In bytes, g - v is (g - kFlip) + (v ^ kFlip). Unlike a subtraction, the sum can take g straight
// from memory, and unlike a negation, compilers do not turn it back into a subtraction.
inline constexpr u8 kFlip = 127;

// A reply, as offsets into a strip's gains and into the strip itself.
struct Reply {
  u32 gains, row;
};

// One square for each slot: its rows are the minima over the replies of `rows` subsets.
template <bool kPrefetch, size_t... kSlot>
TRICKBIT_INLINE void least_rows(const u8* strip, const u8* ahead, const u8* gains,
                                const Reply* reply, int k, size_t rows, u8* squares,
                                std::index_sequence<kSlot...>) {
  for (size_t row = 0; row < rows; ++row) {
    const Reply* const end = reply + k;
    if (kPrefetch) __builtin_prefetch(ahead + reply->row, 0, 2);
    const u8* gain = gains + reply->gains;
    Bytes rest = vector_at(strip + reply->row) ^ kFlip;
    Bytes worst[] = {rest + vector_at(gain + kSlot * kWidth)...};
    while (++reply != end) {
      if (kPrefetch) __builtin_prefetch(ahead + reply->row, 0, 2);
      gain = gains + reply->gains;
      rest = vector_at(strip + reply->row) ^ kFlip;
      ((worst[kSlot] = least(worst[kSlot], rest + vector_at(gain + kSlot * kWidth))), ...);
    }
    u8* const to = row_in(squares, row);
    (store_row(to + kSlot * kSquare, worst[kSlot]), ...);
  }
}

// `ahead`, if given, is the strip to fetch for the next call.
template <size_t kSlots>
void minimise(const u8* strip, const u8* ahead, const u8* gains, const Reply* reply, int k,
              size_t rows, u8* squares) {
  constexpr auto kEach = std::make_index_sequence<kSlots>();
  if (ahead) return least_rows<true>(strip, ahead, gains, reply, k, rows, squares, kEach);
  least_rows<false>(strip, ahead, gains, reply, k, rows, squares, kEach);
}

inline constexpr decltype(&minimise<1>) kMinimise[kMostSlots] = {
    minimise<1>, minimise<2>, minimise<3>, minimise<4>, minimise<5>,
    minimise<6>, minimise<7>, minimise<8>, minimise<9>, minimise<10>};

// What a step knows of the leader's side, for each strip of the layer below.
struct Leads {
  size_t slots, gains_size;
  Memory gain_bytes;                // [strip][reply][slot][lane]
  std::unique_ptr<u32[]> row_list;  // [strip][slot][lane]: the row that holds the led card too

  const u8* gains(size_t strip) const { return gain_bytes.bytes() + strip * gains_size; }
  const u32* rows(size_t strip, size_t slot) const {
    return &row_list[(strip * slots + slot) * kWidth];
  }

  explicit Leads(const Step& step)
      : slots(size_t(step.leads - step.k + 1)),
        gains_size(size_t(step.replies) * slots * kWidth),
        gain_bytes(step.from.strips() * gains_size),
        row_list(new u32[step.from.strips() * slots * kWidth]) {
    // Complements run in the opposite order, so to add a card is to take one from the complement.
    const u32 all = first_subset(step.leads), last_row = u32(step.to.rows - 1);
    u32 kept = first_subset(step.k - 1);
    for (size_t strip = 0; strip < step.from.strips(); ++strip) {
      alignas(kWidth) u8 led[kHandSize][kWidth] = {};
      u32 seen[kHandSize] = {};
      u32* const out = &row_list[strip * slots * kWidth];
      const size_t left = step.from.lanes - strip * kWidth;
      if (left < kWidth) std::fill_n(out, slots * kWidth, u32(step.to.rows * kWidth));
      for (size_t lane = 0; lane < std::min(left, kWidth); ++lane) {
        Removal removals[kHandSize];
        list_removals(all ^ kept, u32(left - 1 - lane), int(slots), removals);
        for (size_t j = 0; j < slots; ++j) {
          led[j][lane] = u8(removals[j].place);
          seen[j] |= u32{1} << removals[j].place;
          out[j * kWidth + lane] = (last_row - removals[j].rest) * u32{kWidth};
        }
        kept = next_subset(kept);
      }
      u8* const to = gain_bytes.bytes() + strip * gains_size;
      std::memset(to, 0, gains_size);
      for (size_t j = 0; j < slots; ++j)
        for (u8 place : Each(seen[j])) {
          const Bytes here = Bytes(vector_at(led[j]) == place);
          for (size_t y = 0; y < size_t(step.replies); ++y)
            vector_at(to + (y * slots + j) * kWidth) |= here & u8(step.gain[y][place] - kFlip);
        }
    }
  }
};

// Does the last slot again where it leads a joker that the responder's joker can meet.
inline void meet_jokers(const Step& step, size_t strip, const u8* gains, const Reply* replies,
                        size_t first, size_t rows, u8* square) {
  const Layer& met = step.after_jokers;
  if (strip >= met.strips()) return;
  Bytes leads_joker;
  for (size_t lane = 0; lane < kWidth; ++lane)
    leads_joker[lane] = strip * kWidth + lane < met.lanes ? 255 : 0;
  const size_t k = size_t(step.k), without_joker = choose(step.replies - 1, step.k);
  for (size_t row = without_joker - std::min(first, without_joker); row < rows; ++row) {
    Bytes worst = ~Bytes{};
    for (size_t i = 0; i < k; ++i) {
      const Reply reply = replies[row * k + i];
      Bytes rest = vector_at(step.from.strip(strip) + reply.row);
      if (i == k - 1)
        rest = (rest & ~leads_joker) | (vector_at(met.strip(strip) + reply.row) & leads_joker);
      worst = least(worst, vector_at(gains + reply.gains) + (rest ^ kFlip));
    }
    store_row(row_in(square, row), worst);
  }
}

inline bool compute(const Step& step, Stop& stop) {
  constexpr size_t kStripsPerPoll = 64, kCached = size_t{4} << 20;
  const Leads leads(step);
  const size_t k = size_t(step.k), strips = step.from.strips();
  const size_t passes = (leads.slots + kMostSlots - 1) / kMostSlots;
  const size_t per_pass = (leads.slots + passes - 1) / passes;
  const bool far = strips * step.from.strip_size() > kCached;
  const Memory square_bytes(kMostSlots * kSquare);
  u8* const squares = square_bytes.bytes();
  std::memset(squares, 0, kMostSlots * kSquare);
  std::vector<Reply> replies(std::min(kGroup, step.to.lanes) * k);
  u32 held = first_subset(step.k);

  for (size_t group = 0; group < step.to.lanes; group += kGroup) {
    const size_t end = std::min(group + kGroup, step.to.lanes);
    for (size_t rank = group; rank < end; ++rank) {
      Removal removals[kHandSize];
      list_removals(held, u32(rank), step.k, removals);
      for (size_t i = 0; i < k; ++i)
        replies[(rank - group) * k + i] = {u32(removals[i].place * leads.slots * kWidth),
                                           u32(removals[i].rest * kWidth)};
      held = next_subset(held);
    }
    for (size_t first = group; first < end; first += kWidth)
      std::memset(step.to.strip(first / kWidth), 0, step.to.strip_size());

    for (size_t strip = 0; strip < strips; ++strip) {
      if (strip % kStripsPerPoll == 0 && stop.requested()) return false;
      const u8* const ahead = far ? step.from.strip(strip + 1 < strips ? strip + 1 : 0) : nullptr;
      for (size_t first = group; first < end; first += kWidth) {
        const size_t rows = std::min(kWidth, end - first);
        const Reply* const reply = &replies[(first - group) * k];
        for (size_t slot = 0; slot < leads.slots; slot += per_pass) {
          const size_t slots = std::min(per_pass, leads.slots - slot);
          const u8* const gains = leads.gains(strip) + slot * kWidth;
          kMinimise[slots - 1](step.from.strip(strip), ahead, gains, reply, step.k, rows, squares);
          if (step.after_jokers.bytes && slot + slots == leads.slots)
            meet_jokers(step, strip, gains + (slots - 1) * kWidth, reply, first, rows,
                        squares + (slots - 1) * kSquare);
          for (size_t j = 0; j < slots; ++j)
            raise_rows(squares + j * kSquare, leads.rows(strip, slot + j),
                       step.to.strip(first / kWidth));
        }
      }
    }
  }
  return true;
}

}  // namespace trickbit::duel::table::TRICKBIT_PATH
