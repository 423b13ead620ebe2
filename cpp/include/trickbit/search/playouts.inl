// The lane operations of playouts. A hand is an array of vectors: its first card in every game, its
// second, and so on. All hands of a vector shrink in step, so a trick needs no branch.

namespace trickbit::simd::TRICKBIT_PATH {

// scalar::Drawer, with the generators side by side.
class Drawer {
 public:
  TRICKBIT_INLINE Drawer(u64 seed, u64 group) {
    static constexpr u64 kLane[kGenerators] = {0, 1, 2, 3, 4, 5, 6, 7};
#pragma GCC unroll 4
    for (size_t v = 0; v < kVectors; ++v) {
      const u64v index = load<u64v>(kLane + v * kWidth / 8) + group * kGenerators;
      const RandomBlock first(seed, Purpose::kPlayout, index, 0);
      const RandomBlock second(seed, Purpose::kPlayout, index, 1);
      a_[v] = join(first.word);
      b_[v] = join(first.word + 2);
      c_[v] = join(second.word);
    }
  }

  TRICKBIT_INLINE void draw(Draws& draws, u16 range, u16 least_fair) {
    u16v least;
    do {
      least = ~u16v{};
#pragma GCC unroll 2
      for (size_t half = 0; half < 2; ++half) {
#pragma GCC unroll 4
        for (size_t v = 0; v < kVectors; ++v) {
          u64v words;
          sfc64_step(a_[v], b_[v], c_[v], counter_, words);
          store(draws.of + (half * kVectors + v) * kWidth / 2, words);
          least = min(least, u16v(words) * range);
        }
        ++counter_;
      }
    } while (any(u8v(least < least_fair)));
  }

 private:
  static constexpr size_t kVectors = 8 * kGenerators / kWidth;

  TRICKBIT_INLINE static u64v join(const u64v* halves) {
    return (halves[0] & 0xFFFF'FFFF) | halves[1] << 32;
  }

  u64v a_[kVectors], b_[kVectors], c_[kVectors];
  u64 counter_ = 1;
};

// Draws::choose for the items from `first` on.
TRICKBIT_INLINE i8v choose(const Draws& draws, size_t first, i8v n) {
  const u16v even = load<u16v>(draws.of + first / 2);
  const u16v odd = load<u16v>(draws.of + (first + kGroup) / 2);
  return i8v(mul_high(even, u16v(n) & 0x00FF) | (mul_high(odd, u16v(n) & 0xFF00) & 0xFF00));
}

// `a` where the mask is negative, and `b` elsewhere.
TRICKBIT_INLINE i8v select(i8v mask, i8v a, i8v b) { return mask < 0 ? a : b; }

// Removes and returns the card at `position` of a hand of `size`. The others keep their order.
TRICKBIT_INLINE i8v take(i8v* hand, int size, i8v position) {
  i8v held = hand[0];
#pragma GCC unroll 2
  for (int i = 1; i < size; ++i) {
    const i8v next = hand[i];
    position -= 1;
    hand[i - 1] = select(position, next, held);
    held = select(position, held, next);
  }
  return held;
}

// Games that start in mid-trick, or with fewer cards than their neighbours, must be steered. A
// short hand is padded at its end with worthless cards, which go first. Cards on the table are put
// back in the hands and `forced` to be played again.
struct Steering {
  i8v waits, starts, last;

  // For the trick with `size` cards in hand, in games that start with `sizes`.
  TRICKBIT_INLINE Steering(i8v sizes, int size)
      : waits(sizes < i8(size)), starts(sizes == i8(size)), last(i8v{} + i8(size - 1)) {}

  TRICKBIT_INLINE i8v apply(i8v position, i8v forced) const {
    return select(waits, last, select(starts & ~forced, forced, position));
  }
};

// A group's start positions: written a game at a time, and read a byte of every game at a time.
template <class Start>
class Starts {
  static_assert(sizeof(Start) == kStartBytes && kStartBytes == kGroup);

 public:
  TRICKBIT_INLINE Start& at(size_t item) { return games_[item]; }

  // The game at `from` fills the items up to `to`. It is `steered` if a card is forced.
  TRICKBIT_INLINE void spread(size_t from, size_t to, int size, bool steered) {
    for (size_t item = from + 1; item < to; ++item) games_[item] = games_[from];
    if (from == 0) {
      largest_ = 0;
      free_ = int(kStartBytes);
    }
    if (size > largest_) largest_ = size;
    if (size - steered < free_) free_ = size - steered;
  }

  // Each pass moves two bits of the byte's number in front of the game's number.
  TRICKBIT_INLINE void transpose() {
    split(games_, rows_);
    split(rows_, games_);
    split(games_, rows_);
  }

  // The byte at `offset` of the games from `first` on.
  TRICKBIT_INLINE i8v row(size_t offset, size_t first) const {
    return load<i8v>(rows_ + offset * kGroup + first);
  }

  int largest() const { return largest_; }
  bool steered(int size) const { return size > free_; }

 private:
  static constexpr size_t kBytes = kGroup * kStartBytes;

  static void split(const void* from, void* to) {
    for (size_t i = 0; i < kBytes / 4; i += kWidth) {
      const Columns columns = load_columns(static_cast<const u8*>(from) + 4 * i);
#pragma GCC unroll 4
      for (size_t c = 0; c < 4; ++c)
        store(static_cast<u8*>(to) + c * kBytes / 4 + i, unmix(columns.at[c]));
    }
  }

  alignas(64) Start games_[kGroup];
  alignas(64) u8 rows_[kBytes];
  int largest_ = 0, free_ = 0;
};

}  // namespace trickbit::simd::TRICKBIT_PATH
