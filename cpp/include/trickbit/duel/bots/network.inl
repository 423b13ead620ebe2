// The network's inner loops. A card's units are one vector, or two of 16 bytes.

namespace trickbit::duel::network::TRICKBIT_PATH {

inline constexpr int kWidth = TRICKBIT_WIDTH < sizeof(Units) ? TRICKBIT_WIDTH : sizeof(Units);
inline constexpr int kParts = sizeof(Units) / kWidth;

typedef i16 Part __attribute__((vector_size(kWidth), may_alias));
typedef u16 Sums __attribute__((vector_size(kWidth)));
typedef i32 Wide __attribute__((vector_size(kWidth), may_alias));

TRICKBIT_INLINE Part* parts(Units& units) { return reinterpret_cast<Part*>(&units); }
TRICKBIT_INLINE const Part* parts(const Units& units) {
  return reinterpret_cast<const Part*>(&units);
}

inline void start(const Network& net, const Hand* hands, Inputs& to) {
  for (int seat = 0; seat < kSeats; ++seat)
    for (Card card : Each(hands[seat] & ~kJokers))
      for (int p = 0; p < kParts; ++p) {
        Part sum = parts(net.bias[seat])[p];
        for (int owner = 0; owner < kSeats; ++owner)
          for (Card other : Each(hands[owner] & ~bit(card)))
            sum += parts(net.link[owner][seat][kRelation[other][card]])[p];
        parts(to.of[card])[p] = sum;
      }
}

inline void remove(const Network& net, const Hand* hands, int owner, Card gone, const Inputs& from,
                   Inputs& to) {
  const u8* const relation = kRelation[gone].data();
  for (int seat = 0; seat < kSeats; ++seat) {
    const Units* const links = net.link[owner][seat];
    for (size_t card : Each(hands[seat] & ~kJokers))
      for (int p = 0; p < kParts; ++p)
        parts(to.of[card])[p] = parts(from.of[card])[p] - parts(links[relation[card]])[p];
  }
}

inline int value_without(const Network& net, const Hand* hands, int owner, Card gone,
                         const Inputs& from) {
  const u8* const relation = kRelation[gone].data();
  Wide total{};
  for (int seat = 0; seat < kSeats; ++seat) {
    const Units* const links = net.link[owner][seat];
    Sums sums[kParts] = {};
    for (size_t card : Each(hands[seat] & ~kJokers))
      for (int p = 0; p < kParts; ++p) {
        const Part input = parts(from.of[card])[p] - parts(links[relation[card]])[p];
        sums[p] += Sums(input > 0 ? input : 0) >> Network::kDropped;
      }
    for (int p = 0; p < kParts; ++p) {
      const Wide pairs = Wide(sums[p]);
      total += (pairs & 0xFFFF) * reinterpret_cast<const Wide*>(net.output[seat][0])[p];
      total += (pairs >> 16 & 0xFFFF) * reinterpret_cast<const Wide*>(net.output[seat][1])[p];
    }
  }
  i32 sum = 0;
  for (int lane = 0; lane < kWidth / 4; ++lane) sum += total[lane];
  return net.value(hands, sum);
}

inline constexpr Kernels kKernels{start, remove, value_without};

}  // namespace trickbit::duel::network::TRICKBIT_PATH
